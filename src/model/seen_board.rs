//! One side's board in a scene.

use std::borrow::Cow;

use super::{Answers, Coord, CraftKind, Mark, Placement, Scoring, View};

/// One side's board in a [`Scene`](crate::Scene): the shots at it, and the visible crafts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeenBoard<'a> {
    /// What the side that shoots at it knows.
    pub view: Cow<'a, View>,
    /// The crafts that the viewer may see.
    pub crafts: Vec<Placement>,
}

impl SeenBoard<'_> {
    /// Whether every cell of `craft` has been hit.
    pub fn is_sunk(&self, craft: Placement) -> bool {
        craft.cells().all(|cell| self.view.mark(cell) != Some(Mark::Unseen))
    }

    /// The kinds of craft that the viewer does not know to be sunk. Draw a fleet list from this. If
    /// the answers tell no sinkings, the fleet's owner knows more than [`View::afloat`] does.
    pub fn afloat(&self) -> Vec<CraftKind> {
        let mut afloat = self.view.afloat().to_vec();
        if self.view.rules().answers() == Answers::Hit {
            for wreck in self.crafts.iter().filter(|&&craft| self.is_sunk(craft)) {
                if let Some(at) = afloat.iter().position(|&kind| kind == wreck.kind()) {
                    afloat.remove(at);
                }
            }
        }
        afloat
    }

    /// What the shots at this board have earned, as far as the viewer knows.
    pub(crate) fn points(&self, scoring: Scoring) -> u64 {
        scoring.points_with(&self.view, &self.afloat())
    }

    /// The visible craft that lies on `cell`.
    pub fn craft_at(&self, cell: Coord) -> Option<Placement> {
        self.crafts.iter().copied().find(|craft| craft.cells().any(|own| own == cell))
    }

    /// The cells as the shooter knows them, with every cell of a visible wreck marked as sunk.
    pub fn marks(&self) -> Cow<'_, [Mark]> {
        let mut marks = Cow::Borrowed(self.view.marks());
        for (index, craft) in self.cells_of(|craft| self.is_sunk(craft)) {
            if marks[index] == Mark::Hit {
                marks.to_mut()[index] = Mark::Sunk(craft.kind());
            }
        }
        marks
    }

    /// Like [`SeenBoard::marks`], but it also marks the cells of visible crafts that are not hit.
    pub fn marks_with_crafts(&self) -> Vec<Mark> {
        let mut marks = self.marks().into_owned();
        for (index, craft) in self.cells_of(|_| true) {
            if marks[index] == Mark::Unseen {
                marks[index] = Mark::Craft(craft.kind());
            }
        }
        marks
    }

    /// The course's unveiled board: the visible crafts and their damage, on plain water.
    pub fn unveiled_marks(&self) -> Vec<Mark> {
        let seen = self.view.marks();
        let mut marks = vec![Mark::Water; seen.len()];
        for (index, craft) in self.cells_of(|_| true) {
            let is_whole = seen[index] == Mark::Unseen;
            marks[index] = if is_whole { Mark::Craft(craft.kind()) } else { Mark::Hit };
        }
        marks
    }

    /// The index of each cell of the `wanted` crafts, with its craft.
    pub(crate) fn cells_of(
        &self,
        wanted: impl Fn(Placement) -> bool,
    ) -> impl Iterator<Item = (usize, Placement)> {
        let grid = self.view.rules().grid();
        let crafts = self.crafts.iter().copied().filter(move |&craft| wanted(craft));
        crafts.flat_map(move |craft| {
            craft.cells().filter_map(move |cell| Some((grid.index(cell)?, craft)))
        })
    }
}
