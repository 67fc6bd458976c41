//! The matches that someone is looking at, kept in memory so that requests can wait for them.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::watch;

use super::store::Clock;
use crate::{
    matches::{Match, Millis},
    model::{BySide, Side},
};

/// How long a seat stays online after its last request.
const LINGER: Millis = 10_000;

#[derive(Clone, Copy, Default)]
struct Presence {
    open_requests: usize,
    last_seen: Millis,
    knows_the_result: bool,
}

pub(super) struct Room {
    /// The match as it is stored. A waiting request holds nothing but a receiver of this.
    pub current: watch::Sender<Arc<Match>>,
    /// Held from reading the match until its change is stored and published.
    pub write_lock: Arc<tokio::sync::Mutex<()>>,
    presence: Mutex<BySide<Presence>>,
    server_start: Millis,
    clock: Clock,
}

impl Room {
    pub fn snapshot(&self) -> Arc<Match> {
        self.current.borrow().clone()
    }

    /// `side` is online for as long as the result lives.
    pub fn visit(self: &Arc<Self>, side: Side) -> Visit {
        self.presence.lock()[side].open_requests += 1;
        Visit(Arc::clone(self), side)
    }

    pub fn note_result_told(&self, side: Side) {
        self.presence.lock()[side].knows_the_result = true;
    }

    /// Whether [`Room::bring_up_to_date`] would change the match.
    pub fn is_behind(&self, now: Millis) -> bool {
        let current = self.snapshot();
        let differs = |side| current.info.seats[side].is_online != self.is_online(side, now);
        Side::BOTH.into_iter().any(differs) || self.is_late(&current, now)
    }

    /// Applies what time alone changes: who is online, and the clock.
    pub fn bring_up_to_date(&self, state: &mut Match, now: Millis) {
        Side::BOTH.into_iter().for_each(|side| state.set_online(side, self.is_online(side, now)));
        if self.is_late(state, now) {
            state.time_out();
        }
    }

    /// The time left for the move that is due, while the clock runs.
    pub fn ms_left(&self, state: &Match) -> Option<Millis> {
        Some(state.deadline(self.server_start)?.saturating_sub((self.clock)()))
    }

    fn is_late(&self, state: &Match, now: Millis) -> bool {
        state.deadline(self.server_start).is_some_and(|deadline| now >= deadline)
    }

    fn is_online(&self, side: Side, now: Millis) -> bool {
        let presence = self.presence.lock()[side];
        presence.open_requests > 0 || now < presence.last_seen + LINGER
    }
}

/// A seat's open request.
pub(super) struct Visit(Arc<Room>, Side);

impl Drop for Visit {
    fn drop(&mut self) {
        let presence = &mut self.0.presence.lock()[self.1];
        presence.open_requests -= 1;
        presence.last_seen = (self.0.clock)();
    }
}

pub(super) struct Rooms {
    open: Mutex<HashMap<String, Arc<Room>>>,
    server_start: Millis,
    clock: Clock,
}

impl Rooms {
    pub fn new(clock: Clock) -> Self {
        Self { open: Mutex::default(), server_start: clock(), clock }
    }

    pub fn now(&self) -> Millis {
        (self.clock)()
    }

    pub fn find(&self, id: &str) -> Option<Arc<Room>> {
        self.open.lock().get(id).cloned()
    }

    /// The room of a match that has just been made.
    pub fn open_new(&self, state: Match) -> Arc<Room> {
        self.open(state, self.now())
    }

    /// The room of a stored match. Whoever was online when the server stopped has time to come back.
    pub fn open_stored(&self, state: Match) -> Arc<Room> {
        self.open(state, self.server_start)
    }

    fn open(&self, state: Match, seen: Millis) -> Arc<Room> {
        let presence = BySide::from_fn(|side| Presence {
            last_seen: if state.info.seats[side].is_online { seen } else { 0 },
            ..Presence::default()
        });
        let mut open = self.open.lock();
        let room = open.entry(state.id.clone()).or_insert_with(|| {
            let current = watch::Sender::new(Arc::new(state));
            Arc::new(Room {
                current,
                write_lock: Arc::default(),
                presence: presence.into(),
                server_start: self.server_start,
                clock: Arc::clone(&self.clock),
            })
        });
        Arc::clone(room)
    }

    /// Forgets a match that is no longer stored.
    pub fn close(&self, id: &str) {
        self.open.lock().remove(id);
    }

    /// Whether `side` has been sent this match's end.
    pub fn has_told_result(&self, id: &str, side: Side) -> bool {
        self.find(id).is_some_and(|room| room.presence.lock()[side].knows_the_result)
    }

    /// Whether `side` has a request open, or had one a moment ago.
    pub fn is_following(&self, id: &str, side: Side) -> bool {
        const MOMENT: Millis = 500;
        let presence = self.find(id).map(|room| room.presence.lock()[side]).unwrap_or_default();
        presence.open_requests > 0 || self.now() < presence.last_seen + MOMENT
    }

    /// Closes the rooms that everyone has left, and returns those that need bringing up to date.
    pub fn sweep(&self, now: Millis) -> Vec<Arc<Room>> {
        let mut open = self.open.lock();
        open.retain(|_, room| {
            let has_seat_online = room.snapshot().info.seats.0.iter().any(|seat| seat.is_online);
            has_seat_online || Arc::strong_count(room) > 1
        });
        open.values()
            .filter(|room| room.write_lock.try_lock().is_ok() && room.is_behind(now))
            .cloned()
            .collect()
    }
}
