//! Where to shoot and where to hide.
//!
//! A choice depends on the view and the seed alone. What a strategy keeps between shots is only a
//! cache of what it has read in the view, so it can join a match at any point. Work is budgeted by
//! counts, and the arithmetic keeps to operations that every machine rounds alike.

mod density;
mod evidence;
mod expert;
mod explain;
mod hunt;
mod lattice;
mod odds;

mod packing;
mod placer;
mod planner;
mod scores;
mod sea;
mod squadron;

use rand::SeedableRng;

pub(crate) use density::Density;
pub(crate) use expert::Expert;
pub(crate) use hunt::Hunt;
pub(crate) use odds::{Method, Odds};
pub(crate) use placer::{NoLayout, Placer};

use crate::model::{Coord, Layout, View};

/// Unlike `StdRng`, it gives the same numbers in every version and on every machine.
pub(crate) type Generator = rand::rngs::Xoshiro256PlusPlus;

/// One computer player's mind, for one game.
pub(crate) trait Strategy {
    /// Its word in a player spec.
    const NAME: &'static str;
    /// Its kind, as shown after a name.
    const KIND: &'static str;

    fn new(view: &View, seed: i64) -> Self;

    /// An unseen cell, if there is one. `view` must go on from that of the last call.
    fn aim(&mut self, view: &View) -> Option<Coord>;

    /// Places the crafts that `layout` lacks.
    fn hide(layout: &mut Layout, generator: &mut Generator) -> Result<(), NoLayout> {
        Placer::complete(layout, generator)
    }
}

/// A seed that depends on all of `parts`, and resembles none.
pub(crate) fn derive_seed(parts: &[i64]) -> i64 {
    // SplitMix64's finaliser.
    let mix = |state: u64, &part: &i64| {
        let z = (state ^ part.cast_unsigned()).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    };
    parts.iter().fold(0, mix).cast_signed()
}

pub(crate) fn generator(parts: &[i64]) -> Generator {
    Generator::seed_from_u64(derive_seed(parts).cast_unsigned())
}

#[cfg(test)]
mod tests;
