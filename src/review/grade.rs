//! The grade of a single shot.

use std::sync::Arc;

use crate::{
    model::{Coord, Shot, Side},
    strategy::{Method, Odds, Waste},
};

/// The grades, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    /// The shot could not have hit.
    Wasted,
}

/// The lowest quality that earns each grade. A shot's quality is its score divided by the best
/// cell's score.
const MIN_QUALITIES: [(f64, Grade); 3] =
    [(0.95, Grade::Best), (0.75, Grade::Good), (0.5, Grade::Inaccuracy)];

/// Above this quality the scores cannot tell which of two shots is better, so neither has a cost.
const MIN_QUALITY_WITHOUT_COST: f64 = 0.85;

/// Returns roughly what share of a shot was wasted, from 0 to 1.
pub(super) fn cost(quality: f64) -> f64 {
    (1.0 - quality / MIN_QUALITY_WITHOUT_COST).max(0.0)
}

impl Grade {
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Wasted];

    /// Grades a shot that could have hit.
    pub(super) fn of(quality: f64) -> Self {
        MIN_QUALITIES
            .iter()
            .find(|&&(min_quality, _)| quality >= min_quality)
            .map_or(Self::Mistake, |&(_, grade)| grade)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Wasted => "wasted",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Graded {
    pub by: Side,
    pub shot: Shot,
    pub grade: Grade,
    /// The chance that the shot would hit, given what the shooter knew.
    pub chance: f64,
    /// The best cell to shoot. It is the shot's own cell if the grade is [`Grade::Best`].
    pub best: Coord,
    pub best_chance: f64,
    /// How the chances were computed.
    pub method: Method,
    /// Player 1's chance of winning after the shot.
    pub win_chance: f64,
    pub(super) cost: f64,
    pub(super) waste: Option<Waste>,
    /// The odds before the shot. Estimated odds are not kept, because there can be many and they
    /// are quick to recompute.
    pub(super) odds: Option<Arc<Odds>>,
}
