//! Making up for the shelter that one craft gives another.
//!
//! Few places cover a cell that is hemmed in, so the odds alone would leave it to the last. Trained
//! weights make up for the edge, but a hider can also build a nook out of the larger crafts. Its
//! *walls* are the shots that the hider can count on: the hits, and the misses beside them.

use crate::strategy::{
    geometry::{CellIndex, Geometry},
    kind_state::KindState,
};

/// By span: how much of the cover that walls take from a cell is made up. Large crafts are found early anyway.
const COMPENSATION: [f32; 6] = [0.0, 0.0, 0.6, 0.1, 0.0, 0.0];

/// The shelter for one kind of craft.
pub(super) struct EnclosureBonus {
    geometry: &'static Geometry,
    /// The places that no wall is in the way of.
    unblocked: KindState,
    compensation: f32,
    /// For each spot, the factor for its use in finding this kind.
    pub factors: Vec<f32>,
}

impl EnclosureBonus {
    /// `squadron` must be as it was before any shot.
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
