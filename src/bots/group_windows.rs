//! A bot's process and its descendants, in a job that ends them together.

use std::{
    io,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

pub(super) struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn start(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    pub fn process_id(&self) -> u32 {
        self.0.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// The exit status of the process that we started. Its descendants may still be running.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    /// Only a sandbox pauses a bot, and Windows has none.
    pub fn set_paused(&self, _: bool) {}

    pub fn kill(&mut self) {
        _ = self.0.start_kill();
        _ = self.0.wait();
    }
}
