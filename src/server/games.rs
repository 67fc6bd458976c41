//! What each request does to a game, and how a game looks as JSON.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{
    App,
    error::ApiError,
    request::Fields,
    store::{Receipt, Stored},
};
use crate::{
    arcade::{
        Controls, Export, GameKind, GameOption, GameState, LoggedGame, Options, Refusal, Values,
    },
    model::words::{joined, quoted},
    protocol::games::{GameBody, KindBody, MoveRequest, OptionBody},
    strategy::fresh_seed,
};

pub(super) fn kinds(app: &App) -> Vec<KindBody> {
    let option = |option: &GameOption| {
        let &GameOption { name, help, default, .. } = option;
        let text = OptionBody { name, help, default, ..OptionBody::default() };
        match &option.values {
            Values::Choice(choices) => OptionBody { choices: Some(choices), ..text },
            Values::Number(range) => {
                OptionBody { min: Some(*range.start()), max: Some(*range.end()), ..text }
            }
            Values::Text => text,
        }
    };
    let kind = |kind: &GameKind| KindBody {
        kind: kind.name,
        title: kind.title,
        about: kind.about,
        controls: match kind.controls {
            Controls::Cells => "cells",
            Controls::Steps => "steps",
            Controls::Text => "text",
        },
        options: kind.options.iter().map(option).collect(),
    };
    app.registry.kinds().iter().map(kind).collect()
}

pub(super) fn create(
    app: &App,
    key: Option<String>,
    fields: Map<String, Value>,
) -> Result<GameBody, ApiError> {
    let Some(Value::String(name)) = fields.get("kind") else {
        return Err(ApiError::malformed("`kind` must name a game"));
    };
    let kind = app.registry.find(name).map_err(Refusal::from)?;
    let given = fields.iter().filter(|(name, value)| *name != "kind" && !value.is_null());
    let mut given: BTreeMap<_, _> =
        given.map(|(name, value)| (name.clone(), as_text(value))).collect();
    let seed = given.remove("seed").map_or(Ok(fresh_seed()), |seed| {
        seed.parse().map_err(|_| {
            Refusal::from(format!("the seed {} is not a signed 64-bit whole number", quoted(&seed)))
        })
    })?;
    let options = Options::check(&kind.options, &given, seed)?;

    let game = Game {
        id: format!("{:032x}", rand::random::<u128>()),
        logged: LoggedGame::start(kind, &options)?,
        kind,
        options,
    };
    let stored = Stored {
        kind: kind.name.to_owned(),
        options: game.options.clone(),
        log: game.logged.log().to_vec(),
    };
    let receipt = key.map(|key| Receipt::new(key, fields));
    match app.store.insert(&game.id, &stored, receipt.as_ref())? {
        Some(earlier) => show(app, &earlier),
        None => Ok(game.body()),
    }
}

pub(super) fn show(app: &App, id: &str) -> Result<GameBody, ApiError> {
    Ok(Game::load(app, id)?.body())
}

pub(super) fn play(app: &App, id: &str, fields: Fields) -> Result<GameBody, ApiError> {
    let mut game = Game::load(app, id)?;
    let request: MoveRequest = fields.read()?;
    let moves = game.logged.moves();
    if let Some(after) = request.after.filter(|&after| after != moves) {
        return Err(ApiError::conflict(format!("the game is after move {moves}, not {after}")));
    } else if game.logged.has_ended() {
        return Err(ApiError::conflict("the game has ended"));
    }
    game.logged.play(&request.r#move)?;
    if !app.store.advance(id, moves, game.logged.log(), game.logged.has_ended())? {
        return Err(ApiError::conflict("another request changed the game first"));
    }
    Ok(game.body())
}

/// A file name for the export, and the export.
pub(super) fn export(app: &App, id: &str, name: &str) -> Result<(String, Export), ApiError> {
    let Game { logged, kind, .. } = Game::load(app, id)?;
    if !logged.game().exports().contains(&name) {
        return Err(ApiError::unknown("file for this kind of game"));
    } else if !logged.has_ended() {
        return Err(ApiError::conflict("the game has not ended"));
    }
    let export = logged
        .game()
        .export(name)
        .ok_or_else(|| ApiError::internal("the file could not be made", name))?;
    Ok((format!("{}.{name}", kind.name), export))
}

/// An option's value as its flag would give it.
fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => joined(items.iter().map(as_text), ","),
        other => other.to_string(),
    }
}

struct Game<'a> {
    id: String,
    kind: &'a GameKind,
    options: Options,
    logged: LoggedGame,
}

impl<'a> Game<'a> {
    fn load(app: &'a App, id: &str) -> Result<Self, ApiError> {
        let Stored { kind, options, log } =
            app.store.find(id)?.ok_or_else(|| ApiError::unknown("game"))?;
        let damaged =
            |cause: Refusal| ApiError::internal("the stored game cannot be rebuilt", cause);
        let kind = app.registry.find(&kind).map_err(|unknown| damaged(unknown.into()))?;
        Ok(Self {
            id: id.to_owned(),
            kind,
            logged: LoggedGame::restore(kind, &options, log).map_err(damaged)?,
            options,
        })
    }

    fn body(&self) -> GameBody {
        let game = self.logged.game();
        let details = game.details().and_then(|text| serde_json::from_str(&text).ok());
        let body = GameBody {
            id: self.id.clone(),
            kind: self.kind.name,
            state: match game.state() {
                GameState::InProgress => "in_progress",
                GameState::PlayerWon => "player_won",
                GameState::PlayerLost => "player_lost",
                GameState::Draw => "draw",
            },
            moves: self.logged.moves(),
            board: game.board(),
            status: self.logged.status(),
            options: self.options.values.clone(),
            exports: game.exports().iter().map(|&name| name.to_owned()).collect(),
            seed: self.logged.has_ended().then(|| self.options.seed().to_string()),
            details: Map::new(),
        };
        body.with_details(details.unwrap_or_default())
    }
}
