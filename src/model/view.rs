//! What a shooter knows.

use super::{Coord, CraftKind, Mark, Rules, Shot, ShotResult};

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
}

impl View {
    pub(crate) fn new(rules: Rules, mut fleet: Vec<CraftKind>) -> Self {
        // The order of placing is the opponent's secret.
        fleet.sort_unstable();
        let marks = vec![Mark::Unseen; rules.grid().cell_count()];
        Self { rules, afloat: fleet.clone(), fleet, shots: Vec::with_capacity(128), marks }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The kinds of craft that the opponent placed.
    pub fn fleet(&self) -> &[CraftKind] {
        &self.fleet
    }

    /// Those of [`View::fleet`] that are not sunk.
    pub fn afloat(&self) -> &[CraftKind] {
        &self.afloat
    }

    /// The shooter's own shots, in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// What is known of a cell; `None` off the board.
    ///
    /// Where crafts may touch, only the cell whose shot sank a craft is [`Mark::Sunk`].
    pub fn mark(&self, coord: Coord) -> Option<Mark> {
        self.rules.grid().index(coord).map(|index| self.marks[index])
    }

    /// The cells of which nothing is known yet.
    pub fn unseen(&self) -> impl Iterator<Item = Coord> {
        let cells = self.rules.cells().zip(&self.marks);
        cells.filter(|&(_, &mark)| mark == Mark::Unseen).map(|(coord, _)| coord)
    }

    /// How many distinct cells of crafts were hit.
    pub fn hits(&self) -> usize {
        self.shots.iter().filter(|shot| shot.result().is_damage()).count()
    }

    pub(crate) fn marks(&self) -> &[Mark] {
        &self.marks
    }

    #[inline]
    pub(crate) fn learn(&mut self, shot: Shot) {
        self.shots.push(shot);
        let index = shot.index(self.rules.grid());
        match shot.result() {
            ShotResult::Water => self.marks[index] = Mark::Water,
            ShotResult::Hit => self.marks[index] = Mark::Hit,
            ShotResult::Repeat => {}
            ShotResult::Sunk(kind) => self.learn_sinking(index, kind),
        }
    }

    fn learn_sinking(&mut self, index: usize, kind: CraftKind) {
        if let Some(at) = self.afloat.iter().position(|&afloat| afloat == kind) {
            self.afloat.remove(at);
        }
        self.marks[index] = Mark::Sunk(kind);
        if !self.rules.touching() {
            self.mark_wreck_around(index, kind);
        }
    }

    /// Crafts lie apart, so the hits joined to a sunk cell are its craft, and water surrounds them.
    fn mark_wreck_around(&mut self, index: usize, kind: CraftKind) {
        self.marks[index] = Mark::Sunk(kind);
        self.rules.grid().surroundings(index).for_each(|near| match self.marks[near] {
            Mark::Hit => self.mark_wreck_around(near, kind),
            Mark::Unseen => self.marks[near] = Mark::Water,
            _ => {}
        });
    }
}
