//! The computer players' strategies, which choose where to shoot and where to hide a fleet.
//!
//! A choice depends only on the view and the seed, and for `admiral` on earlier games too. A
//! strategy keeps nothing between shots but a cache of what it has read from the view, so it can
//! join a battle at any point.
//!
//! A seed gives the same moves on every machine. To keep that true, the strategies limit their work
//! by counting steps rather than time, and use only arithmetic that rounds the same everywhere.
//!
//! | Word | Meaning |
//! |---|---|
//! | open hit | A hit that is not known to belong to a sunk craft. If the answers tell no sinkings, every hit is open. |
//! | free placement | A placement that the shots still allow, and that covers no hit. |
//! | candidate | A placement that covers an open hit, where a craft afloat may be. |
//! | coverage | For each cell, the number of free placements that cover it. |
//! | wreck | A sunk craft. If crafts may touch, its placement can be uncertain. |
//! | span | The length of the longest straight line of cells in a craft, or 5 if that is less. |
//! | lattice | A set of diagonals, spaced so that every placement of a craft crosses one. |
//! | search | Shooting to find a craft that has not been hit. |
//! | targeting | Shooting to sink a craft that has been hit. |

mod admiral;
mod appraisal;
mod by_kind;
mod crowded;
mod density;
mod endgame;
mod evidence;
mod expert;
mod geometry;
mod hit_odds;
mod hunt;
mod indexed;
mod kind_state;
mod lattice;
mod layouts;
mod odds;
mod packing;
mod placer;
mod planner;
pub(crate) mod playout;
mod scores;
mod shooter;
mod targeting;

use rand::SeedableRng;

pub use admiral::train_admiral;
pub(crate) use admiral::{Admiral, Lesson};
pub(crate) use appraisal::{Appraisal, Appraiser, Waste};
pub(crate) use density::Density;
pub(crate) use expert::{Expert, Motive};
pub(crate) use geometry::shape_memory;
pub(crate) use hunt::Hunt;
pub use layouts::Layouts;
pub(crate) use layouts::likely_layout;
pub use odds::Odds;
pub(crate) use odds::{Clue, Clues, Inference, Method, Which};
pub use placer::NoLayout;
pub(crate) use placer::Placer;
pub(crate) use shooter::{Aim, Shooter};

use crate::model::{Layout, View};

/// The random number generator. Unlike `StdRng`, it gives the same numbers in every version of
/// `rand` and on every machine.
pub(crate) type Generator = rand::rngs::Xoshiro256PlusPlus;

/// How a computer player shoots and hides. Each value plays one game.
pub(crate) trait Strategy: Aim {
    /// The name that selects this strategy in a player spec.
    const NAME: &'static str;
    /// The kind of player, which is shown after the player's name.
    const KIND: &'static str;

    fn new(view: &View, seed: i64) -> Self;

    /// Places the crafts that `layout` lacks.
    fn hide(layout: &mut Layout, generator: &mut Generator) -> Result<(), NoLayout> {
        Placer::complete(layout, generator)
    }
}

/// Returns a random seed, for when the user gave none.
pub(crate) fn fresh_seed() -> i64 {
    rand::random_range(0..=i64::MAX)
}

/// Hashes `parts` into a new seed.
pub(crate) fn derive_seed(parts: &[i64]) -> i64 {
    // This is the mixing step of SplitMix64.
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
