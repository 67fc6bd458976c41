//! A table whose fleets are encrypted, each with the key of its seat.
//!
//! `host` stores its matches so, since the host can read the data file. After a restart the table
//! stays sealed until both keys have come back. Meanwhile it can be shown, and a player can resign.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Sealed, StoredTable};
use crate::{
    model::{Action, BySide, Layout, Scene, SeenBoard, ShotResult, Side, View, Viewer},
    script::typed::{read_move, write_move},
    table::{Refused, Table},
};

/// A fleet's text is padded to this length, which would otherwise tell how many crafts face north or south.
const PADDED_LENGTH: usize = 2048;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SealedFleets {
    /// `None` for a side that has placed nothing.
    fleets: BySide<Option<Sealed>>,
    /// The rest is what a spectator knows, and what could not be worked out without the fleets.
    answers: Vec<Answer>,
    wrecks: BySide<String>,
    to_move: Option<u8>,
    shots_left_in_turn: usize,
}

/// The answer to one of the table's shots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Answer {
    by: u8,
    is_hit: bool,
    sunk: Option<String>,
    /// The craft that a hit named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    named: Option<String>,
}

impl SealedFleets {
    /// Takes the fleets out of `stored`, which is the stored form of `table`.
    pub fn take(stored: &mut StoredTable, table: &Table, keys: BySide<Option<&str>>) -> Self {
        let scene = table.scene(Viewer::Spectator);
        let seal = |side| {
            let fleet =
                Some(std::mem::take(&mut stored.fleets[side])).filter(|it| !it.is_empty())?;
            let key = keys[side].expect("a seat has shown its key before it has placed");
            Some(Sealed::new(&format!("{fleet:PADDED_LENGTH$}"), key))
        };
        let answers = scene.shots.iter().map(|(shooter, shot)| Answer {
            by: shooter.number(),
            is_hit: shot.result() != ShotResult::Water,
            sunk: match shot.result() {
                ShotResult::Sunk(kind) => Some(kind.to_string()),
                _ => None,
            },
            named: match shot.result() {
                ShotResult::NamedHit(kind) => Some(kind.to_string()),
                _ => None,
            },
        });
        Self {
            fleets: BySide(Side::BOTH.map(seal)),
            answers: answers.collect(),
            wrecks: BySide::from_fn(|side| write_move(&scene.boards[side].crafts)),
            to_move: scene.to_move.map(Side::number),
            shots_left_in_turn: scene.shots_left_in_turn,
        }
    }

    /// The fleet of `side` as its `put`s, or `None` if it needs a key that is not given.
    pub fn open(&self, side: Side, key: Option<&str>) -> Option<String> {
        match &self.fleets[side] {
            Some(fleet) => Some(fleet.open(key?)?.trim_end().to_owned()),
            None => Some(String::new()),
        }
    }

    /// Turns the `scene` of an empty table into that of `stored`. A seat must give its `key`.
    pub fn show(
        &self,
        stored: &StoredTable,
        key: Option<&str>,
        scene: &mut Scene<'_>,
    ) -> Result<(), Refused> {
        let rules = stored.rules;
        scene.is_ready = stored.ready;
        scene.to_move = self.to_move.and_then(Side::from_number).filter(|_| !scene.has_ended());
        scene.shots_left_in_turn = self.shots_left_in_turn;
        for side in Side::BOTH {
            let is_own = scene.viewer == Viewer::Seat(side);
            let own_fleet = is_own.then(|| self.open(side, key)).flatten();
            let puts = own_fleet.as_ref().unwrap_or(&self.wrecks[side]);
            let mut layout = Layout::new(rules);
            for action in if puts.is_empty() { Vec::new() } else { read_move(puts, rules.fleet())? }
            {
                let Action::Place(craft) = action else { Err("a fleet holds another move")? };
                layout.put(craft).map_err(|error| error.to_string())?;
            }
            let view = View::from_shots(rules, []).map_err(|error| error.to_string())?;
            scene.boards[side] =
                SeenBoard { view: Cow::Owned(view), crafts: layout.crafts().to_vec() };
            if is_own {
                let is_placing = !stored.ready[side] && !scene.has_ended();
                scene.draft = is_placing.then_some(Cow::Owned(layout));
            }
        }
        for (cell, answer) in stored.cells().zip(&self.answers) {
            let shooter = Side::from_number(answer.by).ok_or("a seat is 1 or 2")?;
            let craft = |name| rules.craft(name).map_err(|error| error.to_string());
            let result = match (&answer.sunk, &answer.named) {
                (Some(name), _) => ShotResult::Sunk(craft(name)?),
                (_, Some(name)) => ShotResult::NamedHit(craft(name)?),
                _ if answer.is_hit => ShotResult::Hit,
                _ => ShotResult::Water,
            };
            let view = scene.boards[shooter.opponent()].view.to_mut();
            let shot = view.add_shot(cell?, result).map_err(|error| error.to_string())?;
            scene.shots.to_mut().push((shooter, shot));
        }
        Ok(())
    }
}
