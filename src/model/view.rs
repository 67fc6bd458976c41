//! What a shooter knows.

use super::{
    Answers, Coord, CraftKind, Mark, Orientation, Placement, Rules, Shot, ShotResult, Turns,
};

/// Why a [`View`] cannot take the answer to a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerError {
    /// The cell is off the board.
    #[error("{} is outside the board", .0.label())]
    Outside(Coord),
    /// The answer contradicts what is known of the cell.
    #[error("the answer `{1}` does not fit what is known of {cell}", cell = .0.label())]
    Contradiction(Coord, ShotResult),
    /// No craft of that kind is afloat, or the hits do not have its shape.
    #[error("no {1} can have sunk at {cell}", cell = .0.label())]
    NoSuchWreck(Coord, CraftKind),
    /// No craft of that kind is afloat.
    #[error("no {1} is afloat to be hit at {cell}", cell = .0.label())]
    NoSuchCraft(Coord, CraftKind),
    /// The answer tells more than the rules' answers do.
    #[error("the answer `{1}` at {cell} tells more than these rules do", cell = .0.label())]
    TellsTooMuch(Coord, ShotResult),
}

/// All that a shooter may know of the enemy's board.
///
/// It is built from the answers to the shots alone and holds no link to the board, so no hidden
/// craft can be reached through it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    rules: Rules,
    fleet: Vec<CraftKind>,
    afloat: Vec<CraftKind>,
    shots: Vec<Shot>,
    marks: Vec<Mark>,
    called: Vec<Coord>,
    /// If the answers tell no sinkings, the number of the fleet's cells that have not been hit.
    intact_cells: usize,
}

impl View {
    pub(crate) fn new(rules: Rules, mut fleet: Vec<CraftKind>) -> Self {
        // The order of placing is the opponent's secret.
        fleet.sort_unstable();
        let marks = vec![Mark::Unseen; rules.grid().cell_count()];
        let intact_cells = fleet.iter().map(|kind| kind.cell_count()).sum();
        let shots = Vec::with_capacity(128);
        Self { rules, afloat: fleet.clone(), fleet, shots, marks, called: Vec::new(), intact_cells }
    }

