//! Sharing numbered series among threads.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::Arena;
use crate::player::PlayerError;

/// A thread takes series in batches that last about this long, to seldom touch shared counters.
const BATCH_TIME: Duration = Duration::from_millis(2);
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(50);

impl Arena {
    /// Runs `work` on each thread, handing it numbers below `series`, and returns each thread's
    /// result. Which thread gets which number varies, so only sums of the results are repeatable.
    pub(super) fn share<T: Send, E: Send + From<PlayerError>>(
        &self,
        series: u64,
        work: impl Fn(WorkQueue<'_>) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let next = AtomicU64::new(0);
        let failed = AtomicBool::new(false);
        let run = || {
            let mine = WorkQueue {
                arena: self,
                next: &next,
                failed: &failed,
                series,
                batch: 0..0,
                size: 0,
                since: Instant::now(),
                unreported_games: 0,
                last_report: Instant::now(),
            };
            work(mine).inspect_err(|_| failed.store(true, Relaxed))
        };
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, run);
            let threads: Result<Vec<_>, _> =
                (0..series.min(self.threads as u64)).map(spawn).collect();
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

/// The numbers of one thread's series.
pub(super) struct WorkQueue<'a> {
    arena: &'a Arena,
    next: &'a AtomicU64,
    failed: &'a AtomicBool,
    series: u64,
    batch: std::ops::Range<u64>,
    size: u64,
    since: Instant,
    unreported_games: u64,
    last_report: Instant,
}

impl WorkQueue<'_> {
    /// Once this is true, the thread must start no further game.
    pub fn is_over(&self) -> bool {
        self.arena.is_stopped() || self.failed.load(Relaxed)
    }

    pub fn count_game(&mut self) {
        self.unreported_games += 1;
        if self.last_report.elapsed() > TIME_BETWEEN_REPORTS {
            self.report();
        }
    }

    fn report(&mut self) {
        self.arena.observer.played(std::mem::take(&mut self.unreported_games));
        self.last_report = Instant::now();
    }
}

impl Iterator for WorkQueue<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        if self.is_over() {
            return None;
        }
        if self.batch.is_empty() {
            self.report();
            let was_quick =
                std::mem::replace(&mut self.since, Instant::now()).elapsed() < BATCH_TIME;
            let size = if was_quick { self.size * 2 } else { self.size / 2 }.max(1);
            let start = self.next.fetch_add(size, Relaxed).min(self.series);
            self.batch = start..(start + size).min(self.series);
            self.size = self.batch.end - start;
        }
        self.batch.next()
    }
}
