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
    store::Row,
};
use crate::{
    api::{
        battleship,
        games::{KindBody, MoveRequest, NewGameRequest},
        new_game::{self, AnyGame, all_kinds},
        small_game::SmallGame,
    },
    matches::{Grant, Match, fingerprint, new_secret},
    model::Side,
};

enum Found<Small> {
    Match(Arc<Room>),
    Small(Small),
}

pub(super) async fn kinds(State(app): State<Arc<App>>) -> Json<Vec<KindBody>> {
    Json(all_kinds(&app.registry))
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    fields: Fields,
) -> Answer {
    let repeatable = fields.repeatable(&headers)?;
    let request: NewGameRequest = fields.read().map_err(|_| {
        ApiError::malformed("`kind` must name a game, and any `rematch_of` be an id")
    })?;
    let grant = Grant { id: new_secret(), key: None };
    let new_id = grant.id.clone();
    let (row, first_body) = app.set_up(move |app| start(app, &new_id, &request)).await?;
    let new_id = grant.id.clone();
    let Grant { id, .. } = app.add(row, repeatable, grant).await?;
    let path = format!("games/{id}");
    let body = if id == new_id { first_body } else { app.work(move |app| body(app, &id)).await? };
    Ok(created(&headers, &path, body))
}

/// Makes the game `id`, and returns its row and its body.
fn start(app: &App, id: &str, request: &NewGameRequest) -> Result<(Row, Response), ApiError> {
    let earlier = || match request.rematch_of.as_ref().map(|id| find(app, id)) {
        Some(Ok(Found::Match(room))) => {
            let played = room.snapshot();
            let computer = played.computer().filter(|_| played.has_ended());
            computer.map(|computer| computer.memories_after(&played.table)).unwrap_or_default()
        }
        _ => Vec::new(),
    };
    Ok(match new_game::start(&app.registry, id, request, earlier)? {
        AnyGame::Battleship(new) => (Row::of_match(&new), match_body(id, &new)?),
        AnyGame::Small(new) => row_and_body(id, &new),
    })
}

fn row_and_body(id: &str, game: &SmallGame<'_>) -> (Row, Response) {
    let row = Row::of_small_game(fingerprint(id), game.kind.name, game.moves(), &game.stored());
    (row, Json(game.body(id)).into_response())
}

pub(super) async fn show(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer {
    app.work(move |app| body(app, &id)).await
}

pub(super) async fn play(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    fields: Fields,
) -> Answer {
    let own_id = id.clone();
    let play_small = move |app: &App| {
        let game = find(app, &own_id)?;
        let request: MoveRequest = fields.read()?;
        Ok(match game {
            Found::Match(room) => (Found::Match(room), request),
            Found::Small(mut game) => {
                game.play(&request)?;
                (Found::Small(row_and_body(&own_id, &game)), request)
            }
        })
    };
    match app.work(play_small).await? {
        (Found::Small((row, body)), _) => {
            Ok(app.store.update(row, true, None).await.map(|_| body)?)
        }
        (Found::Match(room), request) => {
            let played = make_move(&app, &room, Side::One, request).await?;
            app.work(move |_| match_body(&id, &played)).await
        }
    }
}

/// It reads nothing first, so that a game that can no longer be rebuilt may be deleted too.
pub(super) async fn delete(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer {
    let row_id = fingerprint(&id);
    if !app.store.delete(row_id.clone()).await? {
        return Err(ApiError::unknown("game"));
    }
    app.rooms.close(&[row_id]);
    Ok(StatusCode::NO_CONTENT.into_response())
}

pub(super) async fn file(
    State(app): State<Arc<App>>,
    Path((id, name)): Path<(String, String)>,
) -> Answer {
    let wanted = name.clone();
    let export_small = move |app: &App| {
        Ok(match find(app, &id)? {
            Found::Match(room) => Found::Match(room),
            Found::Small(game) => Found::Small(files::download(
                &format!("{}.{wanted}", game.kind.name),
                game.file(&wanted)?.into(),
            )),
        })
    };
    match app.work(export_small).await? {
        Found::Match(room) => files::of_match(&app, room.snapshot(), name).await,
        Found::Small(answer) => Ok(answer),
    }
}

/// A match between people is not found here, since it is not stored under a fingerprint.
fn find<'a>(app: &'a App, id: &str) -> Result<Found<SmallGame<'a>>, ApiError> {
    let row_id = fingerprint(id);
    if let Some(room) = app.rooms.find(&row_id) {
        return Ok(Found::Match(room));
    }
    let (kind, json) = app.store.find(&row_id)?.ok_or_else(|| ApiError::unknown("game"))?;
    match kind == battleship::KIND {
        true => app.open_room(&row_id, &json).map(Found::Match),
        false => (SmallGame::restore(&app.registry, &kind, &json).map(Found::Small))
            .map_err(|cause| ApiError::internal("the stored game cannot be rebuilt", cause)),
    }
}

fn body(app: &App, id: &str) -> Answer {
    match find(app, id)? {
        Found::Match(room) => match_body(id, &room.snapshot()),
        Found::Small(game) => Ok(Json(game.body(id)).into_response()),
    }
}

fn match_body(id: &str, played: &Match) -> Answer {
    let computer = played.computer().ok_or_else(|| ApiError::unknown("game"))?;
    Ok(Json(battleship::body(id, played, computer)).into_response())
}
