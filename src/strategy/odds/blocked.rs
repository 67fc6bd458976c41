//! The spots where some crafts leave no room for another.

use crate::strategy::{evidence::Evidence, sea::Place};

pub(super) struct Blocked {
    /// One for each spot, so that a place is tested with one mask.
    bits: Vec<u8>,
    touching: bool,
}

impl Blocked {
    pub fn new(evidence: &Evidence) -> Self {
        let bits = vec![0; evidence.unseen.len() / 8 + size_of::<u128>()];
        Self { bits, touching: evidence.touching }
    }

    #[inline]
    pub fn allows(&self, place: Place) -> bool {
        let window = self.bits[place.origin / 8..].first_chunk().expect("there is a margin");
        u128::from_le_bytes(*window) >> (place.origin % 8) & place.shape.mask == 0
    }

    pub fn add(&mut self, place: Place) {
        let mut block = |spot: usize| self.bits[spot / 8] |= 1 << (spot % 8);
        place.spots().for_each(&mut block);
        if !self.touching {
            place.shore().for_each(block);
        }
    }

    pub fn clear(&mut self) {
        self.bits.fill(0);
    }
}
