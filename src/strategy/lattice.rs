//! Patterns of shots that no craft can slip through.

use super::geometry::Geometry;

/// A set of evenly spaced diagonals. Every straight line of `spacing` cells crosses one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    spacing: usize,
    /// Tells the lattices of one spacing apart. Those with rising diagonals are numbered first, and
    /// then those with falling ones.
    number: usize,
}

impl Lattice {
    pub fn all(spacing: usize) -> impl Iterator<Item = Self> {
        // On a chequerboard the two directions are the same.
        let directions = if spacing > 2 { 2 } else { 1 };
        (0..directions * spacing).map(move |number| Self { spacing, number })
    }

    /// Calls `visit` with each of the lattice's cells in layer `z`.
    #[inline]
    pub fn for_each(self, geometry: &Geometry, z: usize, mut visit: impl FnMut(usize)) {
        let of_spacing = geometry.lattices[self.spacing].get_or_init(|| {
            Self::all(self.spacing).map(|lattice| lattice.offsets(geometry)).collect()
        });
        let start = geometry.area.start + z * geometry.layer_stride;
        of_spacing[self.number].iter().for_each(|offset| visit(start + offset));
    }

    /// Returns the lattice's cells as offsets from the first cell of a layer.
    fn offsets(self, geometry: &Geometry) -> Vec<usize> {
        let Self { spacing, number } = self;
        let shift = if number < spacing { spacing - 1 } else { 1 };
        let row = |y| {
            ((number + y * shift) % spacing..geometry.grid.columns())
                .step_by(spacing)
                .map(move |x| y * geometry.row_stride + x)
        };
        (0..geometry.grid.rows()).flat_map(row).collect()
    }
}
