//! How one entrant's bot is run, and what the referee has noticed about it.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{clock::TimeLimits, log::Log, sandbox::Sandbox};
use crate::system::interrupt;

/// All the bot's processes share this, on whichever thread they play.
#[derive(Debug, Default)]
pub(crate) struct BotSettings {
    pub(super) limits: TimeLimits,
    pub(super) log: Option<Arc<Log>>,
    /// Its working folder, if that is not ours.
    pub folder: Option<PathBuf>,
    pub(super) sandbox: Option<Arc<Sandbox>>,
    /// Whether the bot has ever written a line. Until then, an exit suggests a wrong command.
    pub has_spoken: AtomicBool,
    /// Whether a process had to be replaced for a later game.
    pub was_restarted: AtomicBool,
    /// Whether a process was still running after its time to quit.
    pub was_killed: AtomicBool,
    pub is_called_off: AtomicBool,
}

impl BotSettings {
    /// Whether to stop waiting for an answer, because the match was cancelled or interrupted.
    pub fn is_called_off(&self) -> bool {
        self.is_called_off.load(Relaxed) || interrupt::is_asked_to_stop()
    }
}
