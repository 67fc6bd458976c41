//! The grade of a single shot.

use std::sync::Arc;

use crate::{
    model::{Coord, Shot, Side},
    strategy::{Method, Odds, Waste},
};

/// The grades, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// No other cell was clearly better.
    Best,
    /// It was nearly as good as the best.
    Good,
    /// It was at least half as good as the best.
    Inaccuracy,
    /// It was less than half as good as the best.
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
    /// Every grade, from best to worst.
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Wasted];

    /// Grades a shot that could have hit.
    pub(super) fn of(quality: f64) -> Self {
        MIN_QUALITIES
            .iter()
            .find(|&&(min_quality, _)| quality >= min_quality)
            .map_or(Self::Mistake, |&(_, grade)| grade)
    }

    /// Its word, such as `inaccuracy`.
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

/// One shot of a [`Review`](super::Review).
#[derive(Clone, Debug)]
pub struct Graded {
    /// Who fired it.
    pub by: Side,
    /// Its cell and its result.
    pub shot: Shot,
    /// How good a choice it was.
    pub grade: Grade,
    /// The chance that the shot would hit, given what the shooter knew.
    pub chance: f64,
    /// The best cell to shoot. It is the shot's own cell if the grade is [`Grade::Best`].
    pub best: Coord,
    /// The chance that the best cell would hit.
    pub best_chance: f64,
    /// How the chances were computed.
    pub(crate) method: Method,
    /// Player 1's chance of winning after the shot.
    pub win_chance: f64,
    pub(super) cost: f64,
    pub(super) waste: Option<Waste>,
    /// The odds before the shot. Estimated odds are not kept, because there can be many and they
    /// are quick to recompute.
    pub(super) odds: Option<Arc<Odds>>,
}
