//! The rooms that are open, and the clocks that run on in matches that nobody is looking at.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;

use super::{
    presence::Presence,
    room::{Clock, Room},
    uptime::Uptime,
};
use crate::{matches::Match, model::BySide};

pub(super) struct Rooms {
    inner: Mutex<Inner>,
    uptime: Arc<Uptime>,
}

#[derive(Default)]
struct Inner {
    open: HashMap<String, Arc<Room>>,
    /// When the move is late in each match that has a clock running and no room.
    deadlines: HashMap<String, Duration>,
}

/// What a sweep has found to be behind.
pub(super) struct Behind {
    pub open: Vec<Arc<Room>>,
    /// The ids of matches whose time is up, and which have no room.
    pub closed: Vec<String>,
}

impl Rooms {
    /// `clocks` has the seconds for a move in each stored match whose clock is running.
    pub fn new(uptime: Arc<Uptime>, clocks: Vec<(String, u32)>) -> Self {
        let deadline = |(id, seconds): (String, u32)| (id, Duration::from_secs(seconds.into()));
        let inner =
            Inner { deadlines: clocks.into_iter().map(deadline).collect(), ..Inner::default() };
        Self { inner: inner.into(), uptime }
    }

    pub fn find(&self, id: &str) -> Option<Arc<Room>> {
        self.inner.lock().open.get(id).cloned()
    }

    /// The room of `state`. The seats that it calls online start with `online` as their presence.
    pub fn open(&self, state: Match, online: Presence) -> Arc<Room> {
        let Inner { open, deadlines } = &mut *self.inner.lock();
        let room = open.entry(state.id.clone()).or_insert_with(|| {
            let presence = BySide::from_fn(|side| match state.info.seats[side].is_online {
                true => online,
                false => Presence::default(),
            });
            let clock = match deadlines.remove(&state.id) {
                Some(deadline) if state.running_clock().is_some() => Clock::RunsUntil(deadline),
                _ => Clock::start(&state, self.uptime.now()),
            };
            Arc::new(Room::new(state, presence, clock, Arc::clone(&self.uptime)))
        });
        Arc::clone(room)
    }

    /// Forgets matches that are no longer stored as they are here.
    pub fn close(&self, ids: &[String]) {
        let Inner { open, deadlines } = &mut *self.inner.lock();
        for id in ids {
            open.remove(id);
            deadlines.remove(id);
        }
    }

    #[cfg(test)]
    pub fn are_up_to_date(&self, now: Duration) -> bool {
        let Inner { open, deadlines } = &*self.inner.lock();
        let is_idle = |room: &Arc<Room>| !room.is_behind(now) && room.write_lock.try_lock().is_ok();
        open.values().all(is_idle) && deadlines.values().all(|&deadline| now < deadline)
    }

    /// Closes the rooms that everyone has left, and returns what needs bringing up to date.
    pub fn sweep(&self, now: Duration) -> Behind {
        let Inner { open, deadlines } = &mut *self.inner.lock();
        let mut behind = Vec::new();
        open.retain(|id, room| {
            if room.is_behind(now) && room.write_lock.try_lock().is_ok() {
                behind.push(Arc::clone(room));
            }
            let has_seat_online = || room.snapshot().info.seats.0.iter().any(|seat| seat.is_online);
            match room.clock() {
                _ if Arc::strong_count(room) > 1 || has_seat_online() => true,
                Clock::StoppedUntil(_) => true,
                Clock::RunsUntil(deadline) => {
                    deadlines.insert(id.clone(), deadline);
                    false
                }
                Clock::Off => false,
            }
        });
        let late = deadlines.iter().filter(|&(_, &deadline)| now >= deadline);
        Behind { open: behind, closed: late.map(|(id, _)| id.clone()).collect() }
    }
}
