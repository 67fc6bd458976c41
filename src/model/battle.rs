//! Two boards and the order of play.

use super::{
    Board, BySide, Contestant, Coord, CraftKind, Forfeit, Layout, Outcome, Rules, Shot, Side,
    Turns, View, words::joined,
};

/// Why a battle refused a fleet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FleetError {
    /// It has no craft.
    #[error("no craft was placed")]
    Empty,
    /// It lacks these crafts of the required fleet.
    #[error("the required fleet still lacks {}", joined(.0, ", "))]
    Incomplete(Vec<CraftKind>),
    /// It was placed under other rules.
    #[error("the fleet was placed under other rules")]
    OtherRules,
    /// The time for placing is over.
    #[error("no fleet is due")]
    NotDue,
}

impl FleetError {
    /// Checks that `layout` is a complete fleet under its own rules.
    pub(crate) fn check(layout: &Layout) -> Result<(), Self> {
        let rules = layout.rules();
        if layout.crafts().is_empty() {
            Err(Self::Empty)
        } else if rules.is_fleet_required() && layout.crafts().len() < rules.fleet().len() {
            Err(Self::Incomplete(layout.missing()))
        } else {
            Ok(())
        }
    }
}

/// Why a shot was not fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FireError {
    /// The cell is off the board.
    #[error("the shot at {0} is outside the board")]
    Outside(Coord),
    /// A fleet is still to be placed.
    #[error("the fleets are not placed yet")]
    NotStarted,
    /// The battle is over.
    #[error("the match has ended")]
    Ended,
    /// It is the other side's turn.
    #[error("it is not your turn")]
    OutOfTurn,
}

/// The state of a match. The caller makes each move. It displays as the course's text.
///
/// A refused move changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    rules: Rules,
    contestants: BySide<Contestant>,
    /// The players who were replaced in mid-match, each with the number of shots fired by then.
    replaced: Vec<(Side, Contestant, usize)>,
    boards: BySide<Board>,
    fleets_placed: usize,
    shooter: Side,
    /// The shots left in the shooter's turn, including the next one.
    shots_in_turn: usize,
    log: Vec<(Side, Shot)>,
    outcome: Option<Outcome>,
    halted: bool,
}

