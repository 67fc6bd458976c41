//! Sharing numbered games among threads.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use crate::{
    player::{PlayerError, PlayerSpec},
    strategy::derive_seed,
};

/// A thread takes games in batches of about this length, so that it seldom touches shared counters.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// What all the games of one run share.
pub(crate) struct Series<'a> {
    pub seed: i64,
    pub threads: usize,
    /// Once it is set, no further game is begun.
    pub stop: &'a AtomicBool,
    /// Is told how many more games are done.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Series<'_> {
    /// Once this holds, a game that fails was only cut short.
    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// The seed of the entrant in `place` for game number `game`.
    pub(super) fn player_seed(&self, game: u64, place: usize, spec: &PlayerSpec) -> i64 {
        let own = spec.seed().map_or([0, 0], |seed| [1, seed]);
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
                series: self,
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
    series: &'a Series<'a>,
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
        if self.series.is_stopped() || self.failed.load(Relaxed) {
            return None;
        }
        if self.batch.is_empty() {
            (self.series.progress)(self.size);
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
