//! What a shot is worth, beside the best that could have been fired.
//!
//! The likeliest cell is not always the best: a search that keeps to a lattice passes likelier cells
//! by, and ends sooner. So a cell is measured in each sound way, and gets its best mark.

use std::sync::Arc;

use super::{Method, Odds, density::LATTICE_BONUS, evidence::Evidence, lattice::Lattice};
use crate::model::{Coord, Grid, Mark, Shot, View};

/// A lattice is sound if it needs at most this many shots more than the best.
const LATTICE_SLACK: usize = 1;

/// Why a shot could not hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waste {
    AlreadyHit,
    AlreadyMissed,
    BesideWreck,
    BesideHit,
    NothingFits,
    /// The crafts afloat are all needed for the open hits.
    HitsElsewhere,
    NoRoomForOthers,
    /// As far as the samples tell.
    NeverSampled,
}

/// One position.
#[derive(Clone, Debug)]
pub(crate) struct Appraisal {
    pub odds: Arc<Odds>,
    pub best: Coord,
    /// For each cell, from 0 to 1: the share that it has of the best one's promise.
    qualities: Vec<f64>,
    grid: Grid,
}

impl Appraisal {
    pub fn quality(&self, shot: Shot) -> f64 {
        self.qualities[shot.index(self.grid)]
    }
}

/// Follows one shooter through a match.
pub(crate) struct Appraiser {
    evidence: Evidence,
}

impl Appraiser {
    pub fn new(view: &View) -> Self {
        Self { evidence: Evidence::new(view) }
    }

    /// The odds of [`Method::Estimated`]. `view` must go on from that of the last call.
    pub fn estimate(&mut self, view: &View) -> Odds {
        view.shots()[self.evidence.shots_read..].iter().for_each(|&shot| self.evidence.read(shot));
        Odds::estimate(view, &self.evidence)
    }

    /// Appraises every cell, by `odds` if there are any, or else by an estimate.
    pub fn appraise(&mut self, view: &View, odds: Option<Odds>) -> Appraisal {
        let (estimate, grid) = (self.estimate(view), view.rules().grid());
        let (plain, lattice) = (vec![1.0; grid.cell_count()], self.lattice_factors());
        let (mut qualities, mut best) = (vec![0.0_f64; grid.cell_count()], 0);
        // The estimate is how a quick player sees the board, and it has none of a sample's noise.
        for odds in std::iter::once(&estimate).chain(&odds) {
            for factors in [&plain, &lattice] {
                let is_unseen = |at: usize| f64::from(view.marks()[at] == Mark::Unseen);
                let value = |at: usize| odds.chances[at] * factors[at] * is_unseen(at);
                let top = (0..qualities.len()).map(value).fold(f64::MIN_POSITIVE, f64::max);
                qualities.iter_mut().zip(0..).for_each(|(own, at)| *own = own.max(value(at) / top));
                // The last measure is the finest.
                best = (0..qualities.len()).position(|at| value(at) == top).unwrap_or(best);
            }
        }
        Appraisal { odds: odds.unwrap_or(estimate).into(), best: grid.coord(best), qualities, grid }
    }

    /// For each cell, the bonus for lying on a sound lattice of the smallest craft afloat.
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

    /// Why `shot`, at an unseen cell of the position last appraised, could not hit, if it couldn't.
    pub fn waste(&self, shot: Shot, odds: &Odds) -> Option<Waste> {
        let coord = shot.coord();
        // Samples may overlook a cell.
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
