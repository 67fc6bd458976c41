//! Measures how good a shot is, compared with the best shot available.
//!
//! The likeliest cell is not always the best. A search that keeps to a lattice skips likelier cells
//! and still ends sooner. So each cell is scored both with and without a lattice bonus, and keeps
//! its better score. On a crowded board, the second score is the one that `expert` uses there.

use std::sync::Arc;

use super::{
    Method, Odds,
    crowded::{self, Opening},
    density::LATTICE_BONUS,
    evidence::Evidence,
    lattice::Lattice,
    odds::{Clues, CraftOdds, FULL_WORK},
};
use crate::model::{Coord, Grid, Mark, Shot, ShotResult, View};

/// A lattice earns the bonus if it needs at most this many shots more than the best lattice.
const LATTICE_SLACK: usize = 1;
/// With less work than this for each cell of the board, sampled odds would be mostly noise.
const MIN_WORK_PER_CELL: usize = 300;

/// Why a shot could not hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waste {
    AlreadyHit,
    AlreadyMissed,
    /// An earlier shot of the same salvo had the same cell.
    AlreadyCalled,
    BesideWreck,
    BesideHit,
    NothingFits,
    /// The crafts that would fit there are needed to explain the open hits.
    HitsElsewhere,
    NoRoomForOthers,
    /// None of the sampled layouts has a craft there.
    NeverSampled,
}

/// The quality of every possible shot in one position.
#[derive(Clone, Debug)]
pub(crate) struct Appraisal {
    pub odds: Arc<Odds>,
    pub best: Coord,
    /// For each cell, its score divided by the best cell's score, from 0 to 1.
    qualities: Vec<f64>,
    grid: Grid,
}

impl Appraisal {
    pub fn quality(&self, shot: Shot) -> f64 {
        self.qualities[shot.index(self.grid)]
    }
}

/// Appraises one shooter's positions, in the order in which they arose.
pub(crate) struct Appraiser {
    evidence: Evidence,
    /// The work for the odds of one position. With none, they are only estimated.
    work: Option<usize>,
}

impl Appraiser {
    pub fn new(view: &View) -> Self {
        Self { evidence: Evidence::new(view), work: None }
    }

    /// Lets it spend about `work` on each position. A board that `expert` can count is always counted.
    pub fn with_work(self, view: &View, work: usize) -> Self {
        let is_countable = Opening::of(view.rules()).is_some_and(|opening| opening.sweep.is_some());
        let work = if is_countable { crowded::COUNTING_WORK } else { work.min(FULL_WORK - 1) };
        Self { work: (work >= MIN_WORK_PER_CELL * view.marks().len()).then_some(work), ..self }
    }

    /// Returns quick odds by [`Method::Estimated`]. `view` must continue the view of the previous
    /// call.
    pub fn estimate(&mut self, view: &View) -> Odds {
        self.evidence.catch_up(view);
        Odds::estimate(view, &self.evidence)
    }

    /// Appraises every cell. `view` must continue the view of the previous call.
    pub fn appraise(&mut self, view: &View) -> Appraisal {
        let estimate = self.estimate(view);
        let grid = view.rules().grid();
        let lattice = self.lattice_factors();
        let on_lattice =
            |odds: &Odds| odds.chances.iter().zip(&lattice).map(|(a, b)| a * b).collect();
        // The estimate counts even beside better odds, because fast players see a roomy board that way.
        let mut scorings: Vec<Vec<f64>> = vec![estimate.chances.clone(), on_lattice(&estimate)];
        let counted = self.work.and_then(|work| {
            let clues = Clues::of(view);
            Some((CraftOdds::of(&clues, work)?, clues))
        });
        let odds = counted.map_or(estimate, |(crafts, clues)| {
            let odds = Odds::of_crafts(&clues, &crafts);
            if crowded::is_crowded(view.rules(), view.fleet()) && odds.method != Method::Rough {
                let scores = crowded::scores(&clues, &crafts, &clues.geometry.per_cell(1.0));
                let scores = clues.geometry.cells.iter().map(|&cell| scores[cell].into());
                scorings = vec![odds.chances.clone(), scores.collect()];
            } else {
                scorings.extend([odds.chances.clone(), on_lattice(&odds)]);
            }
            odds
        });
        let mut qualities = vec![0.0_f64; grid.cell_count()];
        let mut best = 0;
        for scores in scorings {
            let value = |at: usize| scores[at] * f64::from(view.marks()[at] == Mark::Unseen);
            let top = (0..qualities.len()).map(value).fold(f64::MIN_POSITIVE, f64::max);
            qualities.iter_mut().zip(0..).for_each(|(own, at)| *own = own.max(value(at) / top));
            // The last scoring is the most accurate, so it decides the best cell.
            best = (0..qualities.len()).position(|at| value(at) == top).unwrap_or(best);
        }
        Appraisal { odds: odds.into(), best: grid.coord(best), qualities, grid }
    }

