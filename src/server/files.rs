//! The record, the GIF and the review of a match that has ended.

use std::sync::Arc;

use axum::{
    http::header,
    response::{IntoResponse, Response},
};

use super::{
    App,
    error::{Answer, ApiError},
    work::File,
};
use crate::{
    api::battleship::{self, REVIEW},
    matches::Match,
    review::Review,
};

pub(super) async fn of_match(app: &Arc<App>, played: Arc<Match>, name: String) -> Answer {
    battleship::check_file(&played, &name)?;
    if let Some(missing) = played.missing_seat() {
        return Err(ApiError::sealed(missing));
    }
    let path = format!("{}/{name}", played.id);
    let file_name = (name != REVIEW).then(|| format!("{}.{name}", battleship::KIND));
    let make = move |app: &App| {
        let go_on = |_, _| !*app.is_stopping.borrow();
        Ok(battleship::file(played.table.battle(), &name, |battle| {
            Review::on_two_threads(battle, &go_on)
        })?)
    };
    Ok(match file_name {
        Some(file_name) => {
            download(&file_name, app.make_file(&app.queues.downloads, path, make).await?)
        }
        None => app.make_file(&app.queues.reviews, path, make).await?.into_response(),
    })
}

pub(super) fn download(file_name: &str, file: File) -> Response {
    let attachment = format!("attachment; filename=\"{file_name}\"");
    ([(header::CONTENT_DISPOSITION, attachment)], file).into_response()
}
