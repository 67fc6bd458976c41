//! An answer whose body is JSON.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use serde::Serialize;

pub(super) struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let body = serde_json::to_vec(&self.0).expect("the protocol's types are plain data");
        ([(header::CONTENT_TYPE, "application/json")], body).into_response()
    }
}
