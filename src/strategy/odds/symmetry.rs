//! Uses the symmetry of an empty board to skip up to seven eighths of a count.

use std::collections::BTreeMap;

use crate::{
    model::{CraftKind, Orientation},
    strategy::geometry::{CellIndex, Geometry, IndexedPlacement},
};

/// The rotations and reflections of a layer that turn each layout into another.
pub(super) struct Symmetries {
    geometry: &'static Geometry,
    all: Vec<Symmetry>,
}

/// Swaps x with y, and then counts x and y from the other edge, or does only some of that.
#[derive(Clone, Copy)]
struct Symmetry {
    swaps: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Symmetries {
    /// A rectangle cannot swap x with y. A craft is never mirrored, so one that differs from its
    /// mirror image rules out the reflections.
    pub fn of_empty_board(geometry: &'static Geometry, fleet: &[CraftKind]) -> Self {
        let allows_reflection = fleet.iter().all(|kind| {
            let turned = Orientation::ALL.map(|facing| kind.shape(facing).trimmed());
            turned.contains(&turned[0].transposed())
        });
        let all = (0..8).map(|bits| Symmetry {
            swaps: bits & 4 != 0,
            flips_x: bits & 2 != 0,
            flips_y: bits & 1 != 0,
        });
        let is_allowed = |&Symmetry { swaps, flips_x, flips_y }: &Symmetry| {
            let is_reflection = swaps ^ flips_x ^ flips_y;
            (!swaps || geometry.grid.size().is_square()) && (!is_reflection || allows_reflection)
        };
        Self { geometry, all: all.filter(is_allowed).collect() }
    }

    /// Groups the placements that the symmetries turn into each other. For each group it returns
    /// the index of one member and the group's size.
    pub fn orbits(&self, placements: &[IndexedPlacement]) -> Vec<(usize, u64)> {
        let mut orbits = BTreeMap::new();
        for (index, placement) in placements.iter().enumerate() {
            let image = |&symmetry: &Symmetry| {
                let mut cells: Vec<_> =
                    placement.cells().map(|cell| self.moved(cell, symmetry)).collect();
                cells.sort_unstable();
                cells
            };
            orbits.entry(self.all.iter().map(image).min()).or_insert((index, 0)).1 += 1;
        }
        orbits.into_values().collect()
    }

    /// Gives each cell the mean weight of the cells that it can move to.
    pub fn symmetrised(&self, weights: &[f64]) -> Vec<f64> {
        let mean = |cell| {
            // Summing in sorted order makes symmetric cells come out exactly equal.
            let mut alike: Vec<_> = self.all.iter().map(|&own| self.moved(cell, own)).collect();
            alike.sort_unstable();
            alike.iter().map(|&cell| weights[cell]).sum::<f64>() / alike.len() as f64
        };
        (0..weights.len()).map(mean).collect()
    }

    fn moved(&self, cell: CellIndex, symmetry: Symmetry) -> CellIndex {
        let Some(coord) = self.geometry.coord(cell) else { return cell };
        let grid = self.geometry.grid;
        let (x, y) = if symmetry.swaps { (coord.y(), coord.x()) } else { (coord.x(), coord.y()) };
        let x = if symmetry.flips_x { i32::from(grid.width) - 1 - x } else { x };
        let y = if symmetry.flips_y { i32::from(grid.height) - 1 - y } else { y };
        self.geometry.cell_at(coord.offset(x - coord.x(), y - coord.y()))
    }
}
