//! The routes under `/api/matches`, for matches between people.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::{Path, Query, State},
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use serde::Deserialize;

use super::{
    App,
    error::{Answer, ApiError},
    files,
    request::{Fields, bearer_key, created},
    room::{Room, Visit},
    store::StoreError,
};
use crate::{
    api::{
        games::MoveRequest,
        matches::{JoinRequest, MatchBody, NewMatchRequest, REMATCH, checked_name},
    },
    arcade::Refusal,
    matches::{Match, MatchState},
    model::Side,
};

/// Proxies and phones give up on a silent request soon after this.
const MAX_WAIT: Duration = Duration::from_secs(25);

pub(super) async fn create(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    fields: Fields,
) -> Answer {
    let receipt = fields.receipt(&headers);
    let request: NewMatchRequest = fields.read()?;
    let id = app.set_up(move |app| app.add_match(request.into_match()?, receipt.as_ref())).await?;
    let visitor = Visitor::new(find(&app, &id).await?, Some(Side::One));
    app.catch_up(&visitor.room).await;
    Ok(created(&headers, &format!("matches/{id}"), visitor.answer(&app, true).await?))
}

pub(super) async fn join(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    headers: HeaderMap,
    fields: Fields,
) -> Answer {
    let room = find(&app, &id).await?;
    let receipt = fields.receipt(&headers);
    let request: JoinRequest = fields.read()?;
    let joined_room = Arc::clone(&room);
    let join = move |state: &mut Match, now| {
        let earlier = state.info.joined_by.as_ref();
        match receipt.as_ref().zip(earlier).filter(|(this, earlier)| this.key == earlier.key) {
            Some((this, earlier)) if this != earlier => Err(StoreError::KeyReused)?,
            Some(_) => {}
            None if request.invite.is_none() || request.invite != state.info.invite => Err(
                ApiError::forbidden("that is not this match's invitation; was the link cut off?"),
            )?,
            None if state.state() == MatchState::Waiting => {
                let name =
                    checked_name(&request.name.unwrap_or_default()).map_err(Refusal::from)?;
                state.join(name, receipt, now);
            }
            None if !state.is_full() => Err(ApiError::conflict("the match was called off"))?,
            None => Err(ApiError::conflict("the seat is taken"))?,
        }
        // The friend must count as online before the next sweep looks.
        drop(joined_room.visit(Side::Two));
        Ok(None)
    };
    app.change(&room, join).await?;
    Visitor::new(room, Some(Side::Two)).answer(&app, true).await
}

#[derive(Deserialize)]
pub(super) struct Wait {
    /// The version that the client has already.
    since: Option<u64>,
}

pub(super) async fn show(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    Query(wait): Query<Wait>,
    headers: HeaderMap,
) -> Answer {
    let visitor = Visitor::admit(&app, &id, &headers).await?;
    app.catch_up(&visitor.room).await;
    if let Some(since) = wait.since {
        let mut changes = visitor.room.current.subscribe();
        let mut stopping = app.is_stopping.subscribe();
        tokio::select! {
            _ = changes.wait_for(|state| state.info.version > since) => {}
            _ = stopping.wait_for(|&is_stopping| is_stopping) => {}
            () = tokio::time::sleep(MAX_WAIT) => {}
        }
    }
    visitor.answer(&app, false).await
}

pub(super) async fn play(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    headers: HeaderMap,
    fields: Fields,
) -> Answer {
    let visitor = Visitor::admit(&app, &id, &headers).await?;
    let side = visitor.seat.ok_or_else(|| ApiError::forbidden("a move needs a seat's key"))?;
    make_move(&app, &visitor.room, side, fields.read()?).await?;
    visitor.answer(&app, false).await
}

/// Plays a person's move in any match, whether the opponent is a person or a computer.
pub(super) async fn make_move(
    app: &Arc<App>,
    room: &Arc<Room>,
    side: Side,
    request: MoveRequest,
) -> Result<Arc<Match>, ApiError> {
    let edit = move |state: &mut Match, now| {
        let moves = state.info.seats[side].moves;
        if let Some(after) = request.after.filter(|&after| after != moves) {
            Err(ApiError::conflict(format!("this seat is after move {moves}, not {after}")))
        } else if request.r#move.trim().eq_ignore_ascii_case(REMATCH) && state.computer().is_none()
        {
            Ok(state.offer_rematch(side, now)?)
        } else {
            Ok(state.play(side, &request.r#move, now).map(|()| None)?)
        }
    };
    app.change(room, edit).await
}

pub(super) async fn file(
    State(app): State<Arc<App>>,
    Path((id, name)): Path<(String, String)>,
) -> Answer {
    let room = find(&app, &id).await?;
    app.catch_up(&room).await;
    files::of_match(&app, room.snapshot(), name).await
}

/// The room of a match between people. A match against the computer is not found here.
async fn find(app: &Arc<App>, id: &str) -> Result<Arc<Room>, ApiError> {
    let room = match (app.rooms.find(id), id.to_owned()) {
        (None, id) => app.work(move |app| app.load_room(&id)).await?,
        (room, _) => room,
    };
    room.filter(|room| room.snapshot().computer().is_none())
        .ok_or_else(|| ApiError::unknown("match"))
}

/// A seat or a spectator that has a request open in a room.
struct Visitor {
    room: Arc<Room>,
    seat: Option<Side>,
    _visit: Option<Visit>,
}

impl Visitor {
    fn new(room: Arc<Room>, seat: Option<Side>) -> Self {
        Self { _visit: seat.map(|side| room.visit(side)), room, seat }
    }

    async fn admit(app: &Arc<App>, id: &str, headers: &HeaderMap) -> Result<Self, ApiError> {
        let room = find(app, id).await?;
        let wrong = || {
            ApiError::forbidden(
                "that is not the key of a seat in this match; was the link cut off?",
            )
        };
        let seat = bearer_key(headers).map(|key| room.snapshot().seat_of(&key).ok_or_else(wrong));
        Ok(Self::new(room, seat.transpose()?))
    }

    /// The match as this visitor may know it. A seat that has just been taken is told its secrets too.
    async fn answer(self, app: &Arc<App>, is_new_seat: bool) -> Result<Response, ApiError> {
        let (state, seat) = (self.room.snapshot(), self.seat);
        let has_ended = state.has_ended();
        let ms_left = self.room.ms_left(&state);
        // A large board takes milliseconds to write out, so a worker does it.
        let write = move |_: &App| {
            let mut body = MatchBody::new(&state, seat, ms_left);
            if let Some(side) = seat.filter(|_| is_new_seat) {
                body.key = state.info.seats[side].key().map(str::to_owned);
                body.invite = state.info.invite.clone().filter(|_| side == Side::One);
            }
            Ok(Json(body).into_response())
        };
        let answer = app.work(write).await;
        seat.filter(|_| has_ended).inspect(|&side| self.room.note_result_told(side));
        answer
    }
}
