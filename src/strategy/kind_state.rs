//! The places still open to the crafts of one kind, and how they cover the board.

use super::geometry::{CellIndex, Geometry, IndexedPlacement, Placements, Shape};
use crate::model::CraftKind;

/// By a ship's length from 2, and by the set of its places in a line that are lost: how many of
/// them covered each cell of that line.
static COVERAGE_LOST: [[[f32; 9]; 32]; 4] = {
    let (mut table, mut entry) = ([[[0.0; 9]; 32]; 4], 0_usize);
    while entry < 4 * 32 * 9 {
        let (length, lost, cell) = (entry / (32 * 9) + 2, entry / 9 % 32, entry % 9);
        let covering = (((1 << length) - 1) << (cell + 1)) >> length;
        table[length - 2][lost][cell] = (lost & covering).count_ones() as f32;
        entry += 1;
    }
    table
};

/// Keeps count of the *free* places: those that cover no cell that was shot.
#[derive(Clone, Debug)]
pub(super) struct KindState {
    pub kind: CraftKind,
    pub afloat: usize,
    pub placements: &'static Placements,
    /// For each spot, the bits of the shapes that are free with their origin there.
    pub fits: Vec<u8>,
    /// For each spot, how many free places cover it.
    pub coverage: Vec<f32>,
    pub free: usize,
}

impl KindState {
    pub fn new(geometry: &'static Geometry, kind: CraftKind, afloat: usize) -> Self {
        let placements = geometry.placements(kind);
        let (fits, coverage) = (placements.fits.clone(), placements.coverage.clone());
        Self { kind, afloat, placements, fits, coverage, free: placements.all.len() }
    }

    /// Goes back to the counts of `earlier`, without allocating.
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

    /// The chance that some craft of the kind is at a given free place, if all of them are free.
    pub fn share(&self) -> f32 {
        self.afloat as f32 / (self.free as f32).max(0.5)
    }

    /// Removes the free places that cover `spot`.
    #[inline]
    pub fn remove_covering(&mut self, cell: CellIndex) {
        self.remove_covering_and_visit(cell, |_, _| {});
    }

    /// The same, and hands `visit` those places and perhaps others, each with whether it was free.
    #[inline(always)]
    pub fn remove_covering_and_visit(
        &mut self,
        cell: CellIndex,
        mut visit: impl FnMut(IndexedPlacement, bool),
    ) {
        match (self.kind.is_aircraft(), self.placements.span) {
            (false, 2) => self.remove_covering_for_ship::<2>(cell, visit),
            (false, 3) => self.remove_covering_for_ship::<3>(cell, visit),
            (false, 4) => self.remove_covering_for_ship::<4>(cell, visit),
            (false, 5) => self.remove_covering_for_ship::<5>(cell, visit),
            _ if self.coverage[cell] == 0.0 => {}
            _ => {
                for shape in self.placements.shapes {
                    for offset in &shape.offsets {
                        let placement = IndexedPlacement { shape, origin: cell - offset };
                        visit(placement, self.remove(placement));
                    }
                }
            }
        }
    }

    /// The same for a straight craft.
    #[inline(always)]
    fn remove_covering_for_ship<const LENGTH: usize>(
        &mut self,
        cell: CellIndex,
        mut visit: impl FnMut(IndexedPlacement, bool),
    ) {
        let [down, across] = self.placements.shapes else {
            unreachable!("a ship lies in two ways")
        };
        // Knowing that a row is short, the compiler checks bounds once and not for each cell.
        let row = usize::from(down.offsets[1] as u8);
        // Across goes first, or its wide loads would wait for the other's narrow stores.
        let lost_across = self.remove_in_line::<LENGTH>(across, 1, cell);
        let lost_down = self.remove_in_line::<LENGTH>(down, row, cell);
        for (shape, step, lost) in [(down, row, lost_down), (across, 1, lost_across)] {
            for back in 0..LENGTH {
                let was_free = lost >> (LENGTH - 1 - back) & 1 == 1;
                visit(IndexedPlacement { shape, origin: cell - back * step }, was_free);
            }
        }
    }

    /// Removes one shape's places through `spot`, and returns the set of those that were free.
    /// That is as good as random, so it takes no branch on it.
    #[inline(always)]
    fn remove_in_line<const LENGTH: usize>(
        &mut self,
        shape: &Shape,
        step: usize,
        cell: CellIndex,
    ) -> usize {
        let (reach, bit) = ((LENGTH - 1) * step, shape.bit);
        let (fits, mut lost) = (&mut self.fits[cell - reach..][..reach + 1], 0);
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

    /// Removes the free places that lie next to `spot`.
    pub fn remove_beside(&mut self, cell: CellIndex) {
        for shape in self.placements.shapes {
            for &offset in &shape.neighbours {
                self.remove(IndexedPlacement { shape, origin: cell.wrapping_add_signed(-offset) });
            }
        }
    }

    #[inline]
    fn remove(&mut self, placement: IndexedPlacement) -> bool {
        let was_free = self.fits[placement.origin] & placement.shape.bit != 0;
        if was_free {
            self.fits[placement.origin] ^= placement.shape.bit;
            self.free -= 1;
            placement.cells().for_each(|cell| self.coverage[cell] -= 1.0);
        }
        was_free
    }
}
