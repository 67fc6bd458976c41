//! The places still open to the crafts of one kind, and how they cover the board.

use super::sea::{Berths, Place, Sea};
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

    /// Removes the free places that cover `spot`, and hands each to `removed`.
    #[inline]
    pub fn remove_through(&mut self, spot: usize, mut removed: impl FnMut(Place)) {
        if self.cover[spot] == 0.0 {
            return;
        }
        match (self.kind.is_aircraft(), self.berths.span) {
            (false, 2) => self.remove_ships_through::<2>(spot, removed),
            (false, 3) => self.remove_ships_through::<3>(spot, removed),
            (false, 4) => self.remove_ships_through::<4>(spot, removed),
            (false, 5) => self.remove_ships_through::<5>(spot, removed),
            _ => {
                for shape in self.berths.shapes {
                    for offset in &shape.cells {
                        let place = Place { shape, origin: spot - offset };
                        if self.remove(place) {
                            removed(place);
                        }
                    }
                }
            }
        }
    }

    /// The same for a straight craft. Which places are free is as good as random, so it takes no branch on that.
    #[inline]
    fn remove_ships_through<const LENGTH: usize>(
        &mut self,
        spot: usize,
        mut removed: impl FnMut(Place),
    ) {
        for shape in self.berths.shapes {
            let step = shape.cells[1];
            let (first, reach) = (spot - (LENGTH - 1) * step, (LENGTH - 1) * step);
            let (fits, mut lost) = (&mut self.fits[first..=spot], 0_usize);
            for at in 0..LENGTH {
                lost |= usize::from(fits[at * step] & shape.bit != 0) << at;
                fits[at * step] &= !shape.bit;
            }
            let (cover, losses) =
                (&mut self.cover[first..=spot + reach], &COVER_LOST[LENGTH - 2][lost]);
            (0..2 * LENGTH - 1).for_each(|at| cover[at * step] -= losses[at]);
            // Every lost place covered `spot`.
            self.free -= losses[LENGTH - 1] as usize;
            while let Some(at) = lost.checked_ilog2().map(|at| at as usize) {
                lost ^= 1 << at;
                removed(Place { shape, origin: first + at * step });
            }
        }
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
