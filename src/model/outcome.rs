//! How a battle ends.

use std::{fmt, str::FromStr};

use super::{
    Side, UnknownWord,
    words::{look_up, printable},
};

/// The end of a battle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This side sank every enemy craft.
    Won(Side),
    /// This side forfeited, and so lost.
    Forfeited(Side, Forfeit),
}

impl Outcome {
    /// The side that won.
    pub fn winner(&self) -> Side {
        match self {
            Self::Won(winner) => *winner,
            Self::Forfeited(loser, _) => loser.opponent(),
        }
    }
}

/// The kinds of forfeit. Each displays as its name in JSON and records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ForfeitReason {
    /// An answer came too late.
    Timeout,
    /// An answer broke the rules.
    IllegalMove,
    /// An answer was not a move.
    Malformed,
    /// The player's output ended while an answer was due.
    Crashed,
    /// The player gave up.
    Resigned,
    /// The player fired far more shots than any game needs.
    TooManyShots,
    /// The player had no shot left in a match that must have a winner.
    OutOfShots,
}

impl ForfeitReason {
    const ALL: [Self; 7] = [
        Self::Timeout,
        Self::IllegalMove,
        Self::Malformed,
        Self::Crashed,
        Self::Resigned,
        Self::TooManyShots,
        Self::OutOfShots,
    ];

    pub(crate) fn name(self) -> &'static str {
        [
            "timeout",
            "illegal_move",
            "malformed",
            "crashed",
            "resigned",
            "too_many_shots",
            "out_of_shots",
        ][self as usize]
    }
}

impl fmt::Display for ForfeitReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for ForfeitReason {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        look_up("forfeit reason", word, &Self::ALL, Self::name)
    }
}

/// Why a player lost without being sunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    reason: ForfeitReason,
    detail: String,
}

impl Forfeit {
    /// A forfeit explained by `detail`, whose control characters are escaped.
    pub fn new(reason: ForfeitReason, detail: &str) -> Self {
        Self { reason, detail: printable(detail) }
    }

    pub(crate) fn out_of_shots() -> Self {
        Self::new(ForfeitReason::OutOfShots, "its script ran out")
    }

    pub(crate) fn resignation() -> Self {
        Self::new(ForfeitReason::Resigned, "gave up")
    }

    /// Its kind.
    pub fn reason(&self) -> ForfeitReason {
        self.reason
    }

    /// The reason in words, on one line.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.reason.name().replace('_', " "), self.detail)
    }
}
