//! The review of a match of Battleship that has ended.

use std::time::Duration;

use axum::http::StatusCode;

use super::{App, error::ApiError};
use crate::{
    api::review::ReviewBody,
    arcade::Export,
    model::Battle,
    review::{NoReview, Review},
};

/// Others are waiting, so after this long the remaining odds are only estimated.
const PATIENCE: Duration = Duration::from_secs(6);

pub(super) fn make(app: &App, battle: &Battle) -> Result<Export, ApiError> {
    let review = Review::of(battle, PATIENCE, &|_, _| !*app.is_stopping.borrow());
    let review = review.map_err(|cause| match cause {
        NoReview::Unfinished => ApiError::conflict(cause.to_string()),
        NoReview::CalledOff => {
            ApiError(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping".to_owned())
        }
    })?;
    let body = serde_json::to_vec(&ReviewBody::from(&review).with_maps(&review))?;
    Ok(Export::new("application/json", body))
}
