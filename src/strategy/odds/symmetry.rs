//! The symmetry of an empty board, which saves seven eighths of a count.

use std::collections::BTreeMap;

use crate::strategy::sea::{Place, Sea};

/// A spot after one of the eight turns and mirrorings of its layer.
fn turned(sea: &Sea, spot: usize, turn: u8) -> usize {
    let Some(cell) = sea.coord(spot) else { return spot };
    let last = i32::from(sea.grid.size) - 1;
    let start = if turn < 4 { (cell.x(), cell.y()) } else { (cell.y(), cell.x()) };
    let (x, y) = (0..turn % 4).fold(start, |(x, y), _| (last - y, x));
    sea.spot(cell.offset(x - cell.x(), y - cell.y()))
}

/// One of each set of places that are alike on an empty board, with the set's size.
pub(super) fn orbits(sea: &Sea, places: &[Place]) -> Vec<(usize, u64)> {
    let mut orbits = BTreeMap::new();
    for (index, place) in places.iter().enumerate() {
        let image = |turn| {
            let mut spots: Vec<_> = place.spots().map(|spot| turned(sea, spot, turn)).collect();
            spots.sort_unstable();
            spots
        };
        orbits.entry((0..8).map(image).min()).or_insert((index, 0)).1 += 1;
    }
    orbits.into_values().collect()
}

/// Evens out the weights of cells that are alike on an empty board.
pub(super) fn symmetrised(sea: &Sea, weights: &[f64]) -> Vec<f64> {
    let mean = |spot| {
        // Summed in one order, so that cells that are alike come out exactly equal.
        let mut alike: [usize; 8] = std::array::from_fn(|turn| turned(sea, spot, turn as u8));
        alike.sort_unstable();
        alike.iter().map(|&spot| weights[spot]).sum::<f64>() / 8.0
    };
    (0..weights.len()).map(mean).collect()
}
