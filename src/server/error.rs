//! A request that failed, as its client is told.

use super::{json::Encoded, store::StoreError};
use crate::{api::games::ErrorBody, arcade::Refusal, system::prompt::say, table::Refused};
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

    pub fn forbidden(why: &str) -> Self {
        Self(StatusCode::FORBIDDEN, why.to_owned())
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

impl From<Refused> for ApiError {
    fn from(refused: Refused) -> Self {
        match refused {
            Refused::Untimely(why) => Self::conflict(why),
            Refused::Illegal(why) => Refusal::from(why).into(),
        }
    }
}

/// A body that lacks a field, or has a wrong one.
impl From<serde_json::Error> for ApiError {
    fn from(error: serde_json::Error) -> Self {
        Self::malformed(error.to_string())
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
        (self.0, Encoded::of(&ErrorBody { error: self.1 })).into_response()
    }
}
