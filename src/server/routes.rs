//! HTTP: which request does what, and the limits on all of them.

use std::sync::Arc;

use axum::{
    Router,
    extract::State,
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::{from_fn, map_response},
    response::{IntoResponse, Response},
    routing::{get, post},
};

use super::{
    App,
    error::ApiError,
    games,
    json::{Encoded, read},
    matches,
    origin::refuse_other_sites,
    pages,
    request::{Bearer, Fields, IdempotencyKey, PathParts, Prefix, Since},
    reviews,
    work::File,
};
use crate::{
    api::qr::{QrBody, QrRequest},
    arcade::{self, Refusal},
};

const OPENAPI: &str = include_str!("../../docs/openapi.json");

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

type Shared = State<Arc<App>>;
type Id = PathParts<String>;
type Answer = Result<Encoded, ApiError>;

pub(super) fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/api/kinds", get(kinds))
        .route("/api/games", post(create_game))
        .route("/api/games/{id}", get(show_game).delete(delete_game))
        .route("/api/games/{id}/moves", post(play_game))
        .route("/api/games/{id}/review", get(review_game))
        .route("/api/games/{id}/{export}", get(export_game))
        .route("/api/matches", post(create_match))
        .route("/api/matches/{id}", get(show_match))
        .route("/api/matches/{id}/join", post(join_match))
        .route("/api/matches/{id}/moves", post(play_match))
        .route("/api/matches/{id}/review", get(review_match))
        .route("/api/matches/{id}/{export}", get(export_match))
        .route("/api/qr", post(qr_code))
        .route("/api/openapi.json", get(([(header::CONTENT_TYPE, "application/json")], OPENAPI)));
    pages::add_to(api)
        .fallback(async || ApiError::unknown("route"))
        .method_not_allowed_fallback(async || {
            ApiError(
                StatusCode::METHOD_NOT_ALLOWED,
                "this route does not take that method".to_owned(),
            )
        })
        .layer(from_fn(refuse_other_sites))
        .layer(map_response(async |mut response: Response| {
            response
                .headers_mut()
                .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
            response
        }))
        .with_state(app)
}

async fn kinds(State(app): Shared) -> Encoded {
    Encoded::of(&games::kinds(&app))
}

async fn create_game(
    State(app): Shared,
    Prefix(prefix): Prefix,
    IdempotencyKey(key): IdempotencyKey,
    Fields(fields): Fields,
) -> Result<Response, ApiError> {
    let game = app.set_up(|app| games::create(app, key, fields)).await?;
    Ok(created(format!("{prefix}/api/games/{}", game.id), Encoded::of(&game)))
}

async fn show_game(State(app): Shared, PathParts(id): Id) -> Answer {
    app.work(move |app| Ok(Encoded::of(&games::show(app, &id)?))).await
}

async fn play_game(State(app): Shared, PathParts(id): Id, Fields(fields): Fields) -> Answer {
    app.work(move |app| Ok(Encoded::of(&games::play(app, &id, fields)?))).await
}

async fn delete_game(State(app): Shared, PathParts(id): Id) -> Result<StatusCode, ApiError> {
    let found = app.work(move |app| Ok(app.store.delete_game(&id)?)).await?;
    found.then_some(StatusCode::NO_CONTENT).ok_or_else(|| ApiError::unknown("game"))
}

async fn export_game(
    State(app): Shared,
    PathParts((id, name)): PathParts<(String, String)>,
) -> Result<Response, ApiError> {
    let (path, sought) = (format!("games/{id}/{name}"), id.clone());
    let kind = app
        .work(move |app| app.store.kind_of_game(&sought)?.ok_or_else(|| ApiError::unknown("game")))
        .await?;
    let file_name = format!("{kind}.{name}");
    let make = move |app: &App| games::export(app, &id, &name);
    Ok(download(&file_name, app.make_file(&app.queues.downloads, path, make).await?))
}

async fn review_game(State(app): Shared, PathParts(id): Id) -> Result<File, ApiError> {
    let path = format!("games/{id}");
    let battle = app.work(move |app| games::ended_battle(app, &id)).await?;
    app.make_file(&app.queues.reviews, path, move |app| reviews::make(app, &battle)).await
}

async fn create_match(
    State(app): Shared,
    Prefix(prefix): Prefix,
    IdempotencyKey(key): IdempotencyKey,
    Fields(fields): Fields,
) -> Result<Response, ApiError> {
    let (id, body) = matches::create(&app, key, fields).await?;
    Ok(created(format!("{prefix}/api/matches/{id}"), body))
}

async fn join_match(
    State(app): Shared,
    PathParts(id): Id,
    IdempotencyKey(key): IdempotencyKey,
    Fields(fields): Fields,
) -> Answer {
    matches::join(&app, &id, key, fields).await
}

async fn show_match(
    State(app): Shared,
    PathParts(id): Id,
    Bearer(key): Bearer,
    Since(since): Since,
) -> Answer {
    matches::show(&app, &id, key.as_deref(), since).await
}

async fn play_match(
    State(app): Shared,
    PathParts(id): Id,
    Bearer(key): Bearer,
    Fields(fields): Fields,
) -> Answer {
    matches::play(&app, &id, key.as_deref(), fields).await
}

async fn export_match(
    State(app): Shared,
    PathParts((id, name)): PathParts<(String, String)>,
) -> Result<Response, ApiError> {
    if !arcade::EXPORTS.contains(&&*name) {
        return Err(ApiError::unknown("file for a match"));
    }
    let (path, file_name) = (format!("matches/{id}/{name}"), format!("battleship.{name}"));
    let battle = matches::ended(&app, &id).await?;
    let make = move |_: &App| {
        let file = arcade::export(&battle, &name);
        file.ok_or_else(|| ApiError::internal("the file could not be made", "a match's"))
    };
    Ok(download(&file_name, app.make_file(&app.queues.downloads, path, make).await?))
}

async fn review_match(State(app): Shared, PathParts(id): Id) -> Result<File, ApiError> {
    let battle = matches::ended(&app, &id).await?;
    let make = move |app: &App| reviews::make(app, &battle);
    app.make_file(&app.queues.reviews, format!("matches/{id}"), make).await
}

/// A POST, since the text is a link with a secret, which a path would leave in logs.
async fn qr_code(State(app): Shared, Fields(fields): Fields) -> Answer {
    let QrRequest { text } = read(fields)?;
    let too_long = || Refusal::from("the text is over 500 bytes");
    app.work(move |_| Ok(Encoded::of(&QrBody::of(&text).ok_or_else(too_long)?))).await
}

fn created(location: String, body: Encoded) -> Response {
    (StatusCode::CREATED, [(header::LOCATION, location)], body).into_response()
}

fn download(file_name: &str, file: File) -> Response {
    let attachment = format!("attachment; filename=\"{file_name}\"");
    ([(header::CONTENT_DISPOSITION, attachment)], file).into_response()
}
