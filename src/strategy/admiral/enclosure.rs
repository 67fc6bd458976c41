//! Raises the scores of cells that are enclosed by other crafts.
//!
//! Few placements cover an enclosed cell, so the odds alone would leave it until last. The trained
//! weights correct for that at the edge of the board, but an opponent can also enclose a small
//! craft with larger ones.
//!
//! A *wall* is a shot that such an opponent can count on: a hit, or a miss made while targeting.

use crate::strategy::{
    geometry::{CellIndex, Geometry},
    kind_state::KindState,
};

/// The share of the coverage lost to walls that a cell gets back, indexed by span. Large crafts get
/// none, because they are found early anyway.
const COMPENSATION: [f32; 6] = [0.0, 0.0, 0.6, 0.1, 0.0, 0.0];

/// The bonus for one kind of craft.
#[derive(Clone)]
pub(super) struct EnclosureBonus {
    geometry: &'static Geometry,
    /// The placements that cover no wall.
    unblocked: KindState,
    compensation: f32,
    /// The factor for each cell's search score for this kind.
    pub factors: Vec<f32>,
}

impl EnclosureBonus {
    /// `state` must be from before the first shot.
    pub fn new(geometry: &'static Geometry, state: &KindState, randomness: f32) -> Self {
        let compensation = randomness * COMPENSATION[state.placements.span];
        Self { geometry, unblocked: state.clone(), compensation, factors: geometry.per_cell(1.0) }
    }

    pub fn add_wall(&mut self, cell: CellIndex) {
        if self.compensation == 0.0 {
            return;
        }
        self.unblocked.remove_covering(cell);
        let area = self.geometry.area.clone();
        let covers = self.unblocked.placements.coverage[area.clone()]
            .iter()
            .zip(&self.unblocked.coverage[area.clone()]);
        for (factor, (unwalled, walled)) in self.factors[area].iter_mut().zip(covers) {
            *factor = 1.0 + self.compensation * (unwalled - walled) / walled.max(1.0);
        }
    }
}
