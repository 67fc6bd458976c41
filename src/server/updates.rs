//! Loading a match into its room, and changing it.
//!
//! A change is made on a copy, stored, and only then published. So a failed write changes nothing,
//! and nobody hears of a move that a crash could lose.

use std::{convert::Infallible, sync::Arc, time::Duration};

use super::{
    App,
    error::ApiError,
    room::Room,
    store::{Inserted, StoreError},
};
use crate::matches::{Match, Millis, Receipt};

/// How often clocks and absences are looked at.
const SWEEP: Duration = Duration::from_millis(200);

impl App {
    /// Stores a new match, and returns its id. For a repeated request, it returns the earlier id instead.
    pub fn add_match(&self, new: Match, receipt: Option<&Receipt>) -> Result<String, ApiError> {
        Ok(match self.store.insert_match(&new, receipt)? {
            Inserted::Before(earlier) => earlier,
            Inserted::Now { evicted } => {
                evicted.iter().for_each(|id| self.rooms.close(id));
                self.rooms.open_new(new).snapshot().id.clone()
            }
        })
    }

    /// The room of the match `id`, if there is such a match. It may have to wait for the store.
    pub fn load_room(&self, id: &str) -> Result<Option<Arc<Room>>, ApiError> {
        if let Some(room) = self.rooms.find(id) {
            return Ok(Some(room));
        }
        let Some(json) = self.store.find_match(id)? else { return Ok(None) };
        let damaged = |cause| ApiError::internal("the stored match cannot be rebuilt", cause);
        Ok(Some(self.rooms.open_stored(Match::from_json(id, &json).map_err(damaged)?)))
    }

    /// Brings the match up to date and applies `edit`, which may return a rematch to store with it.
    /// Returns the match as it then stands.
    pub async fn change(
        self: &Arc<Self>,
        room: &Arc<Room>,
        edit: impl FnOnce(&mut Match, Millis) -> Result<Option<Match>, ApiError> + Send + 'static,
    ) -> Result<Arc<Match>, ApiError> {
        // The worker holds the write lock until it has stored the change, even if the request is dropped.
        let write_lock = Arc::clone(&room.write_lock).lock_owned().await;
        let room = Arc::clone(room);
        let job = move |app: &Self| {
            let _write_lock = write_lock;
            let (before, now) = (room.snapshot(), app.rooms.now());
            let mut state = Match::clone(&before);
            room.bring_up_to_date(&mut state, now);
            // A refused edit has changed nothing, but the time that has passed still counts.
            let edited = edit(&mut state, now);
            if state != *before {
                app.store_change(&room, state, edited.as_ref().ok().and_then(Option::as_ref))?;
            }
            if let Some(rematch) = edited? {
                app.rooms.open_new(rematch);
            }
            Ok(room.snapshot())
        };
        self.work(job).await
    }

    /// Applies whatever time has changed. If that cannot be stored, the match can still be read as it was.
    pub async fn catch_up(self: &Arc<Self>, room: &Arc<Room>) {
        if room.is_behind(self.rooms.now()) {
            _ = self.change(room, |_, _| Ok(None)).await;
        }
    }

    fn store_change(
        &self,
        room: &Room,
        mut state: Match,
        rematch: Option<&Match>,
    ) -> Result<(), ApiError> {
        let moves =
            |state: &Match| (state.is_full(), state.info.seats.0.each_ref().map(|seat| seat.moves));
        let was_played = moves(&state) != moves(&room.snapshot());
        state.info.version += 1;
        match self.store.update_match(&state, was_played, rematch) {
            Err(StoreError::Gone) => {
                self.rooms.close(&state.id);
                return Err(ApiError::unknown("match"));
            }
            evicted => evicted?.iter().for_each(|id| self.rooms.close(id)),
        };
        room.current.send_replace(Arc::new(state));
        Ok(())
    }
}

/// Ends the matches whose time is up, and tells who has left.
pub(super) async fn keep_time(app: &Arc<App>) -> Infallible {
    loop {
        tokio::time::sleep(SWEEP).await;
        for room in app.rooms.sweep(app.rooms.now()) {
            app.catch_up(&room).await;
        }
    }
}
