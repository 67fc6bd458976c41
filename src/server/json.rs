//! JSON in requests and answers.

use std::collections::BTreeMap;

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::model::words::joined;

/// An answer's body.
pub(super) struct Encoded(Vec<u8>);

impl Encoded {
    pub fn of(body: &impl Serialize) -> Self {
        Self(serde_json::to_vec(body).expect("the protocol's types are plain data"))
    }
}

impl IntoResponse for Encoded {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

pub(super) fn read<T: DeserializeOwned>(fields: Map<String, Value>) -> serde_json::Result<T> {
    serde_json::from_value(fields.into())
}

/// The options that are not null, as their flags would give them.
pub(super) fn option_texts(fields: &Map<String, Value>) -> BTreeMap<String, String> {
    let given = fields.iter().filter(|(_, value)| !value.is_null());
    given.map(|(name, value)| (name.clone(), option_text(value))).collect()
}

pub(super) fn option_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => joined(items.iter().map(option_text), ","),
        other => other.to_string(),
    }
}
