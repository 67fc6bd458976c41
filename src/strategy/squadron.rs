//! The places still open to the crafts of one kind, and how they cover the board.

use super::sea::{Berths, Place, Sea, Shape};
use crate::model::CraftKind;

/// By a ship's length from 2, and by the set of its places in a line that are lost: how many of
/// them covered each cell of that line.
static COVER_LOST: [[[f32; 9]; 32]; 4] = {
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
pub(super) struct Squadron {
    pub kind: CraftKind,
    pub afloat: usize,
    pub berths: &'static Berths,
    /// For each spot, the bits of the shapes that are free with their origin there.
    pub fits: Vec<u8>,
    /// For each spot, how many free places cover it.
    pub cover: Vec<f32>,
    pub free: usize,
}

impl Squadron {
    pub fn new(sea: &'static Sea, kind: CraftKind, afloat: usize) -> Self {
        let berths = sea.berths(kind);
        let (fits, cover) = (berths.fits.clone(), berths.cover.clone());
        Self { kind, afloat, berths, fits, cover, free: berths.places.len() }
    }

    /// Goes back to the counts of `earlier`, without allocating.
    pub fn reset_to(&mut self, earlier: &Self) {
        self.fits.copy_from_slice(&earlier.fits);
        self.cover.copy_from_slice(&earlier.cover);
        self.free = earlier.free;
    }

    pub fn free_places(&self) -> impl Iterator<Item = Place> {
        self.berths
            .places
            .iter()
            .copied()
            .filter(|place| self.fits[place.origin] & place.shape.bit != 0)
    }

    /// The chance that some craft of the kind is at a given free place, if all of them are free.
    pub fn share(&self) -> f32 {
        self.afloat as f32 / (self.free as f32).max(0.5)
    }

    /// Removes the free places that cover `spot`.
    #[inline]
    pub fn remove_through(&mut self, spot: usize) {
        self.sift_through(spot, |_, _| {});
    }

    /// The same, and hands `visit` those places and perhaps others, each with whether it was free.
    #[inline(always)]
    pub fn sift_through(&mut self, spot: usize, mut visit: impl FnMut(Place, bool)) {
        match (self.kind.is_aircraft(), self.berths.span) {
            (false, 2) => self.sift_ships_through::<2>(spot, visit),
            (false, 3) => self.sift_ships_through::<3>(spot, visit),
            (false, 4) => self.sift_ships_through::<4>(spot, visit),
            (false, 5) => self.sift_ships_through::<5>(spot, visit),
            _ if self.cover[spot] == 0.0 => {}
            _ => {
                for shape in self.berths.shapes {
                    for offset in &shape.cells {
                        let place = Place { shape, origin: spot - offset };
                        visit(place, self.remove(place));
                    }
                }
            }
        }
    }

    /// The same for a straight craft.
    #[inline(always)]
    fn sift_ships_through<const LENGTH: usize>(
        &mut self,
        spot: usize,
        mut visit: impl FnMut(Place, bool),
    ) {
        let [down, across] = self.berths.shapes else { unreachable!("a ship lies in two ways") };
        // Knowing that a row is short, the compiler checks bounds once and not for each cell.
        let row = usize::from(down.cells[1] as u8);
        // Across goes first, or its wide loads would wait for the other's narrow stores.
        let lost_across = self.remove_in_line::<LENGTH>(across, 1, spot);
        let lost_down = self.remove_in_line::<LENGTH>(down, row, spot);
        for (shape, step, lost) in [(down, row, lost_down), (across, 1, lost_across)] {
            for back in 0..LENGTH {
                let was_free = lost >> (LENGTH - 1 - back) & 1 == 1;
                visit(Place { shape, origin: spot - back * step }, was_free);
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
        spot: usize,
    ) -> usize {
        let (reach, bit) = ((LENGTH - 1) * step, shape.bit);
        let (fits, mut lost) = (&mut self.fits[spot - reach..][..reach + 1], 0);
        for at in 0..LENGTH {
            let was_free = usize::from(fits[at * step] & bit != 0);
            fits[at * step] &= !bit;
            self.free -= was_free;
            lost |= was_free << at;
        }
        let cover = &mut self.cover[spot - reach..][..2 * reach + 1];
        for at in 0..2 * LENGTH - 1 {
            cover[at * step] -= COVER_LOST[LENGTH - 2][lost][at];
        }
        lost
    }

    /// Removes the free places that lie next to `spot`.
    pub fn remove_beside(&mut self, spot: usize) {
        for shape in self.berths.shapes {
            for &offset in &shape.shore {
                self.remove(Place { shape, origin: spot.wrapping_add_signed(-offset) });
            }
        }
    }

    #[inline]
    fn remove(&mut self, place: Place) -> bool {
        let was_free = self.fits[place.origin] & place.shape.bit != 0;
        if was_free {
            self.fits[place.origin] ^= place.shape.bit;
            self.free -= 1;
            place.spots().for_each(|spot| self.cover[spot] -= 1.0);
        }
        was_free
    }
}
