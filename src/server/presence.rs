//! Whether a seat's player is there, as far as their requests show.

use std::time::Duration;

/// How long a seat stays online after its last request.
const LINGER: Duration = Duration::from_secs(10);
/// An open page or terminal that holds a wait also checks its connection at least this often.
const LONGEST_WAIT: Duration = Duration::from_secs(6);
/// A hidden page holds no wait, and asks at least this often.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

/// All times are the server's uptime.
#[derive(Clone, Copy, Default)]
pub(super) struct Presence {
    open_requests: usize,
    last_seen: Option<Duration>,
    /// When it last sent a request, unless it seems to have left since. A wait that is still open
    /// proves less, since the device may have gone to sleep.
    last_asked: Option<Duration>,
    last_request: Option<Duration>,
    /// Whether its client makes a request every few seconds, even while it waits.
    pub checks: bool,
    pub knows_the_result: bool,
}

impl Presence {
    /// A seat that has just made a request.
    pub fn arrived(now: Duration) -> Self {
        Self { last_seen: Some(now), last_asked: Some(now), ..Self::default() }
    }

    /// A seat that was online when the server stopped. It is shown so while it has time to come back.
    pub fn expected() -> Self {
        Self { last_seen: Some(Duration::ZERO), ..Self::default() }
    }

    pub fn begin_request(&mut self, now: Duration) {
        self.open_requests += 1;
        self.last_request = Some(now);
        self.last_asked = Some(now);
    }

    /// A client breaks off a wait when its page is closed.
    pub fn end_request(&mut self, now: Duration, was_broken_off: bool) {
        self.open_requests -= 1;
        self.last_seen = Some(now);
        self.last_asked = self.last_asked.filter(|_| !was_broken_off);
    }

    /// What the other player is shown. A wait stays open after the link is cut, so it is the weaker sign.
    pub fn is_online(self, now: Duration) -> bool {
        match self.last_request.filter(|_| self.checks) {
            Some(began) => now < began + LINGER,
            None => self.was_seen_within(LINGER, now),
        }
    }

    pub fn was_seen_within(self, span: Duration, now: Duration) -> bool {
        self.open_requests > 0 || self.last_seen.is_some_and(|seen| now < seen + span)
    }

    /// Whether a clock may start for this seat.
    pub fn is_there(self, now: Duration) -> bool {
        self.last_asked.is_some_and(|asked| now < asked + LINGER)
    }

    /// If the seat has been silent for longer than a client ever is, it is not there until it asks again.
    pub fn look_closely(&mut self, now: Duration) {
        let silence = if self.open_requests > 0 { LONGEST_WAIT } else { LONGEST_PAUSE };
        self.last_asked = self.last_asked.filter(|&asked| now < asked + silence);
    }
}
