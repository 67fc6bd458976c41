//! The routes under `/api/matches`, for matches between people.

use std::sync::Arc;

use axum::{
    extract::{Path, Query, State},
    http::HeaderMap,
    response::IntoResponse,
};
use serde::Deserialize;

use super::{
    App,
    error::{Answer, ApiError, BadKey},
    files,
    presence::Presence,
    request::{Fields, created},
    room::Room,
    store::{Row, StoreError},
    visitor::{Visitor, find},
};
use crate::{
    api::{
        games::MoveRequest,
        matches::{CALL_OFF, JoinRequest, NO_REMATCH, NewMatchRequest, REMATCH, checked_name},
    },
    arcade::Refusal,
    matches::{Grant, Match, MatchState, fingerprint, new_secret},
    model::{Action, Side},
};

pub(super) async fn create(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    fields: Fields,
) -> Answer {
    let repeatable = fields.repeatable(&headers)?;
    let request: NewMatchRequest = fields.read()?;
    let make = move |app: &App| {
        let key = new_secret();
        let mut new = request.into_match(&key)?;
        new.info.seals_fleets = app.hosted.is_some();
        new.take_key(Side::One, &key)?;
        Ok((new, key))
    };
    let (new, key) = app.set_up(make).await?;
    let grant = Grant { id: new.id.clone(), key: Some(key) };
    let Grant { id, key } = app.add(Row::of_match(&new), repeatable, grant).await?;
    let key = key.ok_or(StoreError::KeyReused)?;
    if let Some(hosted) = &app.hosted {
        hosted.lock().insert(fingerprint(&key));
    }
    let room = match id == new.id {
        true => app.rooms.open(new, Presence::arrived(app.uptime.now())),
        false => find(&app, &id).await?,
    };
    let visitor = Visitor::seated(&app, room, Side::One, key).await?;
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
    let repeatable = fields.repeatable(&headers)?;
    let request: JoinRequest = fields.read()?;
    let new_key = new_secret();
    let grant = Grant { id, key: Some(new_key.clone()) };
    let receipt = repeatable.as_ref().map(|request| request.receipt(&grant));
    let (own_room, own_repeatable) = (Arc::clone(&room), repeatable.clone());
    let join = move |state: &mut Match| {
        let earlier = own_repeatable.zip(state.info.joined_by.as_ref());
        if !earlier.is_some_and(|(request, earlier)| request.has_key_of(earlier)) {
            let name = check_join(state, request)?;
            state.join(name, &grant.key.unwrap_or_default(), receipt)?;
            own_room.welcome_friend();
        }
        Ok(None)
    };
    let joined = app.change(&room, Box::new(join)).await?;
    // A repeat gets the key that the first request got.
    let key = match repeatable.zip(joined.info.joined_by.as_ref()) {
        Some((request, receipt)) => request.redeem(receipt).and_then(|grant| grant.key),
        None => Some(new_key),
    };
    let visitor = Visitor::seated(&app, room, Side::Two, key.ok_or(StoreError::KeyReused)?).await?;
    visitor.answer(&app, true).await
}

/// Returns the friend's name, if `request` may take the second seat.
fn check_join(state: &Match, request: JoinRequest) -> Result<Option<String>, ApiError> {
    let invites = request.invite.zip(state.info.invite.as_ref());
    if invites.is_none_or(|(given, own)| fingerprint(&given) != own.fingerprint) {
        Err(ApiError::forbidden("that is not this match's invitation; was the link cut off?"))
    } else if state.is_full() {
        Err(ApiError::conflict("the seat is taken"))
    } else if state.state() != MatchState::Waiting {
        Err(ApiError::conflict("the match was called off"))
    } else {
        Ok(checked_name(&request.name.unwrap_or_default()).map_err(Refusal::from)?)
    }
}

#[derive(Deserialize)]
pub(super) struct Wait {
    /// The version that the client has already.
    since: Option<u64>,
    /// The client promises another request at least every 5 s, so that a cut link is noticed soon.
    #[serde(default)]
    checks: bool,
}

pub(super) async fn show(
    State(app): State<Arc<App>>,
    Query(wait): Query<Wait>,
    mut visitor: Visitor,
) -> Answer {
    // The steps before and after the wait are boxed. Otherwise every waiting request would keep
    // room for the copies of the match that they make.
    Box::pin(app.catch_up(&visitor.room)).await;
    if let Some(version) = wait.since {
        visitor.await_change(&app, version, wait.checks).await;
    }
    Box::pin(visitor.answer(&app, false)).await
}

pub(super) async fn play(State(app): State<Arc<App>>, visitor: Visitor, fields: Fields) -> Answer {
    let Some(side) = visitor.side() else { return Ok(BadKey::Missing.into_response()) };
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
    let edit = move |state: &mut Match| {
        let text = request.r#move.trim().to_lowercase();
        let gives_up = text == CALL_OFF || Action::parse(&text) == Ok(Action::Resign);
        request.check_follows(state.info.seats[side].moves)?;
        if let Some(missing) = state.missing_seat().filter(|_| !gives_up) {
            return Err(ApiError::sealed(missing));
        }
        match (&*text, state.computer()) {
            (REMATCH, None) => return Ok(state.offer_rematch(side)?),
            (NO_REMATCH, None) => state.decline_rematch(side)?,
            (CALL_OFF, None) => state.call_off(side)?,
            _ => state.play(side, &request.r#move)?,
        }
        Ok(None)
    };
    app.change(room, Box::new(edit)).await
}

pub(super) async fn file(
    State(app): State<Arc<App>>,
    Path((id, name)): Path<(String, String)>,
) -> Answer {
    let room = find(&app, &id).await?;
    app.catch_up(&room).await;
    files::of_match(&app, room.snapshot(), name).await
}
