//! A table as it is stored: the moves that lead to its position.

use serde::{Deserialize, Serialize};

use crate::{
    model::{
        Battle, BySide, Coord, Forfeit, ForfeitReason, Outcome, Rules, Side, Viewer, words::joined,
    },
    script::typed::write_move,
    table::{Refused, Table},
};

/// A fleet is kept as it stands, so no amount of placing and undoing makes this grow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredTable {
    pub rules: Rules,
    /// Each fleet's `put`s.
    pub(super) fleets: BySide<String>,
    pub(super) ready: BySide<bool>,
    /// The cells that were shot, in order, such as `B4 C7`.
    shots: String,
    winner: Option<u8>,
    reason: Option<Reason>,
}

impl StoredTable {
    pub fn of(table: &Table) -> Self {
        let battle = table.battle();
        let scenes = BySide::from_fn(|side| table.scene(Viewer::Seat(side)));
        Self {
            rules: *battle.rules(),
            fleets: BySide::from_fn(|side| write_move(&scenes[side].boards[side].crafts)),
            ready: scenes[Side::One].is_ready,
            shots: joined(battle.shots().iter().map(|(_, shot)| shot.coord().label()), " "),
            winner: battle.outcome().map(|outcome| outcome.winner().number()),
            reason: Reason::of(battle),
        }
    }

    pub fn shot_count(&self) -> usize {
        self.shots.split_whitespace().count()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Result<Coord, String>> {
        let parse = |label: &str| label.parse::<Coord>().map_err(|error| error.to_string());
        self.shots.split_whitespace().map(parse)
    }

    /// Plays the stored moves on `table`, which must be empty.
    pub fn replay(&self, table: &mut Table) -> Result<(), Refused> {
        for side in Side::BOTH.into_iter().filter(|&side| !self.fleets[side].is_empty()) {
            table.play(side, &self.fleets[side])?;
            if self.ready[side] {
                table.take_draft(side)?;
            }
        }
        for cell in self.cells() {
            let shooter = table.battle().to_move().ok_or("a shot follows the end")?;
            table.fire(shooter, cell?)?;
        }
        self.replay_ending(table);
        Ok(())
    }

    /// Takes over the winner and the reason from `table`.
    pub(super) fn end_like(&mut self, table: &Table) {
        let Self { winner, reason, .. } = Self::of(table);
        (self.winner, self.reason) = (winner, reason);
    }

    /// Applies a resignation or a time-out, if the match ended so.
    pub(super) fn replay_ending(&self, table: &mut Table) {
        match (self.reason, self.winner.and_then(Side::from_number)) {
            (Some(reason), Some(winner)) => table.forfeit(winner.opponent(), reason.forfeit()),
            (Some(_), None) => table.halt(),
            (None, _) => {}
        }
    }
}

/// Why a match ended with no fleet sunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    Resigned,
    Timeout,
}

impl Reason {
    pub fn of(battle: &Battle) -> Option<Self> {
        match battle.outcome() {
            Some(Outcome::Won(_)) => None,
            Some(Outcome::Forfeited(_, forfeit)) if forfeit.reason() == ForfeitReason::Resigned => {
                Some(Self::Resigned)
            }
            Some(_) => Some(Self::Timeout),
            None => battle.halted_by().map(|_| Self::Timeout),
        }
    }

    pub fn forfeit(self) -> Forfeit {
        match self {
            Self::Resigned => Forfeit::resignation(),
            Self::Timeout => Forfeit::new(ForfeitReason::Timeout, "ran out of time"),
        }
    }
}
