//! Tracks where the crafts of one kind may still be.

use super::geometry::{CellIndex, Geometry, IndexedPlacement, Placements, Shape};
use crate::model::CraftKind;

/// How much coverage the cells of a line lose when a shot removes some of a ship's placements.
///
/// The first index is the ship's length minus 2. The second is the set of removed placements, with
/// a bit for each. The third is the cell's position in the line, which is centred on the shot.
static COVERAGE_LOST: [[[f32; 9]; 32]; 4] = {
    let mut table = [[[0.0; 9]; 32]; 4];
    let mut entry = 0_usize;
    while entry < 4 * 32 * 9 {
        let length = entry / (32 * 9) + 2;
        let lost = entry / 9 % 32;
        let cell = entry % 9;
        let covering = (((1 << length) - 1) << (cell + 1)) >> length;
        table[length - 2][lost][cell] = (lost & covering).count_ones() as f32;
        entry += 1;
    }
    table
};

/// The number of crafts afloat of one kind, and the placements that are still free for them.
#[derive(Clone, Debug)]
pub(super) struct KindState {
    pub kind: CraftKind,
    pub afloat: usize,
    pub placements: &'static Placements,
    /// For each cell, the set of shapes that have a free placement with its origin there.
    pub fits: Vec<u8>,
    /// For each cell, the number of free placements that cover it.
    pub coverage: Vec<f32>,
    /// The number of free placements.
    pub free: usize,
}

impl KindState {
    pub fn new(geometry: &'static Geometry, kind: CraftKind, afloat: usize) -> Self {
        let placements = geometry.placements(kind);
        let fits = placements.fits.clone();
        let coverage = placements.coverage.clone();
        Self { kind, afloat, placements, fits, coverage, free: placements.all.len() }
    }

    /// Restores the counts of `earlier` without allocating.
    pub fn reset_to(&mut self, earlier: &Self) {
        self.fits.copy_from_slice(&earlier.fits);
        self.coverage.copy_from_slice(&earlier.coverage);
        self.free = earlier.free;
    }

    pub fn free_placements(&self) -> impl Iterator<Item = IndexedPlacement> {
        self.placements
            .all
            .iter()
            .copied()
            .filter(|placement| self.fits[placement.origin] & placement.shape.bit != 0)
    }

    /// The chance that a given free placement holds a craft, assuming that no craft of this kind
    /// has been hit.
    pub fn share(&self) -> f32 {
        self.afloat as f32 / (self.free as f32).max(0.5)
    }

    /// Removes the free placements that cover `cell`.
    #[inline]
    pub fn remove_covering(&mut self, cell: CellIndex) {
        self.remove_covering_and_visit(cell, |_, _| {});
    }

    /// Removes the free placements that cover `cell`, and calls `visit` with each one and `true`.
    /// It may also call `visit` with placements that were not free, and then passes `false`.
    #[inline(always)]
    pub fn remove_covering_and_visit(
        &mut self,
        cell: CellIndex,
        mut visit: impl FnMut(IndexedPlacement, bool),
    ) {
        match self.placements.length {
            2 => self.remove_covering_for_ship::<2>(cell, visit),
            3 => self.remove_covering_for_ship::<3>(cell, visit),
            4 => self.remove_covering_for_ship::<4>(cell, visit),
            5 => self.remove_covering_for_ship::<5>(cell, visit),
            _ if self.coverage[cell] == 0.0 => {}
            _ => {
                for shape in self.placements.shapes {
                    for origin in
                        shape.offsets.iter().filter_map(|&offset| cell.checked_sub(offset))
                    {
                        let placement = IndexedPlacement { shape, origin };
                        visit(placement, self.remove(placement));
                    }
                }
            }
        }
    }

    /// The fast path of [`Self::remove_covering_and_visit`] for straight crafts of 2 to 5 cells.
    #[inline(always)]
    fn remove_covering_for_ship<const LENGTH: usize>(
        &mut self,
        cell: CellIndex,
        mut visit: impl FnMut(IndexedPlacement, bool),
    ) {
        let [down, across] = self.placements.shapes else {
            unreachable!("a ship lies in two ways")
        };
        // The cast to `u8` tells the compiler that a row is short, so it checks the bounds once
        // instead of for each cell.
        let row = usize::from(down.offsets[1] as u8);
        // The row is updated before the column. Otherwise its wide loads would have to wait for the
        // column's narrow stores.
        let lost_across = self.remove_in_line::<LENGTH>(across, 1, cell);
        let lost_down = self.remove_in_line::<LENGTH>(down, row, cell);
        for (shape, step, lost) in [(down, row, lost_down), (across, 1, lost_across)] {
            for back in 0..LENGTH {
                let was_free = lost >> (LENGTH - 1 - back) & 1 == 1;
                visit(IndexedPlacement { shape, origin: cell - back * step }, was_free);
            }
        }
    }

    /// Removes the placements of one shape that cover `cell`, and returns the set of those that
    /// were free. It does not branch on that set, because the processor could not predict it.
    #[inline(always)]
    fn remove_in_line<const LENGTH: usize>(
        &mut self,
        shape: &Shape,
        step: usize,
        cell: CellIndex,
    ) -> usize {
        let reach = (LENGTH - 1) * step;
        let bit = shape.bit;
        let fits = &mut self.fits[cell - reach..][..reach + 1];
        let mut lost = 0;
        for at in 0..LENGTH {
            let was_free = usize::from(fits[at * step] & bit != 0);
            fits[at * step] &= !bit;
            self.free -= was_free;
            lost |= was_free << at;
        }
        let coverage = &mut self.coverage[cell - reach..][..2 * reach + 1];
        for at in 0..2 * LENGTH - 1 {
            coverage[at * step] -= COVERAGE_LOST[LENGTH - 2][lost][at];
        }
        lost
    }

    /// Removes the free placements that lie next to `cell`.
    pub fn remove_beside(&mut self, cell: CellIndex) {
        for shape in self.placements.shapes {
            for &offset in &shape.neighbours {
                self.remove(IndexedPlacement { shape, origin: cell.wrapping_add_signed(-offset) });
            }
        }
    }

    #[inline]
    fn remove(&mut self, placement: IndexedPlacement) -> bool {
        let was_free =
            self.fits.get(placement.origin).is_some_and(|fits| fits & placement.shape.bit != 0);
        if was_free {
            self.fits[placement.origin] ^= placement.shape.bit;
            self.free -= 1;
            placement.cells().for_each(|cell| self.coverage[cell] -= 1.0);
        }
        was_free
    }
}
