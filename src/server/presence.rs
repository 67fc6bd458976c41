//! Whether a seat's player is there, as far as their requests show.

use std::time::Duration;

/// How long a seat stays online after its last request.
const LINGER: Duration = Duration::from_secs(10);
/// A page or a terminal that is open is never silent for this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);

/// All times are the server's uptime.
#[derive(Clone, Copy, Default)]
pub(super) struct Presence {
    open_requests: usize,
    last_seen: Option<Duration>,
    /// Whether its last request was a wait that the client broke off, as happens when a page is closed.
    has_hung_up: bool,
    pub knows_the_result: bool,
}

impl Presence {
    pub fn seen_at(last_seen: Option<Duration>) -> Self {
        Self { last_seen, ..Self::default() }
    }

    pub fn begin_request(&mut self) {
        self.open_requests += 1;
    }

    pub fn end_request(&mut self, now: Duration, was_broken_off: bool) {
        self.open_requests -= 1;
        self.last_seen = Some(now);
        self.has_hung_up = was_broken_off;
    }

    pub fn is_online(self, now: Duration) -> bool {
        self.was_seen_within(LINGER, now)
    }

    pub fn was_seen_within(self, span: Duration, now: Duration) -> bool {
        self.open_requests > 0 || self.last_seen.is_some_and(|seen| now < seen + span)
    }

    /// Takes the seat offline at once, if it seems to have left.
    pub fn stop_lingering(&mut self, now: Duration) {
        if self.has_hung_up || !self.was_seen_within(LONGEST_SILENCE, now) {
            self.last_seen = None;
        }
    }
}
