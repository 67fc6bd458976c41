//! The places still open to the crafts of one kind, and how they cover the board.

use super::sea::{Berths, Place, Sea};
use crate::model::CraftKind;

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
        for shape in self.berths.shapes {
            for offset in &shape.cells {
                let place = Place { shape, origin: spot - offset };
                if self.remove(place) {
                    removed(place);
                }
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
