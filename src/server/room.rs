//! A match that someone is looking at, kept in memory so that requests can wait for it.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::sync::watch;

use super::{presence::Presence, uptime::Uptime};
use crate::{
    matches::Match,
    model::{BySide, Side},
};

/// How soon a change is tried again, after it could not be stored.
const RETRY: Duration = Duration::from_secs(1);

/// All times are the server's uptime.
pub(super) struct Room {
    /// The match as it is stored. A waiting request holds nothing but a receiver of this.
    pub current: watch::Sender<Arc<Match>>,
    /// Held from reading the match until its change is stored and published.
    pub write_lock: Arc<tokio::sync::Mutex<()>>,
    pub presence: Mutex<BySide<Presence>>,
    clock: Mutex<Clock>,
    uptime: Arc<Uptime>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clock {
    Off,
    /// The move that is due will be late at this time.
    RunsUntil(Duration),
    /// A write has failed, so nobody can move. The next try is at this time.
    StoppedUntil(Duration),
}

impl Clock {
    /// The clock of `state`, if its move has become due at `now`.
    pub fn start(state: &Match, now: Duration) -> Self {
        let deadline = |seconds: u32| Self::RunsUntil(now + Duration::from_secs(seconds.into()));
        state.running_clock().map_or(Self::Off, deadline)
    }
}

impl Room {
    pub fn new(
        state: Match,
        presence: BySide<Presence>,
        clock: Clock,
        uptime: Arc<Uptime>,
    ) -> Self {
        Self {
            current: watch::Sender::new(Arc::new(state)),
            write_lock: Arc::default(),
            presence: presence.into(),
            clock: clock.into(),
            uptime,
        }
    }

    pub fn snapshot(&self) -> Arc<Match> {
        self.current.borrow().clone()
    }

    pub fn clock(&self) -> Clock {
        *self.clock.lock()
    }

    /// `side` is online for as long as the result lives.
    pub fn visit(self: &Arc<Self>, side: Side) -> Visit {
        self.presence.lock()[side].begin_request(self.uptime.now());
        Visit { room: Arc::clone(self), side, is_waiting: false }
    }

    /// Counts a friend who has just joined as there, and looks closely whether the host still is.
    pub fn welcome_friend(&self) {
        let now = self.uptime.now();
        let mut presence = self.presence.lock();
        presence[Side::One].look_closely(now);
        presence[Side::Two] = Presence::arrived(now);
    }

    /// Whether time has changed something that is not stored yet.
    pub fn is_behind(&self, now: Duration) -> bool {
        let current = self.current.borrow();
        let online = self.online(now);
        match self.clock() {
            Clock::StoppedUntil(retry) => now >= retry,
            Clock::RunsUntil(deadline) if now >= deadline => true,
            _ if current.awaits_clock() && self.are_both_there(now) => true,
            _ => current.info.seats.0.each_ref().map(|seat| seat.is_online) != online,
        }
    }

    /// Applies what time alone changes: who is online, and the clock.
    pub fn bring_up_to_date(&self, state: &mut Match, now: Duration) {
        self.note_presence(state, now);
        if matches!(self.clock(), Clock::RunsUntil(deadline) if now >= deadline) {
            state.time_out();
        }
    }

    /// Notes who is online, and starts the clock once both are there.
    pub fn note_presence(&self, state: &mut Match, now: Duration) {
        let online = self.online(now);
        Side::BOTH.into_iter().for_each(|side| state.set_online(side, online[side as usize]));
        state.info.has_clock_started |= state.awaits_clock() && self.are_both_there(now);
    }

    /// Tells everyone of a change that has been stored. Only now does the time for a new move begin.
    pub fn publish(&self, state: Match) {
        let runs_on = matches!(self.clock(), Clock::RunsUntil(_))
            && state.has_same_move_due(&self.current.borrow());
        if !runs_on {
            *self.clock.lock() = Clock::start(&state, self.uptime.now());
        }
        self.current.send_replace(Arc::new(state));
    }

    /// Stops the clock. Once a write succeeds, the move that is due has its whole time again.
    pub fn note_failed_write(&self) {
        *self.clock.lock() = Clock::StoppedUntil(self.uptime.now() + RETRY);
    }

    /// The milliseconds left for the move that is due, while the clock runs.
    pub fn ms_left(&self) -> Option<u64> {
        let Clock::RunsUntil(deadline) = self.clock() else { return None };
        Some(deadline.saturating_sub(self.uptime.now()).as_millis() as u64)
    }

    fn are_both_there(&self, now: Duration) -> bool {
        self.presence.lock().0.iter().all(|presence| presence.is_there(now))
    }

    fn online(&self, now: Duration) -> [bool; 2] {
        self.presence.lock().0.map(|presence| presence.is_online(now))
    }
}

/// A seat's open request.
pub(super) struct Visit {
    room: Arc<Room>,
    side: Side,
    /// If it is dropped while this is set, the client has hung up.
    pub is_waiting: bool,
}

impl Drop for Visit {
    fn drop(&mut self) {
        let now = self.room.uptime.now();
        self.room.presence.lock()[self.side].end_request(now, self.is_waiting);
    }
}
