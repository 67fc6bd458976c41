//! The symmetry of an empty board, which saves seven eighths of a count.

use std::collections::BTreeMap;

use crate::strategy::geometry::{CellIndex, Geometry, IndexedPlacement};

/// A spot after one of the eight turns and mirrorings of its layer.
fn transformed(geometry: &Geometry, cell: CellIndex, symmetry: u8) -> usize {
    let Some(coord) = geometry.coord(cell) else { return cell };
    let last = i32::from(geometry.grid.size) - 1;
    let start = if symmetry < 4 { (coord.x(), coord.y()) } else { (coord.y(), coord.x()) };
    let (x, y) = (0..symmetry % 4).fold(start, |(x, y), _| (last - y, x));
    geometry.cell_at(coord.offset(x - coord.x(), y - coord.y()))
}

/// One of each set of places that are alike on an empty board, with the set's size.
pub(super) fn orbits(geometry: &Geometry, placements: &[IndexedPlacement]) -> Vec<(usize, u64)> {
    let mut orbits = BTreeMap::new();
    for (index, placement) in placements.iter().enumerate() {
        let image = |symmetry| {
            let mut cells: Vec<_> =
                placement.cells().map(|cell| transformed(geometry, cell, symmetry)).collect();
            cells.sort_unstable();
            cells
        };
        orbits.entry((0..8).map(image).min()).or_insert((index, 0)).1 += 1;
    }
    orbits.into_values().collect()
}

/// Evens out the weights of cells that are alike on an empty board.
pub(super) fn symmetrised(geometry: &Geometry, weights: &[f64]) -> Vec<f64> {
    let mean = |cell| {
        // Summed in one order, so that cells that are alike come out exactly equal.
        let mut alike: [usize; 8] =
            std::array::from_fn(|symmetry| transformed(geometry, cell, symmetry as u8));
        alike.sort_unstable();
        alike.iter().map(|&cell| weights[cell]).sum::<f64>() / 8.0
    };
    (0..weights.len()).map(mean).collect()
}