    /// Appraises the next shot of a salvo, after those `called`. `start` must be the latest appraisal,
    /// and of `view`, the position before the salvo.
    ///
    /// A cell keeps the better of two qualities. One compares it with the best cell that is not yet
    /// called. The other supposes that the called cells miss, as the computer players do.
    /// Returns `None` if every cell that could hit has been called.
    pub fn appraise_in_salvo(
        &self,
        view: &View,
        start: &Appraisal,
        called: &[Coord],
    ) -> Option<Appraisal> {
        let grid = start.grid;
        let mut supposed = Self { evidence: self.evidence.clone(), work: None };
        let mut supposed_view = view.clone();
        let mut left = start.qualities.clone();
        for &cell in called {
            if supposed_view.mark(cell) == Some(Mark::Unseen) {
                supposed_view.learn(Shot::new(cell, ShotResult::Water));
                grid.index(cell).into_iter().for_each(|index| left[index] = 0.0);
            }
        }
        let after = supposed.appraise(&supposed_view);
        let top = left.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let better = |(own, supposed): (&f64, &f64)| supposed.max(own / top);
        let qualities: Vec<_> = left.iter().zip(&after.qualities).map(better).collect();
        // The supposed misses may be impossible, and then favour a cell that cannot hit.
        let could_hit = |&at: &usize| left[at] > 0.0 && start.odds.chances[at] > 0.0;
        let chance = |at: usize| (after.qualities[at] == 1.0, start.odds.chances[at]);
        let best = (0..left.len())
            .rev()
            .filter(could_hit)
            .max_by(|&a, &b| chance(a).partial_cmp(&chance(b)).expect("a chance is a number"));
        let best = grid.coord(best?);
        Some(Appraisal { odds: Arc::clone(&start.odds), best, qualities, grid })
    }

    /// Returns a factor for each cell, which is above 1 on the good lattices for the smallest craft
    /// afloat.
    fn lattice_factors(&self) -> Vec<f64> {
        let geometry = self.evidence.geometry;
        let mut factors = geometry.per_cell(1.0);
        if let Some(smallest) =
            self.evidence.kind_states.iter().min_by_key(|own| own.placements.span)
        {
            let span = smallest.placements.span;
            for z in 0..geometry.grid.layers() {
                let shots_needed = |lattice: Lattice| {
                    let mut shots = 0;
                    lattice.for_each(geometry, z, |at| {
                        shots += usize::from(smallest.coverage[at] > 0.0)
                    });
                    (lattice, shots)
                };
                let lattices: Vec<_> = Lattice::all(span).map(shots_needed).collect();
                let max_shots = lattices.iter().map(|own| own.1).min().unwrap_or(0) + LATTICE_SLACK;
                for (lattice, _) in lattices.iter().filter(|own| own.1 <= max_shots) {
                    lattice
                        .for_each(geometry, z, |cell| factors[cell] = LATTICE_BONUS[span].into());
                }
            }
        }
        geometry.cells.iter().map(|&cell| factors[cell]).collect()
    }

    /// Returns the reason why `shot` could not hit, or `None` if it could. The shot must be at an
    /// unseen cell of the position that was last appraised.
    pub fn waste(&self, shot: Shot, odds: &Odds) -> Option<Waste> {
        let coord = shot.coord();
        // Sampling can give a possible cell a chance of 0, so a shot that did hit is never called
        // wasted.
        if odds.chance(coord) > Some(0.0) || shot.result().is_damage() {
            return None;
        }
        let Evidence { geometry, touching, kind_states, candidates, open_hits, .. } =
            &self.evidence;
        let cell = geometry.cell_at(coord);
        let fits = kind_states.iter().any(|state| state.coverage[cell] > 0.0)
            || candidates.iter().any(|candidate| candidate.placement.covers(cell));
        let is_beside_hit = || {
            let mut around = geometry
                .grid
                .index(coord)
                .into_iter()
                .flat_map(|at| geometry.grid.surroundings(at));
            around.any(|near| open_hits.contains(&geometry.cells[near]))
        };
        Some(match odds.method {
            _ if !fits && !touching && is_beside_hit() => Waste::BesideHit,
            _ if !fits => Waste::NothingFits,
            Method::Sampled | Method::Rough => Waste::NeverSampled,
            _ if candidates.is_empty() => Waste::NoRoomForOthers,
            _ => Waste::HitsElsewhere,
        })
    }
}
