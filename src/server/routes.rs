//! HTTP: which request does what, and the limits on all of them.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::{Next, from_fn},
    response::{IntoResponse, Response},
    routing::{get, post},
};

use super::{
    App,
    error::{self, Answer, ApiError},
    games, matches,
    origin::refuse_other_sites,
    pages,
    request::{Fields, MAX_BODY_BYTES},
};
use crate::{
    api::{
        advice::{AdviceRequest, FleetRequest},
        qr::{QrBody, QrRequest},
    },
    arcade::Refusal,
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

pub(super) fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/api/kinds", get(games::kinds))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", get(games::show).delete(games::delete))
        .route("/api/games/{id}/moves", post(games::play))
        .route("/api/games/{id}/{file}", get(games::file))
        .route("/api/matches", post(matches::create))
        .route("/api/matches/{id}", get(matches::show))
        .route("/api/matches/{id}/join", post(matches::join))
        .route("/api/matches/{id}/moves", post(matches::play))
        .route("/api/matches/{id}/{file}", get(matches::file))
        .route("/api/advice", post(advice))
        .route("/api/fleet", post(fleet))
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
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(from_fn(around_every_request))
        .with_state(app)
}

async fn around_every_request(request: Request, next: Next) -> Response {
    let mut response = match refuse_other_sites(&request) {
        Ok(()) => error::as_json(next.run(request).await).await,
        Err(refusal) => refusal.into_response(),
    };
    // The client's files set their own `Cache-Control`.
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn advice(State(app): State<Arc<App>>, fields: Fields) -> Answer {
    let request: AdviceRequest = fields.read()?;
    let answer = move |_: &App| match request.answer() {
        Ok(advice) => Ok(Json(advice).into_response()),
        Err(refusal) => Ok((StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response()),
    };
    app.work_in(&app.queues.advice, answer).await
}

async fn fleet(State(app): State<Arc<App>>, fields: Fields) -> Answer {
    let request: FleetRequest = fields.read()?;
    app.work_in(&app.queues.advice, move |_| Ok(Json(request.answer()?).into_response())).await
}

/// This is a POST since the text is a link with a secret, which a path would leave in logs.
async fn qr_code(State(app): State<Arc<App>>, fields: Fields) -> Answer {
    let QrRequest { text } = fields.read()?;
    let too_long = || Refusal::from("the text is over 500 bytes");
    app.work(move |_| Ok(Json(QrBody::of(&text).ok_or_else(too_long)?).into_response())).await
}
