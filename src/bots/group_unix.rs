//! A bot's process and its descendants, which get their signals together.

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

    /// For a child that has joined the group of `founder`.
    #[cfg(target_os = "linux")]
    pub fn founded_by(founder: &Child, child: Child) -> Self {
        Self { id: Pid::from_child(founder), child }
    }

    /// That of the process that we started.
    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.child.stdin.take()?, self.child.stdout.take()?, self.child.stderr.take()?))
    }

    /// How the process that we started has ended, whatever became of the rest.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// It fails if the processes have all ended, which the next question finds out.
    pub fn set_paused(&self, is_paused: bool) {
        _ = kill_process_group(self.id, if is_paused { Signal::STOP } else { Signal::CONT });
    }

    pub fn kill(&mut self) {
        // It fails if the whole group has gone already. The bot itself may also have left its group.
        _ = kill_process_group(self.id, Signal::KILL);
        _ = self.child.kill();
        _ = self.child.wait();
        while waitpgid(self.id, WaitOptions::empty()).is_ok() {}
    }
}
