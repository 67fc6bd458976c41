//! The record, the GIF and the review of a match that has ended.

use std::sync::Arc;

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

use super::{
    App,
    error::{Answer, ApiError},
    work::File,
};
use crate::{
    api::{battleship, review::ReviewBody},
    arcade::Export,
    matches::Match,
    model::Battle,
    review::{NoReview, Review},
};

pub(super) async fn of_match(app: &Arc<App>, played: Arc<Match>, name: String) -> Answer {
    let is_review = name == "review";
    if !is_review && !battleship::EXPORTS.contains(&&*name) {
        return Err(ApiError::unknown("file for a match"));
    } else if !played.has_ended() {
        return Err(ApiError::conflict("the match has not ended"));
    } else if let Some(missing) = played.missing_seat() {
        return Err(ApiError::sealed(missing));
    }
    let path = format!("{}/{name}", played.id);
    if is_review {
        let make = move |app: &App| review(app, played.table.battle());
        return Ok(app.make_file(&app.queues.reviews, path, make).await?.into_response());
    }
    let file_name = format!("{}.{name}", battleship::KIND);
    let make = move |_: &App| {
        battleship::export(played.table.battle(), &name).ok_or_else(|| not_made(&name))
    };
    Ok(download(&file_name, app.make_file(&app.queues.downloads, path, make).await?))
}

pub(super) fn download(file_name: &str, file: File) -> Response {
    let attachment = format!("attachment; filename=\"{file_name}\"");
    ([(header::CONTENT_DISPOSITION, attachment)], file).into_response()
}

pub(super) fn not_made(name: &str) -> ApiError {
    ApiError::internal("the file could not be made", name)
}

fn review(app: &App, battle: &Battle) -> Result<Export, ApiError> {
    let go_on = |_, _| !*app.is_stopping.borrow();
    let review = Review::on_two_threads(battle, &go_on).map_err(|cause| match cause {
        NoReview::Unfinished | NoReview::NoWinner => ApiError::conflict(cause.to_string()),
        NoReview::CalledOff => {
            ApiError(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping".to_owned())
        }
    })?;
    let body = serde_json::to_vec(&ReviewBody::from(&review).with_maps(&review))?;
    Ok(Export::new("application/json", body))
}
