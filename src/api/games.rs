//! Games against the computer: `/api/kinds` and `/api/games`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct NewGameRequest {
    pub kind: String,
    /// The id of an ended game of this kind, which a computer that learns then recalls. Any other is ignored.
    pub rematch_of: Option<String>,
    /// Any of `seed` and that kind's options.
    #[serde(flatten)]
    pub options: Map<String, Value>,
}

/// A game against the computer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct GameBody {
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
    pub details: Map<String, Value>,
}

impl GameBody {
    /// Adds the fields of `details` whose names are still free.
    pub fn with_details(self, mut details: Map<String, Value>) -> Self {
        let own = serde_json::to_value(&self).unwrap_or_default();
        details.retain(|name, _| own.get(name).is_none());
        Self { details, ..self }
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

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ErrorBody {
    /// Why the request failed, in words for a person.
    pub error: String,
}
