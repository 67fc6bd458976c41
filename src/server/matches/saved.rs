//! A match as the data file holds it: its terms, and the moves that lead to its position.

use serde::{Deserialize, Serialize};

use super::state::{Match, Terms, empty_table};
use crate::{
    api::matches::Reason,
    model::{BySide, RuleOptions, Side, Viewer, words::joined},
    script::typed::write_move,
    server::store::MatchRow,
};

type Damage = Box<dyn std::error::Error + Send + Sync>;

/// A fleet is kept as it stands, so no amount of placing and undoing makes a match grow.
#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    terms: Terms,
    /// Each fleet's `put`s.
    fleets: BySide<String>,
    ready: BySide<bool>,
    /// The cells shot, in order, such as `B4 C7`.
    shots: String,
    winner: Option<u8>,
    reason: Option<Reason>,
}

impl Match {
    pub fn to_row(&self) -> MatchRow {
        let scenes = BySide::from_fn(|side| self.table.scene(Viewer::Seat(side)));
        let saved = Saved {
            terms: self.terms.clone(),
            fleets: BySide::from_fn(|side| write_move(&scenes[side].waters[side].crafts)),
            ready: scenes[Side::One].is_ready,
            shots: joined(
                self.table.battle().shots().iter().map(|(_, shot)| shot.coord().label()),
                " ",
            ),
            winner: self.winner().map(Side::number),
            reason: self.reason(),
        };
        let state = serde_json::to_string(&saved).expect("it is plain data");
        MatchRow { id: self.id.clone(), is_spare: self.is_spare(), state }
    }

    pub fn from_row(id: &str, state: &str) -> Result<Self, Damage> {
        let Saved { terms, fleets, ready, shots, winner, reason } = serde_json::from_str(state)?;
        let rules =
            RuleOptions::read(|name| terms.options.get(name).map(String::as_str))?.rules()?;
        let mut table = empty_table(rules, &terms.seats);
        for side in Side::BOTH.into_iter().filter(|&side| !fleets[side].is_empty()) {
            table.play(side, &fleets[side])?;
            if ready[side] {
                table.play(side, "endput")?;
            }
        }
        for cell in shots.split_whitespace() {
            table.fire(table.battle().to_move().ok_or("a shot follows the end")?, cell.parse()?)?;
        }
        match (reason, winner.and_then(Side::from_number)) {
            (Some(reason), Some(winner)) => table.forfeit(winner.opponent(), reason.forfeit()),
            (Some(_), None) => table.halt(),
            (None, _) => {}
        }
        Ok(Self { id: id.to_owned(), terms, table })
    }
}
