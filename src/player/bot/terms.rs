//! How one entrant's bot is run.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{Log, Sandbox};
use crate::system::interrupt;

/// Its copies on other threads share this.
#[derive(Debug, Default)]
pub(crate) struct Terms {
    pub clocks: Clocks,
    pub log: Option<Arc<Log>>,
    /// Its working folder, if that is not ours.
    pub folder: Option<PathBuf>,
    pub sandbox: Option<Arc<Sandbox>>,
    /// Until some process has written a line, one that ends is taken for a wrong command.
    pub has_spoken: AtomicBool,
    /// Whether a process could not be used for a further game.
    pub was_restarted: AtomicBool,
    /// Whether a process was still running after its time to quit.
    pub was_killed: AtomicBool,
    pub is_called_off: AtomicBool,
}

impl Terms {
    /// Whether a wait for an answer should end, since nobody wants it any more.
    pub fn is_called_off(&self) -> bool {
        self.is_called_off.load(Relaxed) || interrupt::is_asked_to_stop()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clocks {
    pub move_ms: Option<u32>,
    pub game_ms: Option<u32>,
}

impl Clocks {
    /// With the usual time for a move, unless there is a clock for the game instead.
    pub fn with_default(self) -> Self {
        Self { move_ms: self.move_ms.or(self.game_ms.is_none().then_some(1000)), ..self }
    }

    /// The time for an answer once `used` of the game's is gone, and whether the game's is the limit.
    pub(super) fn allowance(self, used: Duration) -> (Duration, bool) {
        let Self { move_ms, game_ms } = self.with_default();
        let [for_move, for_game] = [move_ms, game_ms]
            .map(|ms| ms.map_or(Duration::MAX, |ms| Duration::from_millis(ms.into())));
        let left = for_game.saturating_sub(used);
        (for_move.min(left), left < for_move)
    }
}
