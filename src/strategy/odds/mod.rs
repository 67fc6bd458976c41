//! The chance of a craft in each cell, if every layout that fits the shots is equally likely.

mod blocked;
mod clues;
mod constraints;
mod crafts;
mod estimated;
mod exact;
mod inference;
mod lines;
mod method;
mod pair;
mod profiles;
mod repair;
mod room;
mod sampled;
mod sampler;
mod sweep;
mod symmetry;
mod ways;

pub(crate) use clues::{Clue, Clues, Which};
pub(super) use crafts::FULL_WORK;
pub(crate) use inference::Inference;
pub(super) use method::CraftOdds;
pub(crate) use method::Method;
pub(super) use sweep::Sweep;

use super::evidence::Evidence;
use crate::model::{Coord, Grid, Mark, View, words::counted};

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
    error: f64,
}

impl Odds {
    /// Computes the odds for `view`. Returns `None` if it finds no layout that fits the shots.
    pub fn of(view: &View) -> Option<Self> {
        let clues = Clues::of(view);
        CraftOdds::of(&clues, FULL_WORK).map(|crafts| Self::of_crafts(&clues, &crafts))
    }

    pub(super) fn of_crafts(clues: &Clues, crafts: &CraftOdds) -> Self {
        Self::new(clues, &crafts.by_cell(clues), crafts.method, crafts.error)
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
        let chance = |(&cell, mark): (&usize, &Mark)| match mark {
            Mark::Unseen => Some(chances[cell]),
            Mark::Water => Some(0.0),
            _ => None,
        };
        let unshot = evidence.geometry.cells.iter().zip(view.marks()).map(chance);
        Self::of_unhit_cells(view.rules().grid(), unshot.collect(), Method::Estimated, 1.0)
    }

    fn new(clues: &Clues, by_cell: &[f64], method: Method, error: f64) -> Self {
        let chance = |&cell: &usize| (!clues.at(cell).is_hit()).then(|| by_cell[cell]);
        let unhit = clues.geometry.cells.iter().map(chance).collect();
        Self::of_unhit_cells(clues.geometry.grid, unhit, method, error)
    }

    /// `unhit` has the chance for each cell, or `None` for a cell that was hit.
    fn of_unhit_cells(grid: Grid, unhit: Vec<Option<f64>>, method: Method, error: f64) -> Self {
        let chances: Vec<_> = unhit.iter().map(|chance| chance.unwrap_or(1.0).min(1.0)).collect();
        let likeliest = (0..chances.len())
            .rev()
            .filter(|&index| unhit[index] > Some(0.0))
            .max_by(|&a, &b| chances[a].total_cmp(&chances[b]))
            .map(|index| grid.coord(index));
        Self { grid, likeliest, chances, method, error }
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

    /// No cell's chance is further than this from the truth, with 95% confidence. It is 0 if the odds
    /// are exact, and 1 if the board is so crowded that the error is unknown.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// Says how far the odds can be trusted, as in `exact, over 1204 layouts`.
    pub(crate) fn method_in_words(&self) -> String {
        match self.method {
            Method::Counted(layouts) => format!("exact, over {}", counted(layouts, "layout")),
            Method::Sampled => {
                format!("sampled, to within {:.1} points", (1000.0 * self.error).ceil() / 10.0)
            }
            Method::Rough => "sampled, and only roughly, since the board is so crowded".to_owned(),
            Method::Estimated => {
                "only estimated, since the board is too crowded to sample".to_owned()
            }
        }
    }
}

#[cfg(test)]
mod tests;
