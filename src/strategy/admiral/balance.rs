//! The balanced weights, under which no placement is safer than another.
//!
//! A weight depends only on the craft's span and its distances from the edges, so a table works on
//! any board. `examples/train_admiral.rs` makes the tables.

use super::{
    table::{EDGE_DISTANCES, WeightTable},
    trained,
    values::PlacementValues,
};
use crate::{
    model::{CraftKind, Rules},
    strategy::geometry::{Geometry, IndexedPlacement},
};

/// Returns the table that was trained on the rules most like `rules`.
pub(super) fn table_for(rules: &Rules) -> &'static WeightTable {
    match (rules.touching(), rules.fleet().contains(&CraftKind::Boat)) {
        (true, _) => &trained::CLASSIC,
        (false, true) => &trained::RUSSIAN,
        (false, false) => &trained::COURSE,
    }
}

/// Returns the number of cells between a placement and the nearest edge parallel to it, and then
/// between it and the nearest edge that it points to.
pub(super) fn edge_distances(geometry: &Geometry, placement: IndexedPlacement) -> [usize; 2] {
    let [left, right, top, bottom] = geometry.bounds(placement);
    let depth =
        |low: usize, high: usize, side: usize| low.min(side - 1 - high).min(EDGE_DISTANCES - 1);
    let (x, y) =
        (depth(left, right, geometry.grid.columns()), depth(top, bottom, geometry.grid.rows()));
    match (right - left).cmp(&(bottom - top)) {
        std::cmp::Ordering::Less => [x, y],
        std::cmp::Ordering::Equal => [x.min(y), x.max(y)],
        std::cmp::Ordering::Greater => [y, x],
    }
}

/// Returns the indices of the placement's weight in a table.
pub(super) fn entry(geometry: &Geometry, placement: IndexedPlacement) -> [usize; 3] {
    let [beside, ahead] = edge_distances(geometry, placement);
    [geometry.placements(placement.shape.kind).span - 1, beside, ahead]
}

pub(super) fn weight(table: &WeightTable, geometry: &Geometry, placement: IndexedPlacement) -> f32 {
    let [span, beside, ahead] = entry(geometry, placement);
    f32::from(table[span][beside][ahead]) / 100.0
}

pub(super) fn weights(table: &WeightTable, rules: &Rules) -> PlacementValues {
    let geometry = Geometry::of(rules.grid());
    PlacementValues::new(rules, |placement| weight(table, geometry, placement)).normalised()
}
