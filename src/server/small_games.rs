//! A small game, rebuilt from its stored moves for one request.

use axum::{
    Json,
    response::{IntoResponse, Response},
};

use super::{
    App,
    error::{Answer, ApiError},
    files,
    store::{Row, StoredGame},
};
use crate::{
    api::games::{GameBody, MoveRequest},
    arcade::{GameKind, LoggedGame, Options, Refusal},
    matches::fingerprint,
};

pub(super) struct SmallGame<'a> {
    id: String,
    kind: &'a GameKind,
    options: Options,
    logged: LoggedGame,
}

impl<'a> SmallGame<'a> {
    pub fn start(id: &str, kind: &'a GameKind, options: Options) -> Result<Self, ApiError> {
        Ok(Self { id: id.to_owned(), kind, logged: LoggedGame::start(kind, &options)?, options })
    }

    /// Rebuilds a game from the `kind` and the `json` of its row.
    pub fn restore(app: &'a App, id: &str, kind: &str, json: &str) -> Result<Self, ApiError> {
        let restore = || -> Result<Self, Refusal> {
            let kind = app.registry.find(kind).ok_or("its kind is unknown")?;
            let StoredGame { options: values, seed, log } =
                serde_json::from_str(json).map_err(|error| error.to_string())?;
            let options = Options { values, seed };
            let logged = LoggedGame::restore(kind, &options, log)?;
            Ok(Self { id: id.to_owned(), kind, options, logged })
        };
        restore().map_err(|cause| ApiError::internal("the stored game cannot be rebuilt", cause))
    }

    pub fn row(&self) -> Row {
        let Options { values: options, seed } = self.options.clone();
        let stored = StoredGame { options, seed, log: self.logged.log().to_vec() };
        Row::of_small_game(fingerprint(&self.id), self.kind.name, self.logged.moves(), &stored)
    }

    pub fn body(&self) -> Response {
        Json(GameBody::of_small_game(&self.id, self.kind, &self.options, &self.logged))
            .into_response()
    }

    pub fn play(&mut self, request: &MoveRequest) -> Result<(), ApiError> {
        let moves = self.logged.moves();
        if let Some(after) = request.after.filter(|&after| after != moves) {
            return Err(ApiError::conflict(format!("the game is after move {moves}, not {after}")));
        } else if self.logged.has_ended() {
            return Err(ApiError::conflict("the game has ended"));
        }
        Ok(self.logged.play(&request.r#move).map(drop)?)
    }

    pub fn export(&self, name: &str) -> Answer {
        if !self.logged.game().exports().contains(&name) {
            return Err(ApiError::unknown("file for this kind of game"));
        } else if !self.logged.has_ended() {
            return Err(ApiError::conflict("the game has not ended"));
        }
        let file = self.logged.game().export(name).ok_or_else(|| files::not_made(name))?;
        Ok(files::download(&format!("{}.{name}", self.kind.name), file.into()))
    }
}
