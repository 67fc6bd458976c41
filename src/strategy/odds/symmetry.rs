//! Uses the symmetry of an empty board to skip up to seven eighths of a count.

use std::collections::BTreeMap;

use crate::strategy::geometry::{CellIndex, Geometry, IndexedPlacement};

/// Returns the cell that `cell` moves to under one of the eight rotations and reflections of its
/// layer.
fn transformed(geometry: &Geometry, cell: CellIndex, symmetry: u8) -> usize {
    let Some(coord) = geometry.coord(cell) else { return cell };
    let last = i32::from(geometry.grid.size) - 1;
    let start = if symmetry < 4 { (coord.x(), coord.y()) } else { (coord.y(), coord.x()) };
    let (x, y) = (0..symmetry % 4).fold(start, |(x, y), _| (last - y, x));
    geometry.cell_at(coord.offset(x - coord.x(), y - coord.y()))
}

/// Groups the placements that are rotations or reflections of each other. For each group it returns
/// the index of one member and the group's size.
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

/// Gives each cell the mean weight of its rotations and reflections.
pub(super) fn symmetrised(geometry: &Geometry, weights: &[f64]) -> Vec<f64> {
    let mean = |cell| {
        // Summing in sorted order makes symmetric cells come out exactly equal.
        let mut alike: [usize; 8] =
            std::array::from_fn(|symmetry| transformed(geometry, cell, symmetry as u8));
        alike.sort_unstable();
        alike.iter().map(|&cell| weights[cell]).sum::<f64>() / 8.0
    };
    (0..weights.len()).map(mean).collect()
}
