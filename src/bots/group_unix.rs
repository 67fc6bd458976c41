//! A bot's process group, so that a signal reaches the bot and all its descendants.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

pub(super) struct Group {
    child: Child,
    id: Pid,
}

impl Group {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let child = command.process_group(0).spawn()?;
        Ok(Self { id: Pid::from_child(&child), child })
    }

    /// Wraps a child that has joined the process group of `founder`.
    #[cfg(target_os = "linux")]
    pub fn founded_by(founder: &Child, child: Child) -> Self {
        Self { id: Pid::from_child(founder), child }
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.child.stdin.take()?, self.child.stdout.take()?, self.child.stderr.take()?))
    }

    /// The exit status of the process that we started. Its descendants may still be running.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// Ignores an error: it means that the bot has exited, which the next read will notice.
    pub fn set_paused(&self, is_paused: bool) {
        _ = kill_process_group(self.id, if is_paused { Signal::STOP } else { Signal::CONT });
    }

    pub fn kill(&mut self) {
        // Errors mean that it has exited already. Kill the child too, in case it left its group.
        _ = kill_process_group(self.id, Signal::KILL);
        _ = self.child.kill();
        _ = self.child.wait();
        while waitpgid(self.id, WaitOptions::empty()).is_ok() {}
    }
}
