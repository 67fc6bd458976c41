//! Reading a request's body and headers.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{App, error::ApiError};
use crate::matches::Repeatable;

pub(super) const MAX_BODY_BYTES: usize = 16 << 10;
/// Whoever repeats an `Idempotency-Key` is given the first answer's secrets. A shorter one could be guessed.
const MIN_KEY_LENGTH: usize = 32;

/// A body that is one JSON object. Unlike axum's `Json` it takes any content type, since `curl -d` sends another.
pub(super) struct Fields(Map<String, Value>);

impl FromRequest<Arc<App>> for Fields {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, ApiError> {
        let too_large =
            || ApiError(StatusCode::PAYLOAD_TOO_LARGE, "the body is over 16 KiB".into());
        if hyper::body::Body::size_hint(request.body()).lower() > MAX_BODY_BYTES as u64 {
            return Err(too_large());
        }
        let bytes = match tokio::time::timeout(app.timeout, Bytes::from_request(request, app)).await
        {
            Ok(Ok(bytes)) => bytes,
            Ok(Err(refusal)) if refusal.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(too_large())?
            }
            Ok(Err(_)) => Err(ApiError::malformed("the body broke off"))?,
            Err(_) => {
                Err(ApiError(StatusCode::REQUEST_TIMEOUT, "the body came too slowly".into()))?
            }
        };
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(json).map(Self).map_err(|error| {
            ApiError::malformed(format!("the body must be a JSON object: {error}"))
        })
    }
}

impl Fields {
    pub fn read<T: DeserializeOwned>(self) -> serde_json::Result<T> {
        serde_json::from_value(self.0.into())
    }

    /// What a repeat of this request can be recognised by, if it has an `Idempotency-Key`.
    pub fn repeatable(&self, headers: &HeaderMap) -> Result<Option<Repeatable>, ApiError> {
        let Some(key) = headers.get("idempotency-key") else { return Ok(None) };
        let key = key.to_str().ok().filter(|key| key.len() >= MIN_KEY_LENGTH).ok_or_else(|| {
            ApiError::malformed(format!(
                "an Idempotency-Key needs at least {MIN_KEY_LENGTH} ASCII characters, such as a random UUID"
            ))
        })?;
        let mut fields = self.0.clone();
        fields.sort_keys();
        Ok(Some(Repeatable { key: key.to_owned(), body: Value::Object(fields).to_string() }))
    }
}

/// A seat's key. Any other kind of authorization is meant for a proxy.
pub(super) fn bearer_key(headers: &HeaderMap) -> Option<String> {
    let header = String::from_utf8_lossy(headers.get(header::AUTHORIZATION)?.as_bytes());
    let (scheme, key) = header.split_once(' ').unwrap_or((&header, ""));
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim().to_owned())
}

/// A 201 whose `Location` is `/api/{path}`, under the sub-path at which a proxy serves us.
pub(super) fn created(headers: &HeaderMap, path: &str, body: Response) -> Response {
    let given = headers.get("x-forwarded-prefix").and_then(|prefix| prefix.to_str().ok());
    // Joining its steps again gives a path on this host, whatever was sent.
    let steps = given.unwrap_or_default().split(['/', '\\', '\t']).filter(|step| !step.is_empty());
    let prefix: String = steps.flat_map(|step| ["/", step]).collect();
    (StatusCode::CREATED, [(header::LOCATION, format!("{prefix}/api/{path}"))], body)
        .into_response()
}
