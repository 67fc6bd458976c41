//! The seed and the threads of a run, and the observer of its progress.

use std::{fmt, num::NonZero, sync::Arc};

use super::seeds::Seeds;
use crate::{strategy::fresh_seed, system::open_files};

/// Follows a run, and may stop it. The run's threads call it.
pub trait Observer: Send + Sync {
    /// Called with a message for the user, such as the seed that was drawn.
    fn note(&self, _message: &str) {}

    /// Called with the number of games to play, once the run has passed all its checks.
    fn start(&self, _games: u64) {}

    /// Called with the number of games that have ended since the last call.
    fn played(&self, _games: u64) {}

    /// Once this is true, no further game begins, and the run returns its results so far.
    fn wants_stop(&self) -> bool {
        false
    }
}

struct NoObserver;

impl Observer for NoObserver {}

/// What all the games of a run share: their seed, and the threads that play them.
#[derive(Clone)]
pub struct Arena {
    seed: i64,
    is_seed_drawn: bool,
    pub(super) seeds: Seeds,
    pub(super) threads: usize,
    pub(super) observer: Arc<dyn Observer>,
}

impl Default for Arena {
    /// An arena with a seed that nobody can guess. A tournament that is resumed keeps its own seed instead.
    fn default() -> Self {
        Self { is_seed_drawn: true, ..Self::new(fresh_seed()) }
    }
}

impl Arena {
    /// An arena with a thread for each core. A bot could guess a small `seed`, so use
    /// [`Arena::default`] for a contest.
    pub fn new(seed: i64) -> Self {
        Self {
            seed,
            is_seed_drawn: false,
            seeds: Seeds::new(seed),
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
            observer: Arc::new(NoObserver),
        }
    }

    /// This arena with that many threads, or 1 for 0.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// This arena with an observer for its runs.
    #[must_use]
    pub fn with_observer(self, observer: impl Observer + 'static) -> Self {
        Self { observer: Arc::new(observer), ..self }
    }

    /// The seed that all games derive from.
    pub fn seed(&self) -> i64 {
        self.seed
    }

    /// Switches to the `seed` of a resumed run, unless the user chose a seed.
    pub(super) fn resumed_with(self, seed: i64) -> Self {
        if self.is_seed_drawn { Self { seed, seeds: Seeds::new(seed), ..self } } else { self }
    }

    /// Raises the limit on open files as far as it can, then reduces the threads to fit within it.
    /// Each thread runs `bots` bots.
    pub(super) fn fitted_to(self, bots: usize) -> Self {
        const FILES_FOR_A_BOT: usize = 4;
        const FILES_FOR_A_RECORD: usize = 3;

        let wanted = self.threads;
        let files_each = bots * FILES_FOR_A_BOT + FILES_FOR_A_RECORD;
        let threads = (open_files::make_room_for(wanted * files_each) / files_each).max(1);
        if threads < wanted {
            self.observer.note(&format!(
                "the hard limit on open files leaves room for {threads} of the {wanted} threads; `ulimit -Hn` sets it"
            ));
        }
        self.with_threads(threads)
    }

    /// Runs `play`. Tells the observer that it starts, and what the seed is if it was drawn.
    pub(super) fn observe<T>(&self, games: u64, has_bot: bool, play: impl FnOnce() -> T) -> T {
        let tell_seed = || {
            if self.is_seed_drawn {
                self.observer.note(&format!("the seed is {}", self.seed));
            }
        };
        self.observer.start(games);
        // A bot might be able to read the notes, so with bots the seed is told only after play.
        if !has_bot {
            tell_seed();
        }
        let results = play();
        if has_bot {
            tell_seed();
        }
        results
    }

    /// Once this is true, a failed game counts as interrupted and not as an error.
    pub(super) fn is_stopped(&self) -> bool {
        self.observer.wants_stop()
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arena")
            .field("seed", &self.seed)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
