//! A seat or a spectator that has a request open in a match between people.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::{FromRequestParts, Path},
    http::request::Parts,
    response::{IntoResponse, Response},
};

use super::{
    App,
    error::{Answer, ApiError, BadKey},
    request::bearer_key,
    room::{Room, Visit},
    updates::is_small,
};
use crate::{
    api::matches::MatchBody,
    matches::{Match, MatchState},
    model::Side,
};

/// Proxies and phones give up on a silent request soon after this.
const MAX_WAIT: Duration = Duration::from_secs(25);

pub(super) struct Visitor {
    pub room: Arc<Room>,
    /// `None` for a spectator.
    seat: Option<Seated>,
}

struct Seated {
    side: Side,
    key: String,
    visit: Visit,
}

/// The visitor of the match in the request's path, with the key in its header.
impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Response> {
        let path = Path::<String>::from_request_parts(parts, app).await;
        let id = path.map_err(IntoResponse::into_response)?;
        // As in `show`, boxing keeps a request small while it waits.
        let room = Box::pin(find(app, &id)).await.map_err(IntoResponse::into_response)?;
        let Some(key) = bearer_key(&parts.headers) else { return Ok(Self { room, seat: None }) };
        let side = room.snapshot().seat_of(&key).ok_or_else(|| BadKey::Wrong.into_response())?;
        Box::pin(Self::seated(app, room, side, key)).await.map_err(IntoResponse::into_response)
    }
}

impl Visitor {
    /// `key` must be that of `side`.
    pub async fn seated(
        app: &Arc<App>,
        room: Arc<Room>,
        side: Side,
        key: String,
    ) -> Result<Self, ApiError> {
        let visit = room.visit(side);
        if room.snapshot().lacks_key(side) {
            let key = key.clone();
            let take_key =
                move |state: &mut Match| Ok(state.take_key(side, &key).map(|()| None)?);
            app.change(&room, Box::new(take_key)).await?;
        }
        Ok(Self { room, seat: Some(Seated { side, key, visit }) })
    }

    pub fn side(&self) -> Option<Side> {
        self.seat.as_ref().map(|seat| seat.side)
    }

    /// Waits until the match's version is over `version`, but not for long. If the client `checks` in
    /// meanwhile, only those checks show that it is there.
    pub async fn await_change(&mut self, app: &App, version: u64, checks: bool) {
        self.side().into_iter().for_each(|side| self.room.presence.lock()[side].checks = checks);
        let mut changes = self.room.current.subscribe();
        let mut stopping = app.is_stopping.subscribe();
        self.set_waiting(true);
        tokio::select! {
            _ = changes.wait_for(|state| state.info.version > version) => {}
            _ = stopping.wait_for(|&is_stopping| is_stopping) => {}
            () = tokio::time::sleep(MAX_WAIT) => {}
        }
        self.set_waiting(false);
    }

    /// The match as this visitor may know it. A seat that has just been taken is told its secrets too.
    pub async fn answer(self, app: &Arc<App>, is_new_seat: bool) -> Answer {
        let state = self.room.snapshot();
        let side = self.side();
        let key = self.seat.as_ref().map(|seat| seat.key.clone());
        let ms_left = self.room.ms_left().filter(|_| state.running_clock().is_some());
        let has_ended = state.has_ended();
        let is_quick = is_small(&state);
        let write = move |_: &App| {
            let mut body = MatchBody::new(&state, side, ms_left);
            if side == Some(Side::One) && (is_new_seat || body.state == MatchState::Waiting) {
                let invite = state.info.invite.as_ref().zip(key.as_ref());
                body.invite = invite.and_then(|(invite, key)| invite.sealed.open(key));
            }
            body.key = key.filter(|_| is_new_seat);
            Ok(Json(body).into_response())
        };
        let answer = if is_quick { write(app) } else { app.work(write).await };
        if let Some(side) = side.filter(|_| has_ended) {
            self.room.presence.lock()[side].knows_the_result = true;
        }
        answer
    }

    fn set_waiting(&mut self, is_waiting: bool) {
        self.seat.iter_mut().for_each(|seat| seat.visit.is_waiting = is_waiting);
    }
}

/// The room of a match between people. A match against the computer is not found here.
pub(super) async fn find(app: &Arc<App>, id: &str) -> Result<Arc<Room>, ApiError> {
    let room = match (app.rooms.find(id), id.to_owned()) {
        (None, id) => app.work(move |app| app.load_room(&id)).await?,
        (room, _) => room,
    };
    room.filter(|room| room.snapshot().computer().is_none())
        .ok_or_else(|| ApiError::unknown("match"))
}