    /// The view of a shooter who has had these answers, against [`Rules::fleet`].
    ///
    /// ```
    /// use battleship::{CraftKind::Destroyer, Mark, Rules, ShotResult::*, View};
    ///
    /// let shots = [("E5".parse()?, Water), ("B4".parse()?, Hit), ("C4".parse()?, Sunk(Destroyer))];
    /// let view = View::from_shots(Rules::course(), shots)?;
    /// assert_eq!(view.mark("B4".parse()?), Some(Mark::Sunk(Destroyer)));
    /// assert_eq!(view.mark("D4".parse()?), Some(Mark::Water));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_shots(
        rules: Rules,
        shots: impl IntoIterator<Item = (Coord, ShotResult)>,
    ) -> Result<Self, AnswerError> {
        let mut view = Self::new(rules, rules.fleet().to_vec());
        for (cell, result) in shots {
            view.add_shot(cell, result)?;
        }
        Ok(view)
    }

    /// Adds the answer to one more shot. A refusal changes nothing.
    ///
    /// Each answer is checked against its own cell and, for a sinking, the hits around it. Answers
    /// that pass may still fit no layout together; [`Odds::of`](crate::Odds::of) then finds none.
    ///
    /// ```
    /// use battleship::{Rules, ShotResult, View};
    ///
    /// let mut view = View::from_shots(Rules::classic(), [])?;
    /// view.add_shot("B4".parse()?, ShotResult::Water)?;
    /// assert!(view.add_shot("B4".parse()?, ShotResult::Hit).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_shot(&mut self, cell: Coord, result: ShotResult) -> Result<Shot, AnswerError> {
        let is_told = match result {
            ShotResult::NamedHit(_) => self.rules.answers() == Answers::Named,
            ShotResult::Sunk(_) => self.rules.answers() != Answers::Hit,
            _ => true,
        };
        match (self.mark(cell).ok_or(AnswerError::Outside(cell))?, result) {
            _ if !is_told => return Err(AnswerError::TellsTooMuch(cell, result)),
            (Mark::Unseen, ShotResult::NamedHit(kind)) if !self.afloat.contains(&kind) => {
                return Err(AnswerError::NoSuchCraft(cell, kind));
            }
            (Mark::Unseen, ShotResult::Sunk(kind)) if !self.could_sink(cell, kind) => {
                return Err(AnswerError::NoSuchWreck(cell, kind));
            }
            (Mark::Unseen, _) if result.is_damage() => {}
            (Mark::Unseen | Mark::Water, ShotResult::Water)
            | (Mark::Hit | Mark::Sunk(_), ShotResult::Repeat) => {}
            _ => return Err(AnswerError::Contradiction(cell, result)),
        }
        let shot = Shot::new(cell, result);
        self.learn(shot);
        Ok(shot)
    }

    fn could_sink(&self, cell: Coord, kind: CraftKind) -> bool {
        let mut through_cell = Orientation::ALL.into_iter().flat_map(|facing| {
            kind.shape(facing)
                .cells()
                .map(move |(x, y)| Placement::new(kind, facing, cell.offset(-x, -y)))
        });
        let is_hit = |own| own == cell || self.mark(own) == Some(Mark::Hit);
        self.afloat.contains(&kind) && through_cell.any(|craft| craft.cells().all(is_hit))
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The kinds of craft that the opponent placed.
    pub fn fleet(&self) -> &[CraftKind] {
        &self.fleet
    }

    /// Those of [`View::fleet`] that are not known to be sunk. If the answers tell no sinkings, that
    /// is all of them until the last cell is hit.
    pub fn afloat(&self) -> &[CraftKind] {
        &self.afloat
    }

    /// The shooter's own shots, in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The cells that the shooter has already called in this salvo. They have no answer yet.
    pub fn called(&self) -> &[Coord] {
        &self.called
    }

    /// What is known of a cell; `None` off the board.
    ///
    /// Where crafts may touch, only the cell whose shot sank a craft is [`Mark::Sunk`]. Named hits
    /// become so too, once no craft of their kind is afloat.
    pub fn mark(&self, coord: Coord) -> Option<Mark> {
        self.rules.grid().index(coord).map(|index| self.marks[index])
    }

    /// The cells of which nothing is known yet, other than those [called](View::called) in this salvo.
    pub fn unseen(&self) -> impl Iterator<Item = Coord> {
        let cells = self.rules.cells().zip(&self.marks);
        let unseen = cells.filter(|&(_, &mark)| mark == Mark::Unseen).map(|(coord, _)| coord);
        unseen.filter(|cell| !self.called.contains(cell))
    }

    /// How many distinct cells of crafts were hit.
    pub fn hits(&self) -> usize {
        self.shots.iter().filter(|shot| shot.result().is_damage()).count()
    }

    pub(crate) fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The number of cells that a person names in one move. A salvo is cut short if fewer cells are unseen.
    pub(crate) fn shots_to_call(&self, shots_left_in_turn: usize) -> usize {
        match self.rules.turns() {
            Turns::Salvo => self.unseen().take(shots_left_in_turn).count(),
            _ => 1,
        }
    }

    pub(crate) fn call(&mut self, cell: Coord) {
        self.called.push(cell);
    }

    /// Takes the answer to a shot. That ends the calling of any salvo.
    #[inline]
    pub(crate) fn learn(&mut self, shot: Shot) {
        self.learn_unpacked(shot, shot.index(self.rules.grid()), shot.result());
    }

    /// The same, for a caller that already has the shot's index and result.
    #[inline(always)]
    pub(super) fn learn_unpacked(&mut self, shot: Shot, index: usize, result: ShotResult) {
        self.called.clear();
        self.shots.push(shot);
        match result {
            ShotResult::Water => self.marks[index] = Mark::Water,
            ShotResult::Hit | ShotResult::NamedHit(_) => self.learn_hit(index),
            ShotResult::Repeat => {}
            ShotResult::Sunk(kind) => self.learn_sinking(index, kind),
        }
    }

    fn learn_hit(&mut self, index: usize) {
        self.marks[index] = Mark::Hit;
        self.intact_cells = self.intact_cells.saturating_sub(1);
        if self.intact_cells == 0 && self.rules.answers() == Answers::Hit {
            self.afloat.clear();
        }
    }

    fn learn_sinking(&mut self, index: usize, kind: CraftKind) {
        if let Some(at) = self.afloat.iter().position(|&afloat| afloat == kind) {
            self.afloat.remove(at);
        }
        self.marks[index] = Mark::Sunk(kind);
        if !self.rules.touching() {
            self.mark_wreck_around(index, kind);
        } else if self.rules.answers() == Answers::Named && !self.afloat.contains(&kind) {
            for shot in self.shots.iter().filter(|shot| shot.result().craft() == Some(kind)) {
                self.marks[shot.index(self.rules.grid())] = Mark::Sunk(kind);
            }
        }
    }

    /// Marks a wreck and the water around it. Crafts don't touch, so all joined hits are the wreck.
    fn mark_wreck_around(&mut self, index: usize, kind: CraftKind) {
        self.marks[index] = Mark::Sunk(kind);
        self.rules.grid().surroundings(index).for_each(|near| match self.marks[near] {
            Mark::Hit => self.mark_wreck_around(near, kind),
            Mark::Unseen => self.marks[near] = Mark::Water,
            _ => {}
        });
    }
}
