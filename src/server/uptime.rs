//! The time for which the server has been awake. The players' clocks run on it.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;

use super::settings::TimeSource;

/// How often the server must call [`Uptime::tick`].
pub(super) const TICK: Duration = Duration::from_millis(200);
/// After a longer gap between two ticks, the server was suspended. Nobody could move, so the rest does not count.
const MAX_GAP: Duration = Duration::from_millis(400);

pub(super) struct Uptime {
    time: Arc<dyn TimeSource>,
    last_tick: Mutex<Tick>,
}

#[derive(Clone, Copy)]
struct Tick {
    steady: Duration,
    uptime: Duration,
}

impl Uptime {
    pub fn new(time: Arc<dyn TimeSource>) -> Self {
        let start = Tick { steady: time.steady(), uptime: Duration::ZERO };
        Self { time, last_tick: Mutex::new(start) }
    }

    pub fn now(&self) -> Duration {
        self.after(*self.last_tick.lock()).uptime
    }

    pub fn tick(&self) {
        let mut last_tick = self.last_tick.lock();
        *last_tick = self.after(*last_tick);
    }

    fn after(&self, last: Tick) -> Tick {
        let steady = self.time.steady();
        Tick { steady, uptime: last.uptime + steady.saturating_sub(last.steady).min(MAX_GAP) }
    }
}
