//! Measures where one side's shots tend to fall.

use super::values::PlacementValues;
use crate::{
    model::{Rules, Shot},
    strategy::geometry::{Geometry, IndexedPlacement},
};

/// For each average, the smallest weight that the latest game gets. A rate of 0 gives the plain
/// mean of all games.
const MIN_RATES: [f32; 3] = [0.0, 0.06, 0.25];

/// Three averages of a value for each placement. They cover all games, the last few dozen, and the
/// last few.
#[derive(Debug)]
pub(super) struct MovingAverages {
    pub averages: [PlacementValues; MIN_RATES.len()],
    games: f32,
}

impl MovingAverages {
    pub fn new(rules: &Rules) -> Self {
        Self { averages: MIN_RATES.map(|_| PlacementValues::new(rules, |_| 0.0)), games: 0.0 }
    }

    pub fn learn(&mut self, latest: &PlacementValues) {
        self.games += 1.0;
        for (average, rate) in self.averages.iter_mut().zip(MIN_RATES) {
            let rate = rate.max(1.0 / self.games);
            average.combine(latest, |old, new| old + rate * (new - old));
        }
    }
}

/// Returns how early `shots` would have hit a craft in each placement, from 1 for the first shot to
/// 0 for never. The values are then shifted to a mean of 0 for each kind.
pub(super) fn exposure(rules: &Rules, shots: &[Shot]) -> PlacementValues {
    let geometry = Geometry::of(rules.grid());
    let mut earliness = geometry.per_cell(0.0);
    let cell_count = geometry.cells.len() as f32;
    for (turn, shot) in shots.iter().enumerate().rev() {
        earliness[geometry.cell_at(shot.coord())] = 1.0 - turn as f32 / cell_count;
    }
    PlacementValues::new(rules, |placement| {
        placement.cells().map(|cell| earliness[cell]).fold(0.0, f32::max)
    })
    .centred()
}

/// Returns the share of each placement's cells in which `shots` hit a craft. The values are then
/// shifted to a mean of 0 for each kind.
pub(super) fn hit_shares(rules: &Rules, shots: &[Shot]) -> PlacementValues {
    let geometry = Geometry::of(rules.grid());
    let mut found = geometry.per_cell(0.0);
    let hits = shots.iter().filter(|shot| shot.result().is_damage());
    hits.for_each(|shot| found[geometry.cell_at(shot.coord())] = 1.0);
    let cells_found =
        |placement: IndexedPlacement| placement.cells().map(|cell| found[cell]).sum::<f32>();
    PlacementValues::new(rules, |placement| {
        cells_found(placement) / placement.shape.offsets.len() as f32
    })
    .centred()
}
