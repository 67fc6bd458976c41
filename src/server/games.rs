//! The routes under `/api/games`. A game there is a match against the computer, or a small game.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};

use super::{
    App,
    error::{Answer, ApiError},
    files,
    matches::make_move,
    request::{Fields, created},
    room::Room,
    small_games::SmallGame,
};
use crate::{
    api::{
        battleship,
        games::{KindBody, MoveRequest, NewGameRequest},
    },
    arcade::Refusal,
    matches::Match,
    model::{Side, UnknownWord},
};

enum Found<Small> {
    Match(Arc<Room>),
    Small(Small),
}

pub(super) async fn kinds(State(app): State<Arc<App>>) -> Json<Vec<KindBody>> {
    Json(all_kinds(&app))
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    fields: Fields,
) -> Answer {
    let receipt = fields.receipt(&headers);
    let request: NewGameRequest = fields.read().map_err(|_| {
        ApiError::malformed("`kind` must name a game, and any `rematch_of` be an id")
    })?;
    let add = move |app: &App| {
        let id = if request.kind == battleship::KIND {
            let earlier = request.rematch_of.as_ref().and_then(|id| app.load_room(id).ok()?);
            let earlier = earlier.map(|room| room.snapshot());
            app.add_match(battleship::new_match(&request, earlier.as_deref())?, receipt.as_ref())?
        } else {
            let names = || all_kinds(app).into_iter().map(|kind| kind.kind);
            let unknown = || Refusal::from(UnknownWord::new("kind", &request.kind, names()));
            let kind = app.registry.find(&request.kind).ok_or_else(unknown)?;
            SmallGame::create(app, kind, request.options_for(kind)?, receipt.as_ref())?
        };
        Ok((body(app, &id)?, id))
    };
    let (body, id) = app.set_up(add).await?;
    Ok(created(&headers, &format!("games/{id}"), body))
}

pub(super) async fn show(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer {
    app.work(move |app| body(app, &id)).await
}

pub(super) async fn play(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    fields: Fields,
) -> Answer {
    let play_small = move |app: &App| {
        let game = find(app, &id)?;
        let request: MoveRequest = fields.read()?;
        Ok(match game {
            Found::Match(room) => (Found::Match(room), request),
            Found::Small(game) => (Found::Small(game.play(app, &request)?), request),
        })
    };
    match app.work(play_small).await? {
        (Found::Small(answer), _) => Ok(answer),
        (Found::Match(room), request) => {
            let played = make_move(&app, &room, Side::One, request).await?;
            app.work(move |_| match_body(&played)).await
        }
    }
}

pub(super) async fn delete(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer {
    let delete = move |app: &App| {
        // A game that can no longer be rebuilt may be deleted too.
        if !app.store.delete("games", &id)? {
            find(app, &id)?;
            app.store.delete("matches", &id)?;
            app.rooms.close(&id);
        }
        Ok(StatusCode::NO_CONTENT.into_response())
    };
    app.work(delete).await
}

pub(super) async fn file(
    State(app): State<Arc<App>>,
    Path((id, name)): Path<(String, String)>,
) -> Answer {
    let wanted = name.clone();
    let export_small = move |app: &App| {
        Ok(match find(app, &id)? {
            Found::Match(room) => Found::Match(room),
            Found::Small(game) => Found::Small(game.export(&wanted)?),
        })
    };
    match app.work(export_small).await? {
        Found::Match(room) => files::of_match(&app, room.snapshot(), name).await,
        Found::Small(answer) => Ok(answer),
    }
}

fn all_kinds(app: &App) -> Vec<KindBody> {
    [battleship::kind()].into_iter().chain(app.registry.kinds().iter().map(KindBody::of)).collect()
}

/// A match between people is not found here, since its id only lets one watch.
fn find<'a>(app: &'a App, id: &str) -> Result<Found<SmallGame<'a>>, ApiError> {
    if let Some(game) = SmallGame::load(app, id)? {
        return Ok(Found::Small(game));
    }
    let room = app.load_room(id)?.filter(|room| room.snapshot().computer().is_some());
    room.map(Found::Match).ok_or_else(|| ApiError::unknown("game"))
}

fn body(app: &App, id: &str) -> Result<Response, ApiError> {
    match find(app, id)? {
        Found::Match(room) => match_body(&room.snapshot()),
        Found::Small(game) => Ok(game.body()),
    }
}

fn match_body(played: &Match) -> Result<Response, ApiError> {
    let computer = played.computer().ok_or_else(|| ApiError::unknown("game"))?;
    Ok(Json(battleship::body(played, computer)).into_response())
}
