//! HTTP: which request does what, and the limits on all of them.

use std::sync::Arc;

use axum::{
    Router,
    extract::State,
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::{get, post},
};

use super::{
    App,
    error::ApiError,
    games,
    json::Json,
    pages,
    request::{Fields, IdempotencyKey, PathParts},
};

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
type Answer = Result<Response, ApiError>;

pub(super) fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/api/kinds", get(kinds))
        .route("/api/games", post(create))
        .route("/api/games/{id}", get(show).delete(delete))
        .route("/api/games/{id}/moves", post(play))
        .route("/api/games/{id}/{export}", get(export));
    pages::add_to(api)
        .fallback(async || ApiError::unknown("route"))
        .method_not_allowed_fallback(async || {
            ApiError(
                StatusCode::METHOD_NOT_ALLOWED,
                "this route does not take that method".to_owned(),
            )
        })
        .layer(map_response(async |mut response: Response| {
            response
                .headers_mut()
                .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
            response
        }))
        .with_state(app)
}

/// Runs a job that thinks or uses the store, on a thread that may block.
pub(super) async fn work<T: Send + 'static>(
    app: &Arc<App>,
    job: impl FnOnce(&App) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let app = Arc::clone(app);
    let done = tokio::task::spawn_blocking(move || job(&app)).await;
    done.map_err(|panic| ApiError::internal("the server failed, so nothing has changed", panic))?
}

async fn kinds(State(app): Shared) -> Response {
    Json(games::kinds(&app)).into_response()
}

async fn create(
    State(app): Shared,
    IdempotencyKey(key): IdempotencyKey,
    Fields(fields): Fields,
) -> Answer {
    let game = work(&app, |app| games::create(app, key, fields)).await?;
    let location = format!("/api/games/{}", game.id);
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], Json(game)).into_response())
}

async fn show(State(app): Shared, PathParts(id): PathParts<String>) -> Answer {
    Ok(Json(work(&app, move |app| games::show(app, &id)).await?).into_response())
}

async fn play(State(app): Shared, PathParts(id): PathParts<String>, fields: Fields) -> Answer {
    Ok(Json(work(&app, move |app| games::play(app, &id, fields)).await?).into_response())
}

async fn delete(State(app): Shared, PathParts(id): PathParts<String>) -> Answer {
    let found = work(&app, move |app| Ok(app.store.delete(&id)?)).await?;
    found.then(|| StatusCode::NO_CONTENT.into_response()).ok_or_else(|| ApiError::unknown("game"))
}

async fn export(State(app): Shared, PathParts((id, name)): PathParts<(String, String)>) -> Answer {
    let (file_name, export) = work(&app, move |app| games::export(app, &id, &name)).await?;
    let ((media_type, bytes), attachment) =
        (export.into_parts(), format!("attachment; filename=\"{file_name}\""));
    Ok(([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, &attachment)], bytes)
        .into_response())
}
