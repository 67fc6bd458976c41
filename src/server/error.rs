//! A request that failed, as its client is told.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

use super::store::StoreError;
use crate::{
    api::{Failure, games::ErrorBody},
    matches::Seat,
    prompt::say,
};

pub(super) type Answer = Result<Response, ApiError>;

#[derive(Debug)]
pub(super) struct ApiError(pub StatusCode, pub String);

/// A request that lacks the key of a seat. RFC 6750 says how its client is told.
#[derive(Debug)]
pub(super) enum BadKey {
    Missing,
    Wrong,
}

impl IntoResponse for BadKey {
    fn into_response(self) -> Response {
        let (challenge, why) = match self {
            Self::Missing => (r#"Bearer realm="battleship""#, "a move needs a seat's key"),
            Self::Wrong => (
                r#"Bearer realm="battleship", error="invalid_token""#,
                "that is not the key of a seat in this match; was the link cut off?",
            ),
        };
        ([(header::WWW_AUTHENTICATE, challenge)], ApiError::forbidden(why)).into_response()
    }
}

impl ApiError {
    pub fn malformed(why: impl Into<String>) -> Self {
        Self(StatusCode::BAD_REQUEST, why.into())
    }

    pub fn forbidden(why: &str) -> Self {
        Self(StatusCode::FORBIDDEN, why.to_owned())
    }

    pub fn unknown(what: &str) -> Self {
        Failure::unknown(what).into()
    }

    pub fn conflict(why: impl Into<String>) -> Self {
        Failure::conflict(why).into()
    }

    /// For a sealed match that needs the key of `missing`.
    pub fn sealed(missing: &Seat) -> Self {
        let name = &missing.name;
        let why = format!("the match goes on once {name} is back, whose key opens their fleet");
        Self(StatusCode::SERVICE_UNAVAILABLE, why)
    }

    pub fn panicked(cause: impl std::fmt::Display) -> Self {
        Self::internal("the server failed, so nothing has changed", cause)
    }

    /// The cause goes to the server's log alone, since it may hold a secret.
    pub fn internal(why: &str, cause: impl std::fmt::Display) -> Self {
        say(&format!("error: {why}: {cause}"));
        Self(StatusCode::INTERNAL_SERVER_ERROR, why.to_owned())
    }
}

impl<T: Into<Failure>> From<T> for ApiError {
    fn from(cause: T) -> Self {
        let Failure { status, why } = cause.into();
        Self(StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), why)
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Full => Self(StatusCode::SERVICE_UNAVAILABLE, error.to_string()),
            StoreError::KeyReused => Self(StatusCode::UNPROCESSABLE_ENTITY, error.to_string()),
            StoreError::Stale => Self::conflict(error.to_string()),
            StoreError::Gone => Self::unknown("game"),
            StoreError::Unwritten => Self(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
            _ => Self::internal(
                "the server could not read its data file, so nothing has changed",
                error,
            ),
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.0, Json(ErrorBody { error: self.1 })).into_response()
    }
}

/// Axum refuses a bad path or query in plain text. This puts its words in our JSON.
pub(super) async fn as_json(response: Response) -> Response {
    let status = response.status();
    let media_type = response.headers().get(header::CONTENT_TYPE);
    if status.is_success() || !media_type.is_some_and(|it| it.as_bytes().starts_with(b"text/plain"))
    {
        return response;
    }
    let words = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    ApiError(status, String::from_utf8_lossy(&words).into_owned()).into_response()
}
