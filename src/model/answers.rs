//! What the answer to a shot tells.

use std::{fmt, str::FromStr};

use super::{CraftKind, ShotResult, UnknownWord, words::look_up};

/// What the answer to a shot tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answers {
    /// Only whether the shot hit.
    Hit,
    /// Also whether it sank a craft, and of which kind.
    Sunk,
    /// Also the kind of every craft that it hits.
    Named,
}

impl Answers {
    pub(crate) const ALL: [Self; 3] = [Self::Hit, Self::Sunk, Self::Named];
    pub(crate) const NAMES: [&str; 3] = ["hit", "sunk", "named"];

    /// The answer to a shot at an intact cell of a craft.
    #[inline]
    pub(crate) fn for_damage(self, kind: CraftKind, has_sunk: bool) -> ShotResult {
        match (self, has_sunk) {
            (Self::Hit, _) | (Self::Sunk, false) => ShotResult::Hit,
            (Self::Named, false) => ShotResult::NamedHit(kind),
            (Self::Sunk | Self::Named, true) => ShotResult::Sunk(kind),
        }
    }

    fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Answers {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        look_up("kind of answers", word, &Self::ALL, Self::name)
    }
}
