//! A small game, rebuilt from its stored moves for one request.

use axum::{
    Json,
    response::{IntoResponse, Response},
};

use super::{
    App,
    error::{Answer, ApiError},
    files,
    store::{Inserted, StoredGame},
};
use crate::{
    api::games::{GameBody, MoveRequest},
    arcade::{GameKind, LoggedGame, Options, Refusal},
    matches::{Receipt, new_secret},
};

pub(super) struct SmallGame<'a> {
    id: String,
    kind: &'a GameKind,
    options: Options,
    logged: LoggedGame,
}

impl<'a> SmallGame<'a> {
    /// Stores a new game, and returns its id. For a repeated request, it returns the earlier id instead.
    pub fn create(
        app: &App,
        kind: &GameKind,
        options: Options,
        receipt: Option<&Receipt>,
    ) -> Result<String, ApiError> {
        let log = LoggedGame::start(kind, &options)?.log().to_vec();
        let (id, stored) = (new_secret(), StoredGame { kind: kind.name.to_owned(), options, log });
        Ok(match app.store.insert_game(&id, &stored, receipt)? {
            Inserted::Before(earlier) => earlier,
            Inserted::Now { evicted } => {
                evicted.iter().for_each(|id| app.rooms.close(id));
                id
            }
        })
    }

    pub fn load(app: &'a App, id: &str) -> Result<Option<Self>, ApiError> {
        let Some(StoredGame { kind, options, log }) = app.store.find_game(id)? else {
            return Ok(None);
        };
        let damaged =
            |cause: Refusal| ApiError::internal("the stored game cannot be rebuilt", cause);
        let kind = app.registry.find(&kind).ok_or_else(|| damaged("its kind is unknown".into()))?;
        let logged = LoggedGame::restore(kind, &options, log).map_err(damaged)?;
        Ok(Some(Self { id: id.to_owned(), kind, options, logged }))
    }

    pub fn body(&self) -> Response {
        Json(GameBody::of_small_game(&self.id, self.kind, &self.options, &self.logged))
            .into_response()
    }

    pub fn play(mut self, app: &App, request: &MoveRequest) -> Answer {
        let moves = self.logged.moves();
        if let Some(after) = request.after.filter(|&after| after != moves) {
            return Err(ApiError::conflict(format!("the game is after move {moves}, not {after}")));
        } else if self.logged.has_ended() {
            return Err(ApiError::conflict("the game has ended"));
        }
        self.logged.play(&request.r#move)?;
        if !app.store.advance_game(&self.id, moves, self.logged.log(), self.logged.has_ended())? {
            return Err(ApiError::conflict("another request changed the game first"));
        }
        Ok(self.body())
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
