//! The cells that the crafts placed so far rule out for another craft.

use crate::strategy::geometry::{CellIndex, Geometry, IndexedPlacement};

pub(super) struct Blocked {
    /// One bit for each cell, so that a single mask tests a whole placement.
    bits: Vec<u8>,
    touching: bool,
}

impl Blocked {
    pub fn new(geometry: &Geometry, touching: bool) -> Self {
        Self { bits: vec![0; geometry.index_count() / 8 + size_of::<u128>()], touching }
    }

    #[inline]
    pub fn allows(&self, placement: IndexedPlacement) -> bool {
        let Some(mask) = placement.shape.mask else {
            return placement.cells().all(|cell| self.bits[cell / 8] >> (cell % 8) & 1 == 0);
        };
        let window = self.bits[placement.origin / 8..].first_chunk().expect("there is a margin");
        u128::from_le_bytes(*window) >> (placement.origin % 8) & mask == 0
    }

    pub fn add(&mut self, placement: IndexedPlacement) {
        let mut block = |cell: CellIndex| self.bits[cell / 8] |= 1 << (cell % 8);
        placement.cells().for_each(&mut block);
        if !self.touching {
            placement.neighbours().for_each(block);
        }
    }

    pub fn clear(&mut self) {
        self.bits.fill(0);
    }
}
