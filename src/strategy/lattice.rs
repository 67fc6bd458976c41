//! Patterns of shots that no craft can slip through.

use super::sea::Sea;

/// One family of evenly spaced diagonals. It meets every straight line of `spacing` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    spacing: usize,
    rising: bool,
    phase: usize,
}

impl Lattice {
    pub fn all(spacing: usize) -> impl Iterator<Item = Self> {
        // On a chequerboard the two directions are the same.
        let directions = [true, false].into_iter().take(if spacing > 2 { 2 } else { 1 });
        directions
            .flat_map(move |rising| (0..spacing).map(move |phase| Self { spacing, rising, phase }))
    }

    /// Calls `visit` with its spots in layer `z`.
    #[inline]
    pub fn for_each(self, sea: &Sea, z: usize, mut visit: impl FnMut(usize)) {
        let (side, mut first) = (sea.grid.side(), self.phase);
        let shift = if self.rising { self.spacing - 1 } else { 1 };
        for y in 0..side {
            let start = sea.area.start + z * sea.layer + y * sea.row;
            let mut x = first;
            while x < side {
                visit(start + x);
                x += self.spacing;
            }
            first += shift;
            first -= if first >= self.spacing { self.spacing } else { 0 };
        }
    }
}
