//! What a server is started with.

use std::{
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

pub(crate) const DEFAULT_MAX_GAMES: u32 = 100_000;
pub(crate) const DEFAULT_TIMEOUT_MS: u32 = 10_000;

pub(crate) struct Settings {
    pub role: Role,
    pub max_games: u32,
    /// Without it, a game that was played is kept for ever.
    pub keep_days: Option<u32>,
    /// How long a slow client is waited for.
    pub timeout: Duration,
    pub time: Arc<dyn TimeSource>,
}

pub(crate) enum Role {
    /// It has the data file to itself.
    Serve,
    /// It runs in a player's own program, so it stores the fleets encrypted.
    ///
    /// Other hosts share the data file. Each serves only the matches that it makes, and those in which `key` has a seat.
    Host { key: Option<String> },
}

/// Tells the time. Tests pass in one that they move by hand.
pub(crate) trait TimeSource: Send + Sync {
    /// The date, as seconds since 1970. It may jump either way, so it decides only what expires.
    fn unix_seconds(&self) -> i64;

    /// The time since some start. It never goes back.
    fn steady(&self) -> Duration;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            role: Role::Serve,
            max_games: DEFAULT_MAX_GAMES,
            keep_days: None,
            timeout: Duration::from_millis(DEFAULT_TIMEOUT_MS.into()),
            time: Arc::new(SystemClocks { start: Instant::now() }),
        }
    }
}

struct SystemClocks {
    start: Instant,
}

impl TimeSource for SystemClocks {
    fn unix_seconds(&self) -> i64 {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().cast_signed()
    }

    fn steady(&self) -> Duration {
        self.start.elapsed()
    }
}
