//! Adopting the descendants that a bot leaves behind, to reap and end them. Linux alone allows it.

use std::{
    collections::{BTreeSet, HashSet},
    fs,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
    waitid, waitpid,
};

use super::interrupt::{CleanupGuard, hold_signals};

/// Until then, this process may be a library user's, whose children are not ours to reap.
static HAS_ADOPTED: AtomicBool = AtomicBool::new(false);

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
        HAS_ADOPTED.store(true, Relaxed);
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

/// Keeps a child's exit status for whoever started it. Make it before signals are let go.
pub(crate) struct Claim(u32);

impl Claim {
    pub fn new(child: u32) -> Self {
        claimed().insert(child);
        Self(child)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        claimed().remove(&self.0);
    }
}

fn claimed() -> MutexGuard<'static, BTreeSet<u32>> {
    static CLAIMED: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Clears away the orphans that have ended, each of which would hold a process id until we exit.
pub(crate) fn reap() {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if HAS_ADOPTED.load(Relaxed) && matches!(waitid(WaitId::All, peek), Ok(Some(_))) {
        let _no_child_is_started_meanwhile = hold_signals();
        for child in children() {
            if !claimed().contains(&child.as_raw_nonzero().get().cast_unsigned()) {
                _ = waitpid(Some(child), WaitOptions::NOHANG);
            }
        }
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
