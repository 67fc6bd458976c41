//! A limit on how fast requests are sent, in case a server answers every wait at once.
//!
//! Time earns requests slowly. A new shot earns some too, so two programs play at full speed.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// One request is earned in this time.
const INTERVAL: Duration = Duration::from_millis(200);
/// How many earned requests can be saved up.
const MAX_BURST: u32 = 20;
/// A shot takes a request to send and one to hear of, and either may be repeated.
const REQUESTS_PER_SHOT: u32 = 4;

#[derive(Default)]
pub(super) struct Pace(Mutex<State>);

#[derive(Default)]
struct State {
    /// The time that the requests so far have used, and that has not passed yet.
    debt: Duration,
    last_request: Option<Instant>,
    /// The match that was last heard of, and the most shots that it has had.
    shots: (String, usize),
}

impl Pace {
    /// Counts a request, and returns how long it must wait.
    pub fn delay(&self, now: Instant) -> Duration {
        let mut state = self.0.lock();
        let passed = state.last_request.replace(now).map_or(Duration::ZERO, |last| now - last);
        state.debt = state.debt.saturating_sub(passed) + INTERVAL;
        state.debt.saturating_sub(INTERVAL * MAX_BURST)
    }

    /// Notes that the match `id` has had this many shots.
    pub fn note_shots(&self, id: &str, shots: usize) {
        let mut state = self.0.lock();
        let before = if state.shots.0 == id { state.shots.1 } else { shots };
        let earned = shots.saturating_sub(before) as u32 * REQUESTS_PER_SHOT;
        state.debt = state.debt.saturating_sub(INTERVAL * earned);
        state.shots = (id.to_owned(), shots.max(before));
    }
}

#[test]
fn requests_are_slowed_unless_they_bring_new_shots() {
    let requests_in_four_seconds = |shots_after: fn(usize) -> usize| {
        let (pace, start) = (Pace::default(), Instant::now());
        let mut now = start;
        let is_in_time = |&count: &usize| {
            now += pace.delay(now);
            pace.note_shots("id", shots_after(count));
            now - start <= Duration::from_secs(4)
        };
        (0..1000).take_while(is_in_time).count()
    };
    assert_eq!(requests_in_four_seconds(|_| 7), 40);
    assert!(requests_in_four_seconds(|count| count % 2) < 50);
    assert_eq!(requests_in_four_seconds(|count| count / 3), 1000);
}
