//! The seed and the threads of a run, and who is told how it goes.

use std::{fmt, num::NonZero, sync::Arc};

use super::seeds::Seeds;
use crate::{strategy::fresh_seed, system::open_files};

/// Follows a run, and may stop it. The run's threads call it.
pub trait Observer: Send + Sync {
    /// Is told something that a user should know, such as a seed that was drawn.
    fn note(&self, _message: &str) {}

    /// Is told how many games are to be played, once nothing can refuse the run any more.
    fn start(&self, _games: u64) {}

    /// Is told that some more games have ended.
    fn played(&self, _games: u64) {}

    /// Once this is true, no further game begins, and the run gives its results so far.
    fn wants_stop(&self) -> bool {
        false
    }
}

struct Nobody;

impl Observer for Nobody {}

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
            observer: Arc::new(Nobody),
        }
    }

    /// This arena with that many threads, or 1 for 0.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// This arena with someone to follow its runs.
    #[must_use]
    pub fn with_observer(self, observer: impl Observer + 'static) -> Self {
        Self { observer: Arc::new(observer), ..self }
    }

    /// The seed that all games derive from.
    pub fn seed(&self) -> i64 {
        self.seed
    }

    /// This arena with `seed`, unless its own was chosen.
    pub(super) fn resumed_with(self, seed: i64) -> Self {
        if self.is_seed_drawn { Self { seed, seeds: Seeds::new(seed), ..self } } else { self }
    }

    /// This arena with no more threads than the limit on open files allows, if each runs `bots` bots.
    /// It raises the limit as far as it can.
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

    /// Runs `play`, and tells the observer of its start and of a drawn seed.
    pub(super) fn observe<T>(&self, games: u64, has_bot: bool, play: impl FnOnce() -> T) -> T {
        let tell_seed = || {
            if self.is_seed_drawn {
                self.observer.note(&format!("the seed is {}", self.seed));
            }
        };
        self.observer.start(games);
        // A bot might be able to read wherever the notes are saved.
        if !has_bot {
            tell_seed();
        }
        let results = play();
        if has_bot {
            tell_seed();
        }
        results
    }

    /// Once this is true, a game that fails was only cut short.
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
