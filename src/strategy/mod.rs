//! Where to shoot and where to hide.
//!
//! A choice depends on the view and the seed alone, and for `admiral` on earlier games. What a strategy keeps between shots is only a
//! cache of what it has read in the view, so it can join a match at any point. Work is budgeted by
//! counts, and the arithmetic keeps to operations that every machine rounds alike.
//!
//! | Word | Meaning |
//! |---|---|
//! | sea | A board's geometry, laid out so that moving a shape is adding a number. |
//! | spot | The number of a cell in a sea. |
//! | shape | One way that a kind of craft can lie. |
//! | place | A shape at a spot: one position of one craft. |
//! | shore | The cells next to a place. |
//! | berths | Every place of one kind of craft on an empty board. |
//! | span | The longest straight line of cells in a craft. |
//! | squadron | The crafts afloat of one kind, and their *free* places, which no shot has touched. |
//! | cover | For each spot, how many free places include it. |
//! | open hit | A hit that no sunk craft is known to account for. |
//! | lead | A place through an open hit, where a craft that is afloat may be. |
//! | wreck | A sunk craft; where crafts may touch, it may have several possible places. |
//! | evidence | The squadrons, leads and wrecks that the shots so far leave possible. |
//! | lattice | Diagonals so spaced that every place of a craft crosses one. |
//! | plan | The cells to shoot, in order, for as long as they miss. |

pub(crate) mod admiral;
mod appraisal;
mod density;
mod evidence;
mod expert;
mod geometry;
mod hit_odds;
mod hunt;
mod kind_state;
mod lattice;
mod layouts;
mod odds;
mod packing;
mod placer;
mod planner;
pub(crate) mod playout;
mod scores;
mod targeting;

use rand::SeedableRng;

pub(crate) use admiral::{Admiral, Lesson};
pub(crate) use appraisal::{Appraisal, Appraiser, Waste};
pub(crate) use density::Density;
pub(crate) use expert::Expert;
pub(crate) use hunt::Hunt;
pub use layouts::Layouts;
pub(crate) use odds::Method;
pub use odds::Odds;
pub use placer::NoLayout;
pub(crate) use placer::Placer;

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

/// A seed that nobody chose.
pub(crate) fn fresh_seed() -> i64 {
    rand::random_range(0..=i64::MAX)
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
