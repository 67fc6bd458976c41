//! A placed fleet under fire.

use std::borrow::Cow;

use super::{Coord, Layout, Mark, Placement, Shot, ShotResult, View};

/// One side's fleet, its damage, and what the opponent has learnt of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    layout: Layout,
    /// For each craft, how many of its cells are not hit.
    whole_cells: Vec<u8>,
    view: View,
}

impl Board {
    pub fn new(layout: Layout) -> Self {
        let kinds = layout.crafts().iter().map(|craft| craft.kind());
        let whole_cells = kinds.clone().map(|kind| kind.cell_count() as u8).collect();
        let view = View::new(*layout.rules(), kinds.collect());
        Self { layout, whole_cells, view }
    }

    /// Takes a shot. Off the board it returns `None`, and changes nothing.
    #[inline]
    pub fn fire(&mut self, coord: Coord) -> Option<Shot> {
        let index = self.layout.rules().grid().index(coord)?;
        let result = match self.layout.owner(index) {
            None => ShotResult::Water,
            Some(_) if self.view.marks()[index] != Mark::Unseen => ShotResult::Repeat,
            Some(craft) => {
                self.whole_cells[craft] -= 1;
                match self.whole_cells[craft] {
                    0 => ShotResult::Sunk(self.layout.crafts()[craft].kind()),
                    _ => ShotResult::Hit,
                }
            }
        };
        let shot = Shot::new(coord, result);
        self.view.learn(shot);
        Some(shot)
    }

    pub fn is_cleared(&self) -> bool {
        self.view.afloat().is_empty()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What the opponent knows.
    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn sunk_crafts(&self) -> impl Iterator<Item = Placement> {
        let crafts = self.layout.crafts().iter().zip(&self.whole_cells);
        crafts.filter(|&(_, &whole)| whole == 0).map(|(&craft, _)| craft)
    }

    /// The cells as a spectator sees them: like the opponent, but with every sunk craft whole.
    pub fn spectator_marks(&self) -> Cow<'_, [Mark]> {
        let mut marks = Cow::Borrowed(self.view.marks());
        if self.layout.rules().touching() {
            for craft in self.sunk_crafts() {
                for index in self.layout.indices(craft) {
                    marks.to_mut()[index] = Mark::Sunk(craft.kind());
                }
            }
        }
        marks
    }

    /// Like [`Board::spectator_marks`], and with `reveal` also the crafts that nobody has found.
    #[cfg(feature = "tui")]
    pub fn marks_for_onlookers(&self, reveal: bool) -> Vec<Mark> {
        let shown = |(&seen, hidden): (&Mark, Mark)| match (seen, hidden) {
            (Mark::Unseen, Mark::Craft(_)) if reveal => hidden,
            _ => seen,
        };
        self.spectator_marks().iter().zip(self.layout.marks()).map(shown).collect()
    }

    /// The cells with nothing hidden.
    pub fn unveiled_marks(&self) -> Vec<Mark> {
        let mut marks = vec![Mark::Water; self.view.marks().len()];
        for &craft in self.layout.crafts() {
            for index in self.layout.indices(craft) {
                let whole = self.view.marks()[index] == Mark::Unseen;
                marks[index] = if whole { Mark::Craft(craft.kind()) } else { Mark::Hit };
            }
        }
        marks
    }
}
