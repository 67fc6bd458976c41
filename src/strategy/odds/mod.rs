//! The chance of a craft in each cell, if every layout that fits the shots is equally likely.

mod blocked;
mod estimated;
mod exact;
mod lines;
mod pair;
mod sampled;
mod symmetry;
mod ways;

pub(super) use sampled::draw_layouts;

use super::{evidence::Evidence, geometry::IndexedPlacement};
use crate::model::{Coord, Grid, Mark, View};

/// The chance of a craft in each cell, if every layout that fits the shots is equally likely.
///
/// ```
/// use battleship::{Odds, Rules, ShotResult, View};
///
/// let view = View::from_shots(Rules::classic(), [("A1".parse()?, ShotResult::Hit)])?;
/// let odds = Odds::of(&view).expect("some layout fits");
/// assert!(odds.layouts().is_some(), "they are exact");
/// assert_eq!(odds.likeliest().map(|cell| cell.label()).as_deref(), Some("B1"));
/// assert!(odds.chance("B1".parse()?) > Some(0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Odds {
    grid: Grid,
    likeliest: Option<Coord>,
    /// The chance for each cell, in the grid's order.
    pub(crate) chances: Vec<f64>,
    pub(crate) method: Method,
}

/// How the odds were computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Every layout was counted, and there are this many.
    Counted(u128),
    /// The odds come from enough random layouts to be reliable.
    Sampled,
    /// The board is so crowded that there were few useful samples, or that they came from a biased
    /// search.
    Rough,
    /// Each craft was counted as if the others were not there, which is much quicker.
    Estimated,
}

impl Odds {
    /// Computes the odds for `view`. Returns `None` if it finds no layout that fits the shots.
    pub fn of(view: &View) -> Option<Self> {
        let evidence = Evidence::of(view);
        let (mut weights, total, method) = match exact::count(&evidence) {
            Some(count) => (count.coverage, count.layouts as f64, Method::Counted(count.layouts)),
            None => sampled::estimate(&evidence),
        };
        if view.shots().is_empty() {
            weights = symmetry::Symmetries::of_empty_board(&evidence).symmetrised(&weights);
        }
        (total > 0.0).then(|| Self::new(view, &evidence, &weights, total, method))
    }

    /// Computes the odds for a position from a real game, which some layout must fit. If it finds
    /// none, it falls back on an estimate.
    pub(crate) fn in_play(view: &View) -> Self {
        Self::of(view).unwrap_or_else(|| Self::estimate(view, &Evidence::of(view)))
    }

    /// Returns quick odds by [`Method::Estimated`]. `evidence` must come from `view`.
    pub(super) fn estimate(view: &View, evidence: &Evidence) -> Self {
        let cells: usize = view.fleet().iter().map(|kind| kind.cell_count()).sum();
        let chances = estimated::chances(evidence, cells.saturating_sub(view.hits()));
        Self::new(view, evidence, &chances, 1.0, Method::Estimated)
    }

    /// Builds the odds by dividing each cell's weight by `total`.
    fn new(view: &View, evidence: &Evidence, weights: &[f64], total: f64, method: Method) -> Self {
        let chance = |(&cell, mark): (&usize, &Mark)| match mark {
            Mark::Unseen => (weights[cell] / total).min(1.0),
            Mark::Water => 0.0,
            _ => 1.0,
        };
        let chances: Vec<_> =
            evidence.geometry.cells.iter().zip(view.marks()).map(chance).collect();
        let grid = view.rules().grid();
        let likeliest = (0..chances.len())
            .rev()
            .filter(|&index| view.marks()[index] == Mark::Unseen && chances[index] > 0.0)
            .max_by(|&a, &b| chances[a].total_cmp(&chances[b]))
            .map(|index| grid.coord(index));
        Self { grid, likeliest, chances, method }
    }

    /// The chance of a craft in `cell`, from 0 to 1. It is 1 for a cell that was hit, and `None`
    /// for a cell off the board.
    pub fn chance(&self, cell: Coord) -> Option<f64> {
        self.grid.index(cell).map(|index| self.chances[index])
    }

    /// The unseen cell with the highest chance. A tie goes to the first in reading order. Returns
    /// `None` if no unseen cell can hold a craft.
    pub fn likeliest(&self) -> Option<Coord> {
        self.likeliest
    }

    /// The number of layouts that fit the shots. Returns `None` if there were too many to count, in
    /// which case the odds are sampled.
    pub fn layouts(&self) -> Option<u128> {
        if let Method::Counted(layouts) = self.method { Some(layouts) } else { None }
    }
}

/// Interchangeable crafts that share a list of possible placements. A group is either all the
/// crafts afloat of one kind, or a single wreck.
struct Group {
    crafts: usize,
    /// The candidates, followed by the free placements.
    placements: Vec<IndexedPlacement>,
    candidate_count: usize,
}

fn groups(evidence: &Evidence) -> Vec<Group> {
    let wrecks = evidence.wrecks.iter().map(|placements| Group {
        crafts: 1,
        placements: placements.clone(),
        candidate_count: placements.len(),
    });
    let afloat = evidence.kind_states.iter().map(|state| {
        let candidates = evidence.candidates.iter().map(|candidate| candidate.placement);
        let mut placements: Vec<_> =
            candidates.filter(|placement| placement.shape.kind == state.kind).collect();
        let candidate_count = placements.len();
        placements.extend(state.free_placements());
        Group { crafts: state.afloat, placements, candidate_count }
    });
    wrecks.chain(afloat).collect()
}

#[cfg(test)]
pub(super) mod tests;
