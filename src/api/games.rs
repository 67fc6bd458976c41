//! Games against the computer: `/api/kinds` and `/api/games`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Failure, options};
use crate::{
    arcade::{Controls, GameKind, GameOption, GameState, LoggedGame, Options, Refusal, Values},
    model::Rules,
};

/// A kind of game that the server offers.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct KindBody {
    pub kind: &'static str,
    pub title: &'static str,
    /// How to win.
    pub about: &'static str,
    /// How a move is given: `cells`, `steps` or `text`.
    pub controls: &'static str,
    pub options: Vec<OptionBody>,
}

/// An option is one of `choices`, a number from `min` to `max`, or else any text.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct OptionBody {
    pub name: &'static str,
    pub help: &'static str,
    pub default: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choices: Option<&'static [&'static str]>,
    /// For the option `rules`, what a menu shows of each of the `choices`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rule_sets: Vec<RuleSetBody>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct RuleSetBody {
    pub name: &'static str,
    pub title: &'static str,
    /// One line that tells a player what it is.
    pub about: &'static str,
    pub rules: Rules,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct NewGameRequest {
    pub kind: String,
    /// The id of a game of Battleship that has ended. A computer that learns recalls it. Any other id is ignored.
    pub rematch_of: Option<String>,
    /// Any of `seed` and that kind's options.
    #[serde(flatten)]
    pub options: Map<String, Value>,
}

/// A game against the computer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "GameBody"))]
pub(crate) struct GameBody<Details = Map<String, Value>> {
    /// Whoever has it can play the game.
    pub id: String,
    pub kind: &'static str,
    /// `in_progress`, `player_won`, `player_lost` or `draw`.
    pub state: &'static str,
    /// The person's moves that were accepted.
    pub moves: usize,
    pub board: Vec<String>,
    /// A line to show.
    pub status: String,
    pub options: BTreeMap<String, String>,
    /// The files that the game offers once it has ended.
    pub exports: Vec<String>,
    /// Only once the game has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// What this kind of game adds.
    #[serde(flatten)]
    pub details: Details,
}

impl KindBody {
    pub fn new(
        kind: &'static str,
        title: &'static str,
        about: &'static str,
        controls: Controls,
        options: &[GameOption],
    ) -> Self {
        let controls = match controls {
            Controls::Cells => "cells",
            Controls::Steps => "steps",
            Controls::Text => "text",
        };
        Self { kind, title, about, controls, options: options.iter().map(OptionBody::of).collect() }
    }

    pub fn of(kind: &GameKind) -> Self {
        Self::new(kind.name, kind.title, kind.about, kind.controls, &kind.options)
    }
}

impl OptionBody {
    fn of(option: &GameOption) -> Self {
        let &GameOption { name, help, default, .. } = option;
        let text = Self { name, help, default, ..Self::default() };
        match &option.values {
            Values::Choice(choices) => Self { choices: Some(choices), ..text },
            Values::Number(range) => {
                Self { min: Some(*range.start()), max: Some(*range.end()), ..text }
            }
            Values::Text => text,
        }
    }
}

impl NewGameRequest {
    pub fn options_for(&self, kind: &GameKind) -> Result<Options, Refusal> {
        options::with_seed(&kind.options, &self.options)
    }
}

impl GameBody {
    pub fn of_small_game(
        id: &str,
        kind: &GameKind,
        options: &Options,
        logged: &LoggedGame,
    ) -> Self {
        let game = logged.game();
        let body = Self {
            id: id.to_owned(),
            kind: kind.name,
            state: state_word(game.state()),
            moves: logged.moves(),
            board: game.board(),
            status: logged.status(),
            options: options.values.clone(),
            exports: game.exports().iter().map(|&name| name.to_owned()).collect(),
            seed: logged.has_ended().then(|| options.seed().to_string()),
            details: Map::new(),
        };
        let details = game.details().and_then(|text| serde_json::from_str(&text).ok());
        let mut details: Map<String, Value> = details.unwrap_or_default();
        // A game's own details never replace one of the fields above.
        let taken = serde_json::to_value(&body).unwrap_or_default();
        details.retain(|name, _| taken.get(name).is_none());
        Self { details, ..body }
    }
}

pub(super) fn state_word(state: GameState) -> &'static str {
    match state {
        GameState::InProgress => "in_progress",
        GameState::PlayerWon => "player_won",
        GameState::PlayerLost => "player_lost",
        GameState::Draw => "draw",
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveRequest {
    pub r#move: String,
    /// If given, it must equal `moves`, so that a retry never moves twice.
    pub after: Option<usize>,
}

impl MoveRequest {
    /// Refuses a move that was meant for another position. `moves` counts the person's moves so far.
    pub fn check_follows(&self, moves: usize) -> Result<(), Failure> {
        match self.after.filter(|&after| after != moves) {
            Some(after) => {
                Err(Failure::conflict(format!("this seat is after move {moves}, not {after}")))
            }
            None => Ok(()),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ErrorBody {
    /// Why the request failed, in words for a person.
    pub error: String,
}
