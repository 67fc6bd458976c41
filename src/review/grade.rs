//! One shot, graded.

use std::sync::Arc;

use crate::{
    model::{Coord, Shot, Side},
    strategy::{Method, Odds, Waste},
};

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    /// It could not hit.
    Wasted,
}

/// The least worth for each grade.
const STEPS: [(f64, Grade); 3] =
    [(0.95, Grade::Best), (0.75, Grade::Good), (0.5, Grade::Inaccuracy)];

/// Above this worth the measure cannot tell which shot is the better, so none has a cost.
const FULL_MARKS: f64 = 0.85;

/// From 0 to 1: about the share of a shot that is thrown away.
pub(super) fn cost(worth: f64) -> f64 {
    (1.0 - worth / FULL_MARKS).max(0.0)
}

impl Grade {
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Wasted];

    /// For a shot that could hit.
    pub(super) fn of(worth: f64) -> Self {
        STEPS.iter().find(|&&(least, _)| worth >= least).map_or(Self::Mistake, |&(_, grade)| grade)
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
    /// That of hitting, from what the shooter knew.
    pub chance: f64,
    /// The shot's own cell, if it is as good as any.
    pub best: Coord,
    pub best_chance: f64,
    /// How the chances were found.
    pub method: Method,
    /// Player 1's, after the shot.
    pub win_chance: f64,
    pub(super) cost: f64,
    pub(super) waste: Option<Waste>,
    /// Estimates are not kept, since they are many and quick to make again.
    pub(super) odds: Option<Arc<Odds>>,
}
