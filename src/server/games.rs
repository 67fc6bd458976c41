//! What each request does to a game, and how a game looks as JSON.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{App, error::ApiError, store::Stored};
use crate::{
    arcade::{
        Controls, Export, GameKind, GameOption, GameState, Options, Refusal, Sitting, Values,
    },
    model::words::{joined, quoted},
    player::fresh_seed,
};

pub(super) fn kinds(app: &App) -> Value {
    let option = |option: &GameOption| {
        let mut described =
            json!({"name": option.name, "help": option.help, "default": option.default});
        match &option.values {
            Values::Choice(choices) => described["choices"] = json!(choices),
            Values::Number(range) => {
                (described["min"], described["max"]) = (json!(range.start()), json!(range.end()))
            }
            Values::Text => {}
        }
        described
    };
    let kind = |kind: &GameKind| {
        let controls = match kind.controls {
            Controls::Cells => "cells",
            Controls::Steps => "steps",
            Controls::Text => "text",
        };
        let options: Vec<_> = kind.options.iter().map(option).collect();
        json!({"kind": kind.name, "title": kind.title, "about": kind.about, "controls": controls, "options": options})
    };
    app.registry.kinds().iter().map(kind).collect()
}

pub(super) fn create(app: &App, fields: Map<String, Value>) -> Result<Value, ApiError> {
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
        sitting: Sitting::start(kind, &options)?,
        kind,
        options,
    };
    app.store.insert(
        &game.id,
        &Stored {
            kind: kind.name.to_owned(),
            options: game.options.clone(),
            log: game.sitting.log().to_vec(),
        },
    )?;
    Ok(game.as_json())
}

pub(super) fn show(app: &App, id: &str) -> Result<Value, ApiError> {
    Ok(Game::load(app, id)?.as_json())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveRequest {
    r#move: String,
    after: Option<usize>,
}

pub(super) fn play(app: &App, id: &str, fields: Map<String, Value>) -> Result<Value, ApiError> {
    let mut game = Game::load(app, id)?;
    let request: MoveRequest = serde_json::from_value(fields.into())
        .map_err(|error| ApiError::malformed(error.to_string()))?;
    let moves = game.sitting.moves();
    if let Some(after) = request.after.filter(|&after| after != moves) {
        return Err(ApiError::conflict(format!("the game is after move {moves}, not {after}")));
    } else if game.sitting.has_ended() {
        return Err(ApiError::conflict("the game has ended"));
    }
    game.sitting.play(&request.r#move)?;
    if !app.store.advance(id, moves, game.sitting.log(), game.sitting.has_ended())? {
        return Err(ApiError::conflict("another request changed the game first"));
    }
    Ok(game.as_json())
}

/// A file name for the export, and the export.
pub(super) fn export(app: &App, id: &str, name: &str) -> Result<(String, Export), ApiError> {
    let Game { sitting, kind, .. } = Game::load(app, id)?;
    if !sitting.game().exports().contains(&name) {
        return Err(ApiError::unknown("file for this kind of game"));
    } else if !sitting.has_ended() {
        return Err(ApiError::conflict("the game has not ended"));
    }
    let export = sitting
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
    sitting: Sitting,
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
            sitting: Sitting::restore(kind, &options, log).map_err(damaged)?,
            options,
        })
    }

    fn as_json(&self) -> Value {
        let game = self.sitting.game();
        let state = match game.state() {
            GameState::InProgress => "in_progress",
            GameState::PlayerWon => "player_won",
            GameState::PlayerLost => "player_lost",
            GameState::Draw => "draw",
        };
        let mut all = json!({
            "id": self.id,
            "kind": self.kind.name,
            "state": state,
            "moves": self.sitting.moves(),
            "board": game.board(),
            "status": self.sitting.status(),
            "options": self.options.values,
            "exports": game.exports(),
        });
        let details: Option<Map<_, _>> =
            game.details().and_then(|text| serde_json::from_str(&text).ok());
        let seed = self
            .sitting
            .has_ended()
            .then(|| ("seed".to_owned(), self.options.seed().to_string().into()));
        for (name, value) in seed.into_iter().chain(details.into_iter().flatten()) {
            if all.get(&name).is_none() {
                all[name] = value;
            }
        }
        all
    }
}
