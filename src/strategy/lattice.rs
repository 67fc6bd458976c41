//! Patterns of shots that no craft can slip through.

use std::sync::OnceLock;

use super::geometry::Geometry;

/// One family of evenly spaced diagonals. It meets every straight line of `spacing` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    spacing: usize,
    /// Which of those with its spacing it is: first the rising ones by phase, then the falling.
    number: usize,
}

impl Lattice {
    pub fn all(spacing: usize) -> impl Iterator<Item = Self> {
        // On a chequerboard the two directions are the same.
        let directions = if spacing > 2 { 2 } else { 1 };
        (0..directions * spacing).map(move |number| Self { spacing, number })
    }

    /// Calls `visit` with its spots in layer `z`.
    #[inline]
    pub fn for_each(self, geometry: &Geometry, z: usize, mut visit: impl FnMut(usize)) {
        /// By a board's side, then by spacing and number.
        static OFFSETS: [[OnceLock<Vec<Vec<usize>>>; 6]; 21] =
            [const { [const { OnceLock::new() }; 6] }; 21];
        let of_spacing = OFFSETS[geometry.grid.side()][self.spacing].get_or_init(|| {
            Self::all(self.spacing).map(|lattice| lattice.offsets(geometry)).collect()
        });
        let start = geometry.area.start + z * geometry.layer_stride;
        of_spacing[self.number].iter().for_each(|offset| visit(start + offset));
    }

    /// Its cells in any layer, counted from that layer's first spot.
    fn offsets(self, geometry: &Geometry) -> Vec<usize> {
        let (side, Self { spacing, number }) = (geometry.grid.side(), self);
        let shift = if number < spacing { spacing - 1 } else { 1 };
        let row = |y| {
            ((number + y * shift) % spacing..side)
                .step_by(spacing)
                .map(move |x| y * geometry.row_stride + x)
        };
        (0..side).flat_map(row).collect()
    }
}
