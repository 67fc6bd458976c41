//! Sharing numbered games among threads.

use std::{
    fmt,
    num::NonZero,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::Entrant;
use crate::{player::PlayerError, strategy::derive_seed};

/// A thread takes games in batches of about this length, so that it seldom touches shared counters.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// What all the games of a run share: their seed, and the threads that play them.
pub struct Arena {
    seed: i64,
    threads: usize,
    /// Once it is set, no further game is begun.
    stop: Option<&'static AtomicBool>,
    /// Is told how many more games are done.
    progress: Box<dyn Fn(u64) + Send + Sync>,
}

impl fmt::Debug for Arena {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arena")
            .field("seed", &self.seed)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl Arena {
    /// An arena with a thread for each core.
    pub fn new(seed: i64) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { seed, threads, stop: None, progress: Box::new(drop) }
    }

    /// This arena with that many threads, or 1 for 0.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    pub(crate) fn watched(
        self,
        stop: &'static AtomicBool,
        progress: impl Fn(u64) + Send + Sync + 'static,
    ) -> Self {
        Self { stop: Some(stop), progress: Box::new(progress), ..self }
    }

    /// Once this holds, a game that fails was only cut short.
    pub(super) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
    }

    /// The seed of the entrant in `place` for game number `game`.
    pub(super) fn player_seed(&self, game: u64, place: usize, entrant: &Entrant) -> i64 {
        let own = entrant.seed.map_or([0, 0], |seed| [1, seed]);
        derive_seed(&[self.seed, game.cast_signed(), place as i64, own[0], own[1]])
    }

    pub(super) fn layout_seed(&self, game: u64) -> i64 {
        derive_seed(&[self.seed, game.cast_signed()])
    }

    /// Runs `work` on each thread, handing it numbers below `games`, and returns what each made.
    /// Which thread gets which number varies, so only sums of the results are repeatable.
    pub(super) fn share<T: Send, E: Send + From<PlayerError>>(
        &self,
        games: u64,
        work: impl Fn(Games<'_>) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let (next, failed) = (AtomicU64::new(0), AtomicBool::new(false));
        let run = || {
            let mine = Games {
                arena: self,
                next: &next,
                failed: &failed,
                games,
                batch: 0..0,
                size: 0,
                since: Instant::now(),
            };
            work(mine).inspect_err(|_| failed.store(true, Relaxed))
        };
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, run);
            let threads: Result<Vec<_>, _> =
                (0..games.min(self.threads as u64)).map(spawn).collect();
            let threads =
                threads.inspect_err(|_| failed.store(true, Relaxed)).map_err(PlayerError::from)?;
            threads
                .into_iter()
                .map(|thread| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        })
    }
}

/// The numbers of one thread's games.
pub(super) struct Games<'a> {
    arena: &'a Arena,
    next: &'a AtomicU64,
    failed: &'a AtomicBool,
    games: u64,
    batch: std::ops::Range<u64>,
    size: u64,
    since: Instant,
}

impl Iterator for Games<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        if self.arena.is_stopped() || self.failed.load(Relaxed) {
            return None;
        }
        if self.batch.is_empty() {
            (self.arena.progress)(self.size);
            let was_quick =
                std::mem::replace(&mut self.since, Instant::now()).elapsed() < BATCH_TIME;
            let size = if was_quick { self.size * 2 } else { self.size / 2 }.max(1);
            let start = self.next.fetch_add(size, Relaxed).min(self.games);
            self.batch = start..(start + size).min(self.games);
            self.size = self.batch.end - start;
        }
        self.batch.next()
    }
}
