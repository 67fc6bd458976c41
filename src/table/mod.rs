//! A match played from two seats: each drafts a fleet, then shoots or resigns.
//!
//! Every move of every front end goes through a [`Table`], which applies it, or refuses it and
//! changes nothing.

mod draft;
mod limits;
mod refusal;

use std::borrow::Cow;

pub(crate) use draft::Draft;
pub(crate) use limits::{cells_of, check_craft, check_shot, check_shots};
pub use refusal::Refused;

use crate::model::{
    Action, Battle, BySide, Contestant, Coord, FireError, FleetError, Forfeit, Layout, Scene, Side,
    Viewer,
};
use crate::script::typed;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fleet {
    Drafting(Draft),
    /// The fleet is finished, but the battle takes player 1's first.
    Ready(Layout),
    InBattle,
}

/// A match that takes its moves from a front end. Both sides may place their fleets at once.
///
/// ```
/// use battleship::{Battle, Contestant, Rules, Side, Table, Viewer};
///
/// let [ana, ben] = ["Ana", "Ben"].map(Contestant::person);
/// let mut table = Table::new(Battle::new(Rules::classic(), ana, ben), [1, 2]);
/// for side in Side::BOTH {
///     table.play(side, "auto")?;
///     table.play(side, "endput")?;
/// }
/// table.play(Side::One, "B4")?;
/// assert_eq!(table.play(Side::One, "C4").unwrap_err().to_string(), "it is not your turn");
///
/// // A scene has Ana's fleet, and none of Ben's.
/// let scene = table.scene(Viewer::Seat(Side::One));
/// assert_eq!(Side::BOTH.map(|side| scene.boards[side].crafts.len()), [5, 0]);
/// # Ok::<(), battleship::Refused>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    battle: Battle,
    fleets: BySide<Fleet>,
}

impl Table {
    /// A table that continues `battle`. The seeds are for each side's [`Action::Auto`].
    pub fn new(mut battle: Battle, seeds: [i64; 2]) -> Self {
        battle.reopen();
        let fleets = BySide::from_fn(|side| match battle.layout(side).crafts() {
            [] => Fleet::Drafting(Draft::new(*battle.rules(), seeds[side as usize])),
            _ => Fleet::InBattle,
        });
        Self { battle, fleets }
    }

    /// The whole match with its secrets. It is for records and referees, and never for drawing.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// All that `viewer` may see. Draw from this, so that no secret can leak.
    pub fn scene(&self, viewer: Viewer) -> Scene<'_> {
        let mut scene = Scene::new(&self.battle, viewer);
        scene.is_ready = BySide::from_fn(|side| !matches!(self.fleets[side], Fleet::Drafting(_)));
        if let Viewer::Seat(side) = viewer {
            match &self.fleets[side] {
                Fleet::Drafting(draft) => {
                    scene.boards[side].crafts = draft.layout().crafts().to_vec();
                    scene.draft = self.awaits(side).then_some(Cow::Borrowed(draft.layout()));
                }
                Fleet::Ready(layout) => scene.boards[side].crafts = layout.crafts().to_vec(),
                Fleet::InBattle => {}
            }
        }
        scene
    }

    /// Whether a fleet or a shot is due from `side`. Both fleets are due at once.
    pub fn awaits(&self, side: Side) -> bool {
        let is_due = match self.fleets[side] {
            Fleet::Drafting(_) => self.battle.outcome().is_none(),
            _ => self.battle.to_move() == Some(side) && self.battle.has_started(),
        };
        is_due && self.battle.halted_by().is_none()
    }

    /// Plays a person's move as they typed it. Returns text that replays the move exactly.
    pub fn play(&mut self, side: Side, text: &str) -> Result<String, Refused> {
        let actions = typed::read_move(text, self.battle.rules().fleet())?;
        self.act(side, &actions).map(typed::write_move)
    }

    /// Plays a person's move: one action, several edits of their fleet, or all the shots of a salvo.
    /// [`Scene::shots_to_call`] tells how many those are.
    ///
    /// Returns actions that replay the move exactly.
    pub fn act(&mut self, side: Side, actions: &[Action]) -> Result<Vec<Action>, Refused> {
        match (actions, &mut self.fleets[side]) {
            _ if self.battle.outcome().is_some() => Err(FireError::Ended)?,
            ([Action::Resign], _) => self.forfeit(side, Forfeit::resignation()),
            ([Action::Ready], Fleet::Drafting(draft)) => {
                draft.edit(actions)?;
                let layout = draft.layout().clone();
                self.take_fleet(side, layout)?;
            }
            (_, Fleet::Drafting(draft)) => return draft.edit(actions),
            _ if !self.battle.has_started() => {
                Err(Refused::Untimely("your fleet is ready; the other is not yet".to_owned()))?
            }
            _ => {
                let cells = cells_of(actions)?;
                self.check_turn(side)?;
                check_shots(self.battle.view(side), self.battle.shots_left_in_turn(), &cells)?;
                for cell in cells {
                    // The match ends at the shot that sinks the last craft.
                    if self.battle.outcome().is_none() {
                        self.fire(side, cell)?;
                    }
                }
            }
        }
        Ok(actions.to_vec())
    }

    /// Restores the edit count of the draft of `side`, after the draft was rebuilt in fewer edits.
    pub(crate) fn set_edit_count(&mut self, side: Side, edits: usize) {
        if let Fleet::Drafting(draft) = &mut self.fleets[side] {
            draft.edits = edits as i64;
        }
    }

    /// Accepts the draft of `side` as it would a program's fleet, which the rules may allow to lack crafts.
    pub(crate) fn take_draft(&mut self, side: Side) -> Result<(), FleetError> {
        let Fleet::Drafting(draft) = &self.fleets[side] else { return Err(FleetError::NotDue) };
        self.take_fleet(side, draft.layout().clone())
    }

    /// Accepts a complete fleet from a program.
    pub fn take_fleet(&mut self, side: Side, layout: Layout) -> Result<(), FleetError> {
        if self.battle.outcome().is_some() || !matches!(self.fleets[side], Fleet::Drafting(_)) {
            return Err(FleetError::NotDue);
        }
        self.battle.check_fleet(&layout)?;
        self.fleets[side] = Fleet::Ready(layout);
        for side in Side::BOTH {
            match std::mem::replace(&mut self.fleets[side], Fleet::InBattle) {
                Fleet::Ready(layout) if self.battle.to_move() == Some(side) => {
                    self.battle.place(layout)?;
                }
                other => self.fleets[side] = other,
            }
        }
        Ok(())
    }

    /// Fires a program's shot. Any cell on the board is allowed, even a known one.
    ///
    /// It lands at once. In a salvo, collect all the cells from the program before firing the first.
    pub fn fire(&mut self, side: Side, cell: Coord) -> Result<(), FireError> {
        self.check_turn(side)?;
        self.battle.fire(cell).map(drop)
    }

    /// Ends the match with `side` as the loser, unless it has ended.
    pub fn forfeit(&mut self, side: Side, forfeit: Forfeit) {
        self.battle.forfeit(side, forfeit);
    }

    /// Stops play, since the side to move has no move left.
    pub fn halt(&mut self) {
        self.battle.halt();
    }

    pub(crate) fn substitute(&mut self, side: Side, contestant: &Contestant) {
        self.battle.substitute(side, contestant);
    }

    fn check_turn(&self, side: Side) -> Result<(), FireError> {
        let must_wait = self.battle.has_started() && self.battle.to_move() == Some(side.opponent());
        if must_wait { Err(FireError::OutOfTurn) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests;