impl Battle {
    /// A battle that waits for player 1's fleet.
    pub fn new(rules: Rules, one: Contestant, two: Contestant) -> Self {
        Self {
            rules,
            contestants: BySide([one, two]),
            replaced: Vec::new(),
            boards: BySide::from_fn(|_| Board::new(Layout::new(rules))),
            fleets_placed: 0,
            shooter: Side::One,
            shots_in_turn: 0,
            log: Vec::new(),
            outcome: None,
            halted: false,
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Who plays `side`.
    pub fn contestant(&self, side: Side) -> &Contestant {
        &self.contestants[side]
    }

    /// Whether both fleets are placed.
    pub fn has_started(&self) -> bool {
        self.fleets_placed == 2
    }

    /// Whose move it is: a fleet before the start, then a shot. `None` after the end.
    pub fn to_move(&self) -> Option<Side> {
        let placer = Side::BOTH.get(self.fleets_placed).copied();
        self.outcome.is_none().then_some(placer.unwrap_or(self.shooter))
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Every shot so far, in order, with the side that fired it.
    pub fn shots(&self) -> &[(Side, Shot)] {
        &self.log
    }

    /// What `side` knows of the enemy's board.
    pub fn view(&self, side: Side) -> &View {
        self.boards[side.opponent()].view()
    }

    /// The fleet of `side`, empty until placed. This is the secret: never hand it to the opponent.
    pub fn layout(&self, side: Side) -> &Layout {
        self.boards[side].layout()
    }

    /// Places the fleet of the side to move.
    pub fn place(&mut self, layout: Layout) -> Result<(), FleetError> {
        let side = self.to_move().filter(|_| !self.has_started()).ok_or(FleetError::NotDue)?;
        self.check_fleet(&layout)?;
        self.boards[side] = Board::new(layout);
        self.fleets_placed += 1;
        self.halted = false;
        self.begin_turn(Side::One);
        Ok(())
    }

    /// Fires a shot for the side to move, and lets it land at once. In a salvo, collect all its
    /// cells from the shooter first, as [`Game`](crate::Game) and [`Table`](crate::Table) do.
    pub fn fire(&mut self, coord: Coord) -> Result<Shot, FireError> {
        let side = self.to_move().ok_or(FireError::Ended)?;
        if !self.has_started() {
            return Err(FireError::NotStarted);
        }
        let target = &mut self.boards[side.opponent()];
        let shot = target.fire(coord).ok_or(FireError::Outside(coord))?;
        self.log.push((side, shot));
        self.halted = false;
        if target.is_cleared() {
            self.outcome = Some(Outcome::Won(side));
        } else if !(self.rules.turns() == Turns::Streak && shot.result().is_damage()) {
            self.shots_in_turn -= 1;
            if self.shots_in_turn == 0 {
                self.begin_turn(side.opponent());
            }
        }
        Ok(shot)
    }

    /// Ends the battle with `side` as the loser, unless it has already ended.
    pub fn forfeit(&mut self, side: Side, forfeit: Forfeit) {
        self.outcome.get_or_insert(Outcome::Forfeited(side, forfeit));
        self.halted = false;
    }

    /// Checks that [`Battle::place`] would accept `layout` when its turn comes.
    pub(crate) fn check_fleet(&self, layout: &Layout) -> Result<(), FleetError> {
        if *layout.rules() != self.rules {
            return Err(FleetError::OtherRules);
        }
        FleetError::check(layout)
    }

    /// The shots left in the current turn, including the next one.
    pub(crate) fn shots_left_in_turn(&self) -> usize {
        self.shots_in_turn
    }

    /// The shots of the present salvo that have landed. It is 0 under any other turn order.
    #[inline]
    pub(crate) fn shots_landed_in_salvo(&self) -> usize {
        if self.rules.turns() != Turns::Salvo || self.outcome.is_some() {
            return 0;
        }
        self.log.iter().rev().take_while(|(side, _)| *side == self.shooter).count()
    }

    /// Lets `contestant` play `side` from now on.
    pub(crate) fn substitute(&mut self, side: Side, contestant: &Contestant) {
        if self.contestants[side] != *contestant {
            let old = std::mem::replace(&mut self.contestants[side], contestant.clone());
            if self.has_started() {
                self.replaced.push((side, old, self.log.len()));
            }
        }
    }

    /// Gives this name to everyone who has played `side`.
    pub(crate) fn rename(&mut self, side: Side, name: &str) {
        self.contestants[side].rename(name);
        for (_, earlier, _) in self.replaced.iter_mut().filter(|(whose, ..)| *whose == side) {
            earlier.rename(name);
        }
    }

    /// Who was playing `side` after this many shots.
    pub(crate) fn contestant_after(&self, side: Side, shots: usize) -> &Contestant {
        let then = self.replaced.iter().find(|&&(whose, _, until)| whose == side && shots <= until);
        then.map_or(&self.contestants[side], |(_, contestant, _)| contestant)
    }

    /// Lets play go on after [`Battle::halt`].
    pub(crate) fn reopen(&mut self) {
        self.halted = false;
    }

    /// Stops play because the side to move has no move left. A later move restarts it.
    pub(crate) fn halt(&mut self) {
        self.halted = self.outcome.is_none();
    }

    /// The side that stopped play by having no move left.
    pub(crate) fn halted_by(&self) -> Option<Side> {
        self.to_move().filter(|_| self.halted)
    }

    /// A message that says who stopped play, and why.
    pub(crate) fn halt_notice(&self) -> Option<String> {
        let contestant = self.contestant(self.halted_by()?);
        let lack = match self.has_started() {
            true if contestant.is_person() => "stopped playing",
            true => "had no shot left",
            false => "placed no fleet",
        };
        Some(format!("{contestant} {lack}"))
    }

    pub(super) fn board(&self, side: Side) -> &Board {
        &self.boards[side]
    }

    fn begin_turn(&mut self, side: Side) {
        self.shooter = side;
        let has_many = self.rules.turns().has_shot_per_craft();
        self.shots_in_turn = if has_many { self.boards[side].kinds_afloat().len() } else { 1 };
    }
}
