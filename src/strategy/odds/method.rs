//! What each way of finding the odds returns.

use crate::strategy::geometry::IndexedPlacement;

/// How the odds were computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Every layout was counted, and there are this many.
    Counted(u128),
    /// The odds come from enough random layouts to be reliable.
    Sampled,
    /// The board is so crowded that there were few useful samples, or that they came from a biased
    /// search.
    Rough,
    /// Each craft was counted as if the others were not there, which is much quicker.
    Estimated,
}

/// The chance of each placement, if every layout that fits the clues is equally likely.
#[derive(Clone, Debug)]
pub(in crate::strategy) struct CraftOdds {
    /// It leaves out the placements that the clues plainly forbid.
    pub chances: Vec<(IndexedPlacement, f64)>,
    pub method: Method,
    /// No cell's chance is further than this from the truth, with 95% confidence.
    pub error: f64,
}
