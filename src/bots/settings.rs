//! How one entrant's bot is run, and what has been noticed of it.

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
    /// Until some process has written a line, one that ends is taken for a wrong command.
    pub has_spoken: AtomicBool,
    /// Whether a process could not be used for a further game.
    pub was_restarted: AtomicBool,
    /// Whether a process was still running after its time to quit.
    pub was_killed: AtomicBool,
    pub is_called_off: AtomicBool,
}

impl BotSettings {
    /// Whether a wait for an answer should end, since nobody wants it any more.
    pub fn is_called_off(&self) -> bool {
        self.is_called_off.load(Relaxed) || interrupt::is_asked_to_stop()
    }
}
