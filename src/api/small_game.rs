//! A small game, rebuilt from its stored moves for one request.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Failure,
    games::{GameBody, MoveRequest},
};
use crate::arcade::{Export, GameKind, LoggedGame, Move, Options, Refusal, Registry};

/// All that a small game is rebuilt from.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGame {
    pub options: BTreeMap<String, String>,
    pub seed: i64,
    pub log: Vec<Move>,
}

pub(crate) struct SmallGame<'a> {
    pub kind: &'a GameKind,
    options: Options,
    logged: LoggedGame,
}

impl<'a> SmallGame<'a> {
    pub fn start(kind: &'a GameKind, options: Options) -> Result<Self, Refusal> {
        Ok(Self { kind, logged: LoggedGame::start(kind, &options)?, options })
    }

    /// `json` is that of a [`StoredGame`].
    pub fn restore(registry: &'a Registry, kind: &str, json: &str) -> Result<Self, Refusal> {
        let kind = registry.find(kind).ok_or("its kind is unknown")?;
        let StoredGame { options: values, seed, log } =
            serde_json::from_str(json).map_err(|error| error.to_string())?;
        let options = Options { values, seed };
        Ok(Self { kind, logged: LoggedGame::restore(kind, &options, log)?, options })
    }

    pub fn stored(&self) -> StoredGame {
        let Options { values: options, seed } = self.options.clone();
        StoredGame { options, seed, log: self.logged.log().to_vec() }
    }

    /// How many moves the person has made.
    pub fn moves(&self) -> usize {
        self.logged.moves()
    }

    pub fn body(&self, id: &str) -> GameBody {
        GameBody::of_small_game(id, self.kind, &self.options, &self.logged)
    }

    pub fn play(&mut self, request: &MoveRequest) -> Result<(), Failure> {
        request.check_follows(self.moves())?;
        if self.logged.has_ended() {
            return Err(Failure::conflict("the game has ended"));
        }
        Ok(self.logged.play(&request.r#move)?)
    }

    pub fn file(&self, name: &str) -> Result<Export, Failure> {
        if !self.logged.game().exports().contains(&name) {
            return Err(Failure::unknown("file for this kind of game"));
        } else if !self.logged.has_ended() {
            return Err(Failure::conflict("the game has not ended"));
        }
        self.logged.game().export(name).ok_or_else(Failure::not_made)
    }
}
