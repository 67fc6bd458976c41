//! A request that failed, as its client is told.

use super::{json::Json, store::StoreError};
use crate::{arcade::Refusal, protocol::games::ErrorBody, system::prompt::say};
use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};

#[derive(Debug)]
pub(super) struct ApiError(pub StatusCode, pub String);

impl ApiError {
    pub fn malformed(why: impl Into<String>) -> Self {
        Self(StatusCode::BAD_REQUEST, why.into())
    }

    pub fn unknown(what: &str) -> Self {
        Self(StatusCode::NOT_FOUND, format!("there is no such {what}"))
    }

    pub fn conflict(why: impl Into<String>) -> Self {
        Self(StatusCode::CONFLICT, why.into())
    }

    /// The cause goes to the server's log alone, since it may hold a secret.
    pub fn internal(why: &str, cause: impl std::fmt::Display) -> Self {
        say(&format!("error: {why}: {cause}"));
        Self(StatusCode::INTERNAL_SERVER_ERROR, why.to_owned())
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, refusal.to_string())
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Full => Self(StatusCode::SERVICE_UNAVAILABLE, error.to_string()),
            StoreError::KeyReused => Self(StatusCode::UNPROCESSABLE_ENTITY, error.to_string()),
            _ => Self::internal(
                "the server could not use its data file, so nothing has changed",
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
