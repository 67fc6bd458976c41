//! Confining a bot, so that it cannot learn what its opponent hides.
//! `docs/sandbox.md` says what that does and does not protect.

mod denials;
mod interpreters;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod kernel;
mod readable;
mod scratch;
mod secrets;

use std::{
    io,
    path::{Path, PathBuf},
    process::Command,
};

pub(super) use denials::{ADVICE, shows_a_denial};
pub(super) use scratch::ScratchFolder;
pub(crate) use secrets::Secrets;

use super::{BotCommand, group::Group};

const MAX_FILE_MIB: u32 = 64;

/// What one bot may do.
#[derive(Debug)]
pub(crate) struct Sandbox {
    /// The files that it may read, and the folders that it may read recursively.
    readable: Vec<PathBuf>,
    /// Folders in which it may see the names of files.
    listable: Vec<PathBuf>,
    memory_mib: u32,
}

impl Sandbox {
    /// Fails, with the reason, if this system cannot confine a bot.
    pub fn check_system() -> io::Result<()> {
        kernel::check()
    }

    /// A sandbox for each of a run's bots. Each hides the other bots' files.
    pub fn for_each(bots: &[BotCommand], secrets: &Secrets, memory_mib: u32) -> Vec<Self> {
        scratch::delete_abandoned();
        let sandbox = |(readable, listable)| Self { readable, listable, memory_mib };
        readable::paths_for_each(bots, secrets).into_iter().map(sandbox).collect()
    }

    /// The command to pass to [`Self::start`]. It waits for one line of input, then runs `bot`.
    pub(super) fn command(&self, bot: &BotCommand, temporary: &Path) -> Command {
        // Ignore errors: `ulimit` only fails if the limit is lower already.
        let script = format!(
            "{{ ulimit -d {}; ulimit -f {}; ulimit -c 0; }} 2>/dev/null; read -r _ && exec \"$@\"",
            u64::from(self.memory_mib) << 10,
            MAX_FILE_MIB << 11,
        );
        let mut command = Command::new("/bin/sh");
        command.args(["-c", &script, "sh"]).args(&bot.words);
        command.env_clear().envs(interpreters::environment(temporary, self.memory_mib));
        command
    }

    pub(super) fn start(&self, command: Command, temporary: &Path) -> io::Result<Group> {
        kernel::start(command, &self.readable, &self.listable, temporary)
    }
}
