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
    strategy::{
        crowded::Opening,
        geometry::{Geometry, IndexedPlacement},
    },
};

const MIN_NATURAL_WEIGHT: f32 = 0.02;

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

/// How often each placement occurs among the uniform layouts of a crowded board. It is `None` on a roomy
/// board, where all are about equally common.
pub(super) fn natural_weights(rules: &Rules) -> Option<PlacementValues> {
    let opening = Opening::of(rules)?;
    let mut weights = PlacementValues::new(rules, |_| 0.0);
    for &(placement, chance) in &opening.chances {
        let own = weights.by_kind.iter_mut().find(|own| own.kind == placement.shape.kind)?;
        let at = own.index(placement);
        own.values[at] += chance as f32;
    }
    // Sampling may miss a placement, and other weights are divided by these.
    Some(weights.normalised().map(|weight| weight.max(MIN_NATURAL_WEIGHT)).normalised())
}

/// The balanced weights of a crowded board. The rare placements are the safest, so they gain.
pub(super) fn weights_when_crowded(natural: &PlacementValues) -> PlacementValues {
    natural.clone().map(f32::sqrt).normalised()
}
