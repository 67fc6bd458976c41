//! Learns whether an opponent's crafts touch more or less often than they would by chance.

use super::values::PlacementValues;
use crate::strategy::geometry::{CellIndex, Geometry, IndexedPlacement};

/// How a craft touches the others. If it touches in several ways, the last of these variants
/// applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Contact {
    Apart,
    Corner,
    Side,
}

impl Contact {
    /// Returns how `placement` touches `cell`, which must be one of its neighbours.
    pub fn with(geometry: &Geometry, placement: IndexedPlacement, cell: CellIndex) -> Self {
        let is_side_by_side = |own: usize| {
            [1, geometry.row_stride, geometry.layer_stride].contains(&own.abs_diff(cell))
        };
        if placement.cells().any(is_side_by_side) { Self::Side } else { Self::Corner }
    }
}

/// The factor for a placement's weight, indexed by its [`Contact`].
pub(super) type ContactOdds = [f32; 3];

/// The odds start as if this many crafts of each contact had been seen, just as chance predicts.
const PSEUDO_COUNT: f32 = 6.0;
/// The counts are multiplied by this after each game.
const DECAY: f32 = 0.975;

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    seen: [f32; 3],
    expected: [f32; 3],
}

impl Contacts {
    pub fn odds(&self) -> ContactOdds {
        let ratio = |at: usize| (self.seen[at] + PSEUDO_COUNT) / (self.expected[at] + PSEUDO_COUNT);
        [0, 1, 2].map(|at| ratio(at) / ratio(0))
    }

    /// Compares each craft's contact with what would be expected if only that craft were placed
    /// again according to `weights`.
    pub fn learn(
        &mut self,
        geometry: &Geometry,
        layout: &[IndexedPlacement],
        weights: &PlacementValues,
    ) {
        let odds = self.odds();
        self.seen.iter_mut().chain(&mut self.expected).for_each(|count| *count *= DECAY);
        // A few crafts are enough evidence, and a fleet may have hundreds.
        for (at, craft) in layout.iter().enumerate().take(6) {
            let Some(kind_values) = weights.of_kind(craft.shape.kind) else { continue };
            // For each cell, how a craft there would touch the others. It is `None` where one of
            // them lies.
            let mut contact_at = geometry.per_cell(Some(Contact::Apart));
            for (_, &other) in layout.iter().enumerate().filter(|&(other, _)| other != at) {
                for cell in other.neighbours() {
                    contact_at[cell] =
                        contact_at[cell].map(|n| n.max(Contact::with(geometry, other, cell)));
                }
                other.cells().for_each(|cell| contact_at[cell] = None);
            }
            let contact = |placement: IndexedPlacement| {
                placement
                    .cells()
                    .try_fold(Contact::Apart, |near, cell| Some(near.max(contact_at[cell]?)))
            };
            let mut masses = [0.0; 3];
            for (placement, weight) in kind_values.entries() {
                contact(placement)
                    .into_iter()
                    .for_each(|contact| masses[contact as usize] += weight);
            }
            let total: f32 = masses.iter().zip(odds).map(|(mass, odds)| mass * odds).sum();
            if let Some(contact) = contact(*craft) {
                self.seen[contact as usize] += 1.0;
                self.expected.iter_mut().zip(masses).for_each(|(sum, mass)| *sum += mass / total);
            }
        }
    }
}
