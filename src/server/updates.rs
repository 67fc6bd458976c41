//! Adding a match, loading it into its room, and changing it.
//!
//! A change is made on a copy, stored, and only then published. So a failed write changes nothing,
//! and nobody hears of a move that a power cut could lose.

use std::{sync::Arc, time::Duration};

use axum::http::StatusCode;

use super::{
    App,
    error::ApiError,
    presence::Presence,
    room::{Clock, Room},
    store::{Inserted, Row, StoreError},
};
use crate::{
    api::battleship,
    matches::{Grant, Match, MatchState, Repeatable},
};

/// It changes a match, or refuses and changes nothing. It may return a rematch to store too.
pub(super) type Edit = Box<dyn FnOnce(&mut Match) -> Result<Option<Match>, ApiError> + Send>;

/// A change that is ready to be stored.
struct Change {
    state: Match,
    row: Row,
    is_move: bool,
}

impl App {
    /// Stores a new game or match, and returns `grant`. A repeated request gets the earlier grant instead.
    pub async fn add(
        &self,
        row: Row,
        request: Option<Repeatable>,
        grant: Grant,
    ) -> Result<Grant, ApiError> {
        Ok(match self.store.insert(row, request, &grant).await? {
            Inserted::Before(earlier) => earlier,
            Inserted::Now { evicted } => {
                self.rooms.close(&evicted);
                grant
            }
        })
    }

    /// The room of the match `id`, if there is such a match. It may have to wait for the store.
    pub fn load_room(&self, id: &str) -> Result<Option<Arc<Room>>, ApiError> {
        if let Some(room) = self.rooms.find(id) {
            return Ok(Some(room));
        }
        match self.store.find(id)? {
            Some((kind, json)) if kind == battleship::KIND => self.open_room(id, &json).map(Some),
            _ => Ok(None),
        }
    }

    pub fn open_room(&self, id: &str, json: &str) -> Result<Arc<Room>, ApiError> {
        let damaged = |cause| ApiError::internal("the stored match cannot be rebuilt", cause);
        let mut state = Match::from_json(id, json).map_err(damaged)?;
        let Some(hosted) = self.hosted.as_ref().filter(|_| state.computer().is_none()) else {
            return Ok(self.rooms.open(state, Presence::expected()));
        };
        let mut seats = state.info.seats.0.iter().filter_map(|seat| seat.fingerprint());
        if !seats.any(|seat| hosted.lock().contains(seat)) {
            let why =
                "that match is not being hosted here; its host must run `battleship host --resume`";
            return Err(ApiError(StatusCode::SERVICE_UNAVAILABLE, why.to_owned()));
        }
        // A host may come back days later, so the clock waits until both are there again.
        state.info.has_clock_started = false;
        Ok(self.rooms.open(state, Presence::default()))
    }

    /// Brings the match up to date and applies `edit`. Returns the match as it then stands.
    pub async fn change(
        self: &Arc<Self>,
        room: &Arc<Room>,
        edit: Edit,
    ) -> Result<Arc<Match>, ApiError> {
        // A move that came in time stays in time, however long it waits for the lock.
        let now = self.uptime.now();
        let write_lock = Arc::clone(&room.write_lock).lock_owned().await;
        let (app, room) = (Arc::clone(self), Arc::clone(room));
        // The task holds the lock until it has published the change, even if the request is dropped.
        let task = tokio::spawn(async move {
            let _write_lock = write_lock;
            app.apply(&room, edit, now).await.map(|()| room.snapshot())
        });
        task.await.map_err(ApiError::panicked)?
    }

    /// Applies whatever time has changed. If that cannot be stored, the match can still be read as it was.
    pub async fn catch_up(self: &Arc<Self>, room: &Arc<Room>) {
        if room.is_behind(self.uptime.now()) {
            _ = self.change(room, Box::new(|_| Ok(None))).await;
        }
    }

    async fn apply(
        self: &Arc<Self>,
        room: &Arc<Room>,
        edit: Edit,
        now: Duration,
    ) -> Result<(), ApiError> {
        let before = room.snapshot();
        // Placing a fleet with `auto` can take long, and so can a computer's reply.
        let is_quick = before.state() == MatchState::Playing
            && before.computer().is_none()
            && is_small(&before);
        let own_room = Arc::clone(room);
        let prepare = move |_: &Self| Ok(prepare(&own_room, edit, now));
        let (change, edited) = if is_quick { prepare(self) } else { self.work(prepare).await }?;
        let Some(Change { state, row, is_move }) = change else { return edited.map(drop) };

        let rematch = edited.as_ref().ok().and_then(Option::as_ref).map(Row::of_match);
        match self.store.update(row, is_move, rematch).await {
            Ok(evicted) => self.rooms.close(&evicted),
            Err(error) => {
                match error {
                    StoreError::Gone | StoreError::Stale => self.rooms.close(&[state.id]),
                    StoreError::Unwritten => room.note_failed_write(),
                    _ => {}
                }
                return Err(error.into());
            }
        }
        // The rematch has its room before anyone can hear of it.
        let opened =
            edited.map(|rematch| rematch.map(|next| self.rooms.open(next, Presence::arrived(now))));
        room.publish(state);
        opened.map(drop)
    }
}

/// Whether a match takes so little time to copy or write out that no worker thread is needed.
pub(super) fn is_small(state: &Match) -> bool {
    state.table.battle().rules().grid().cell_count() <= 400
}

/// A refused edit has changed nothing, but the time that has passed may still make a change.
fn prepare(
    room: &Room,
    edit: Edit,
    now: Duration,
) -> (Option<Change>, Result<Option<Match>, ApiError>) {
    let before = room.snapshot();
    let mut state = Match::clone(&before);
    room.bring_up_to_date(&mut state, now);
    let edited = edit(&mut state);
    room.note_presence(&mut state, now);
    // After a failed write, any write tells whether play can go on.
    if state == *before && !matches!(room.clock(), Clock::StoppedUntil(_)) {
        return (None, edited);
    }
    let moves =
        |state: &Match| (state.is_full(), state.info.seats.0.each_ref().map(|seat| seat.moves));
    let is_move = moves(&state) != moves(&before);
    state.info.version += 1;
    (Some(Change { row: Row::of_match(&state), state, is_move }), edited)
}
