//! The chance of each placement, by the best method that the work allows.

use super::{
    clues::Clues,
    constraints::Constraints,
    exact,
    method::{CraftOdds, Method},
    sampled,
    sweep::Sweep,
    symmetry::Symmetries,
};
use crate::strategy::geometry::IndexedPlacement;

/// The work that one method may spend on the odds that a user asks for. A unit of work is about ten
/// nanoseconds, but it is counted and never timed.
pub(crate) const FULL_WORK: usize = 4_500_000;
/// With [`FULL_WORK`], up to five ships are always counted on a board of this many cells.
const MAX_CELLS_ALWAYS_COUNTED: usize = 100;
/// Up to this many crafts, trying their placements is quicker than a sweep.
const MAX_CRAFTS_TRIED_FIRST: usize = 4;

impl CraftOdds {
    /// Returns `None` if it finds no layout that fits the clues.
    pub fn of(clues: &Clues, max_work: usize) -> Option<Self> {
        Self::within(&Constraints::of(clues)?, max_work)
    }

    fn within(constraints: &Constraints, max_work: usize) -> Option<Self> {
        let has_few_ships = exact::has_few_ships(constraints);
        let is_always_counted = has_few_ships
            && constraints.geometry.cells.len() <= MAX_CELLS_ALWAYS_COUNTED
            && (constraints.touching || max_work >= FULL_WORK);
        let counted =
            || exact::count(constraints, if is_always_counted { usize::MAX } else { max_work });
        let swept = || Sweep::new(constraints, max_work).map(|sweep| Self::of_sweep(&sweep));
        let is_quicker_to_try = constraints.craft_count() <= MAX_CRAFTS_TRIED_FIRST
            || has_few_ships && constraints.touching;
        let exact = match is_quicker_to_try {
            true => counted().or_else(swept),
            false => swept().or_else(counted),
        };
        let odds = exact.or_else(|| sampled::estimate(constraints, max_work + max_work / 4))?;
        (odds.method != Method::Counted(0)).then_some(odds)
    }

    /// Samples the odds without trying to count them. Returns `None` if it finds no layout.
    pub fn sampled(clues: &Clues, max_work: usize) -> Option<Self> {
        sampled::estimate(&Constraints::of(clues)?, max_work)
    }

    pub(in crate::strategy) fn of_sweep(sweep: &Sweep) -> Self {
        let total = sweep.total();
        let chances = sweep.uses().map(|(placement, uses)| (placement, uses / total)).collect();
        Self { chances, method: Method::Counted(total as u128), error: 0.0 }
    }

    /// The chance of a craft at each cell index.
    pub fn by_cell(&self, clues: &Clues) -> Vec<f64> {
        let mut cells = clues.geometry.per_cell(0.0);
        for (placement, chance) in &self.chances {
            placement.cells().for_each(|cell| cells[cell] += chance);
        }
        if clues.is_empty() {
            cells = Symmetries::of_empty_board(clues.geometry, &clues.fleet).symmetrised(&cells);
        }
        // Rounding must not make a certain cell uncertain, nor tell equal cells apart.
        const GRAIN: f64 = 1e12;
        cells.into_iter().map(|chance| ((chance * GRAIN).round() / GRAIN).min(1.0)).collect()
    }
}

impl Clues {
    /// Whether some layout fits. It is much quicker than the odds if one does.
    pub fn are_possible(&self) -> bool {
        Constraints::of(self).is_some_and(|constraints| {
            sampled::finds_a_layout_quickly(&constraints)
                || CraftOdds::within(&constraints, FULL_WORK).is_some()
        })
    }

    /// Draws `count` layouts that fit. The result is empty if the board is too crowded to find any.
    pub(in crate::strategy) fn draw_layouts(&self, count: usize) -> Vec<Vec<IndexedPlacement>> {
        let draw = |constraints| sampled::draw_layouts(&constraints, count);
        Constraints::of(self).map(draw).unwrap_or_default()
    }

    /// Counts the layouts by a sweep, each as heavily as the product of its placements' weights.
    /// Returns `None` if that takes over `max_work`, or if no layout fits.
    pub(in crate::strategy) fn sweep(
        &self,
        max_work: usize,
        weight: impl Fn(IndexedPlacement) -> f64,
    ) -> Option<Sweep> {
        Sweep::weighted(&Constraints::of(self)?, max_work, weight)
            .filter(|sweep| sweep.total() > 0.0)
    }
}
