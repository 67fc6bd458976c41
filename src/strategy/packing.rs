//! Places a crowded fleet by backtracking search.
//!
//! The search visits the cells in order, and either starts a craft's footprint there or leaves the
//! cell empty. The number of cells that may stay empty is called the slack. A branch ends when its
//! slack runs out, which lets the search prove that a fleet does not fit.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{
    Generator,
    by_kind::ByKind,
    geometry::{CellIndex, Geometry, IndexedPlacement, Shape},
};
use crate::model::CraftKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SearchResult {
    Found,
    Impossible,
    GaveUp,
}

pub(super) struct Packing {
    geometry: &'static Geometry,
    touching: bool,
    /// The cells that footprints may use, in increasing order.
    usable_cells: Vec<CellIndex>,
    taken: Vec<bool>,
    /// The distinct kinds to place, and all their shapes.
    kinds: Vec<CraftKind>,
    shapes: Vec<&'static Shape>,
    /// For each kind, the number of crafts still to place.
    unplaced: ByKind<usize>,
    /// For each kind and cell, the set of shapes that may have their origin there.
    fits: ByKind<&'static [u8]>,
    placements: Vec<IndexedPlacement>,
    work: usize,
}

impl Packing {
    pub fn new(
        geometry: &'static Geometry,
        touching: bool,
        kinds: &[CraftKind],
        taken: Vec<bool>,
    ) -> Self {
        let usable_cells =
            if touching { geometry.cells.clone() } else { geometry.area.clone().collect() };
        let usable_cells = usable_cells.into_iter().filter(|&cell| !taken[cell]).collect();
        let mut unplaced = ByKind::<usize>::default();
        let mut fits = ByKind::<&[u8]>::default();
        for &kind in kinds {
            unplaced[kind] += 1;
            fits[kind] = &geometry.placements(kind).fits;
        }
        let mut kinds = kinds.to_vec();
        kinds.sort_unstable();
        kinds.dedup();
        let shapes = kinds.iter().flat_map(|&kind| geometry.placements(kind).shapes).collect();
        Self {
            geometry,
            touching,
            fits,
            usable_cells,
            taken,
            kinds,
            shapes,
            unplaced,
            placements: Vec::new(),
            work: 0,
        }
    }

    pub fn solve(&mut self, generator: &mut Generator, mut work: usize) -> SearchResult {
        let size = |&kind: &CraftKind| {
            let shape = self.geometry.placements(kind).shapes.first()?;
            Some(self.unplaced[kind] * shape.footprint(self.touching).len())
        };
        let needed = self.kinds.iter().map(size).sum::<Option<usize>>();
        let Some(slack) = needed.and_then(|needed| self.usable_cells.len().checked_sub(needed))
        else {
            return SearchResult::Impossible;
        };
        // An early mistake is slow to undo, so the search restarts often. Most attempts are short,
        // and a few are longer.
        for attempt in 1_usize.. {
            self.work =
                ((2_000 + 20 * self.usable_cells.len()) << attempt.trailing_zeros()).min(work);
            work -= self.work;
            match self.fill(0, slack, generator) {
                SearchResult::GaveUp if work > 0 => {}
                result => return result,
            }
        }
        SearchResult::GaveUp
    }

    /// Returns the placements that were found, after moving crafts at random many times. Without
    /// those moves the crafts would crowd the corner where the search starts.
    pub fn into_shuffled(mut self, generator: &mut Generator) -> Vec<IndexedPlacement> {
        for at in (0..self.placements.len()).cycle().take(1000 * self.placements.len()) {
            let old = self.placements[at];
            self.mark(old, false);
            let new = self.geometry.placements(old.shape.kind).all.choose(generator);
            self.placements[at] = new.copied().filter(|&new| self.is_free(new)).unwrap_or(old);
            self.mark(self.placements[at], true);
        }
        self.placements
    }

    fn fill(&mut self, from: usize, mut slack: usize, generator: &mut Generator) -> SearchResult {
        let mut shapes = self.shapes.clone();
        shapes.retain(|shape| self.unplaced[shape.kind] > 0);
        if shapes.is_empty() {
            return SearchResult::Found;
        }
        shapes.shuffle(generator);
        for at in from..self.usable_cells.len() {
            let origin = self.usable_cells[at];
            if self.taken[origin] {
                continue;
            }
            for &shape in &shapes {
                let placement = IndexedPlacement { shape, origin };
                let Some(work) = self.work.checked_sub(2) else { return SearchResult::GaveUp };
                self.work = work;
                if self.is_free(placement) {
                    match self.fill_after(placement, at, slack, generator) {
                        SearchResult::Impossible => {}
                        result => return result,
                    }
                }
            }
            let Some(less) = slack.checked_sub(1) else {
                break;
            };
            slack = less;
        }
        SearchResult::Impossible
    }

    fn fill_after(
        &mut self,
        placement: IndexedPlacement,
        at: usize,
        slack: usize,
        generator: &mut Generator,
    ) -> SearchResult {
        self.work = self.work.saturating_sub(20);
        self.mark(placement, true);
        self.unplaced[placement.shape.kind] -= 1;
        self.placements.push(placement);
        let result = self.fill(at + 1, slack, generator);
        if result != SearchResult::Found {
            self.placements.pop();
            self.unplaced[placement.shape.kind] += 1;
            self.mark(placement, false);
        }
        result
    }

    fn is_free(&self, placement: IndexedPlacement) -> bool {
        self.fits[placement.shape.kind][placement.origin] & placement.shape.bit != 0
            && placement.footprint(self.touching).all(|cell| !self.taken[cell])
    }

    fn mark(&mut self, placement: IndexedPlacement, taken: bool) {
        placement.footprint(self.touching).for_each(|cell| self.taken[cell] = taken);
    }
}
