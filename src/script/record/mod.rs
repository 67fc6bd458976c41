//! A whole match as one text file. `docs/formats.md` gives the format.

mod fields;
mod notes;
mod read;
mod write;

use serde::{Deserialize, Serialize};

pub(crate) use fields::rules as read_rules_line;
pub(crate) use notes::Note;
pub use read::Record;
pub(crate) use write::{RecordWriter, rules_line};

use super::Limits;
use crate::model::{Answers, Battle, Outcome, Rules};

const VERSION: u32 = 2;

/// The oldest version that can hold a match under `rules`. A record is written in that version, so
/// that as many programs as possible can read it.
fn version_for(rules: &Rules) -> u32 {
    let is_version_1 = rules.width() == rules.height()
        && rules.answers() == Answers::Sunk
        && !rules.turns().has_shot_per_craft()
        && rules.fleet().iter().all(|kind| kind.has_box());
    if is_version_1 { 1 } else { 2 }
}

/// These limits allow the longest battle that two scripts can play, and any player's name.
pub(crate) const LIMITS: Limits = Limits { file_mib: 256, line_kib: 2048 };

/// The JSON on a `player` line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerFields {
    name: String,
    kind: String,
    spec: String,
}

/// Returns the `end` line, without a forfeit's reason. Returns `None` if the battle has neither
/// ended nor halted.
fn ending(battle: &Battle) -> Option<String> {
    let shots = battle.shots().len();
    let Some(outcome) = battle.outcome() else {
        return battle.halted_by().map(|_| format!("end unfinished shots={shots}"));
    };
    let how = if matches!(outcome, Outcome::Won(_)) { "won" } else { "forfeit" };
    Some(format!("end {how} winner={} shots={shots}", outcome.winner().number()))
}

#[cfg(test)]
mod tests;
