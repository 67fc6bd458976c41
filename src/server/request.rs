//! The parts of a request that its handler takes, within their limits.

use std::sync::Arc;

use axum::{
    body::{Body, to_bytes},
    extract::{FromRequest, FromRequestParts, Path, Request},
    http::{StatusCode, header, request::Parts},
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{App, error::ApiError};

const MAX_BODY_BYTES: usize = 16 << 10;

/// The variable parts of a path.
pub(super) struct PathParts<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<Arc<App>> for PathParts<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, ApiError> {
        Path::from_request_parts(parts, app)
            .await
            .map(|Path(names)| Self(names))
            .map_err(|_| ApiError::unknown("game"))
    }
}

/// A body that is one JSON object, whatever type the client says it is.
pub(super) struct Fields(pub Map<String, Value>);

impl FromRequest<Arc<App>> for Fields {
    type Rejection = ApiError;

    async fn from_request(request: Request<Body>, app: &Arc<App>) -> Result<Self, ApiError> {
        let too_large =
            || ApiError(StatusCode::PAYLOAD_TOO_LARGE, "the body is over 16 KiB".to_owned());
        if hyper::body::Body::size_hint(request.body()).lower() > MAX_BODY_BYTES as u64 {
            return Err(too_large());
        }
        let body =
            tokio::time::timeout(app.timeout, to_bytes(request.into_body(), MAX_BODY_BYTES)).await;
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

/// The header that makes a POST safe to repeat. Whoever sends it again is given the first answer's
/// secrets, so one that is short enough to guess is ignored.
pub(super) struct IdempotencyKey(pub Option<String>);

impl<S: Sync> FromRequestParts<S> for IdempotencyKey {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        const SHORTEST: usize = 32;
        let key = parts.headers.get("idempotency-key").and_then(|key| key.to_str().ok());
        Ok(Self(key.filter(|key| key.len() >= SHORTEST).map(str::to_owned)))
    }
}

/// The sub-path under which a proxy serves us, such as `/games`, or else nothing.
pub(super) struct Prefix(pub String);

impl<S: Sync> FromRequestParts<S> for Prefix {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let given = parts.headers.get("x-forwarded-prefix").and_then(|path| path.to_str().ok());
        // Put together again, it is a path on this host whatever was given.
        let steps =
            given.unwrap_or_default().split(['/', '\\', '\t']).filter(|step| !step.is_empty());
        Ok(Self(steps.flat_map(|step| ["/", step]).collect()))
    }
}

/// A seat's key. Other kinds of authorization are a proxy's affair.
pub(super) struct Bearer(pub Option<String>);

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let header = parts
            .headers
            .get(header::AUTHORIZATION)
            .map(|value| String::from_utf8_lossy(value.as_bytes()));
        let header = header.unwrap_or_default();
        let (scheme, key) = header.split_once(' ').unwrap_or((&header, ""));
        Ok(Self(scheme.eq_ignore_ascii_case("bearer").then(|| key.trim().to_owned())))
    }
}

/// The version that a client has already, from `?since=V`.
pub(super) struct Since(pub Option<u64>);

impl<S: Sync> FromRequestParts<S> for Since {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let since = parts
            .uri
            .query()
            .unwrap_or_default()
            .split('&')
            .find_map(|pair| pair.strip_prefix("since="));
        since
            .map(str::parse)
            .transpose()
            .map(Self)
            .map_err(|_| ApiError::malformed("`since` must be a match's version"))
    }
}
