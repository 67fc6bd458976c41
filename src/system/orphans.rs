//! Ending the descendants that left their bot's process group, as a daemon does. Linux alone allows it.

use std::{collections::HashSet, fs};

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

use super::interrupt::{CleanupGuard, hold_signals};

/// While it lives, orphaned descendants become this process's children. They end when it does.
pub(crate) struct OrphanReaper {
    /// The shell may have left us children of its own, as with `2> >(tee log)`.
    spared: HashSet<Pid>,
    _on_signal: CleanupGuard,
}

impl OrphanReaper {
    pub fn open() -> Self {
        // Without it, process groups still catch all but daemons.
        _ = set_child_subreaper(Some(getpid()));
        let spared = children();
        let copy = spared.clone();
        Self { spared, _on_signal: hold_signals().add(move || end_all_but(&copy)) }
    }
}

impl Drop for OrphanReaper {
    fn drop(&mut self) {
        end_all_but(&self.spared);
    }
}

fn end_all_but(spared: &HashSet<Pid>) {
    // Each death hands us the next generation.
    loop {
        let killed: Vec<Pid> = children()
            .difference(spared)
            .copied()
            .filter(|&child| kill_process(child, Signal::KILL).is_ok())
            .collect();
        if killed
            .into_iter()
            .filter(|&child| waitpid(Some(child), WaitOptions::empty()).is_ok())
            .count()
            == 0
        {
            return;
        }
    }
}

fn children() -> HashSet<Pid> {
    let own = getpid().as_raw_nonzero().to_string();
    let child = |entry: fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let status = fs::read(entry.path().join("stat")).ok()?;
        // After the name in brackets come the state and the parent.
        let is_ours =
            String::from_utf8_lossy(&status).rsplit_once(')')?.1.split_whitespace().nth(1)? == own;
        is_ours.then_some(id)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
