//! HTTP: which request does what, and the limits on all of them.

use std::sync::Arc;

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::{FromRequest, FromRequestParts, Path, Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header, request::Parts},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{App, error::ApiError, games, pages};

const MOST_BODY_BYTES: usize = 16 << 10;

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

pub(super) fn json_response(status: StatusCode, value: &Value) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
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
    json_response(StatusCode::OK, &games::kinds(&app))
}

async fn create(State(app): Shared, Fields(fields): Fields) -> Answer {
    let game = work(&app, |app| games::create(app, fields)).await?;
    let location = format!("/api/games/{}", game["id"].as_str().unwrap_or_default());
    Ok(([(header::LOCATION, location)], json_response(StatusCode::CREATED, &game)).into_response())
}

async fn show(State(app): Shared, Names(id): Names<String>) -> Answer {
    Ok(json_response(StatusCode::OK, &work(&app, move |app| games::show(app, &id)).await?))
}

async fn play(State(app): Shared, Names(id): Names<String>, Fields(fields): Fields) -> Answer {
    Ok(json_response(StatusCode::OK, &work(&app, move |app| games::play(app, &id, fields)).await?))
}

async fn delete(State(app): Shared, Names(id): Names<String>) -> Answer {
    let found = work(&app, move |app| Ok(app.store.delete(&id)?)).await?;
    found.then(|| StatusCode::NO_CONTENT.into_response()).ok_or_else(|| ApiError::unknown("game"))
}

async fn export(State(app): Shared, Names((id, name)): Names<(String, String)>) -> Answer {
    let (file_name, export) = work(&app, move |app| games::export(app, &id, &name)).await?;
    let ((media_type, bytes), attachment) =
        (export.into_parts(), format!("attachment; filename=\"{file_name}\""));
    Ok(([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, &attachment)], bytes)
        .into_response())
}

/// The variable parts of a path.
struct Names<T>(T);

impl<T: DeserializeOwned + Send> FromRequestParts<Arc<App>> for Names<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, ApiError> {
        Path::from_request_parts(parts, app)
            .await
            .map(|Path(names)| Self(names))
            .map_err(|_| ApiError::unknown("game"))
    }
}

/// A body that is one JSON object, whatever type the client says it is.
struct Fields(Map<String, Value>);

impl FromRequest<Arc<App>> for Fields {
    type Rejection = ApiError;

    async fn from_request(request: Request<Body>, app: &Arc<App>) -> Result<Self, ApiError> {
        let too_large =
            || ApiError(StatusCode::PAYLOAD_TOO_LARGE, "the body is over 16 KiB".to_owned());
        if hyper::body::Body::size_hint(request.body()).lower() > MOST_BODY_BYTES as u64 {
            return Err(too_large());
        }
        let body =
            tokio::time::timeout(app.timeout, to_bytes(request.into_body(), MOST_BODY_BYTES)).await;
        let body = body.map_err(|_| {
            ApiError(StatusCode::REQUEST_TIMEOUT, "the body came too slowly".to_owned())
        })?;
        let bytes = body.map_err(|error| {
            match error.into_inner().is::<http_body_util::LengthLimitError>() {
                true => too_large(),
                false => ApiError::malformed("the body broke off"),
            }
        })?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(json).map(Self).map_err(|error| {
            ApiError::malformed(format!("the body must be a JSON object: {error}"))
        })
    }
}
