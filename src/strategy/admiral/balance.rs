//! The weights under which no place is safer than another.
//!
//! A weight goes by the craft's span and its distances from the edges, so the same table serves any
//! board. `examples/train_admiral.rs` makes the tables.

use super::{
    chart::Chart,
    table::{Balance, DEPTHS},
    trained,
};
use crate::{
    model::{CraftKind, Rules},
    strategy::sea::{Place, Sea},
};

/// The table of the rule set that is most like `rules`.
pub(super) fn table_for(rules: &Rules) -> &'static Balance {
    match (rules.touching(), rules.fleet().contains(&CraftKind::Boat)) {
        (true, _) => &trained::CLASSIC,
        (false, true) => &trained::RUSSIAN,
        (false, false) => &trained::COURSE,
    }
}

/// A place's *depths*: the cells between it and the nearest edge that it lies along, and the nearest that it points to.
pub(super) fn depths(sea: &Sea, place: Place) -> [usize; 2] {
    let [left, right, top, bottom] = sea.bounds(place);
    let depth = |low: usize, high: usize| low.min(sea.grid.side() - 1 - high).min(DEPTHS - 1);
    let (x, y) = (depth(left, right), depth(top, bottom));
    match (right - left).cmp(&(bottom - top)) {
        std::cmp::Ordering::Less => [x, y],
        std::cmp::Ordering::Equal => [x.min(y), x.max(y)],
        std::cmp::Ordering::Greater => [y, x],
    }
}

/// Where the weight of `place` stands in a table.
pub(super) fn entry(sea: &Sea, place: Place) -> [usize; 3] {
    let [beside, ahead] = depths(sea, place);
    [sea.berths(place.shape.kind).span - 1, beside, ahead]
}

pub(super) fn weight(table: &Balance, sea: &Sea, place: Place) -> f32 {
    let [span, beside, ahead] = entry(sea, place);
    f32::from(table[span][beside][ahead]) / 100.0
}

pub(super) fn chart(table: &Balance, rules: &Rules) -> Chart {
    let sea = Sea::of(rules.grid());
    Chart::new(rules, |place| weight(table, sea, place)).normalised()
}
