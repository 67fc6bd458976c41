//! When the turn passes.

use std::{fmt, str::FromStr};

use super::{UnknownWord, words::look_up};

/// When the turn passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turns {
    /// After every shot.
    Alternate,
    /// After a shot that neither hits nor sinks.
    Streak,
    /// After one shot for each of the shooter's crafts afloat. The shooter calls them all before
    /// hearing any answer.
    Salvo,
    /// Like [`Turns::Salvo`], but each shot is answered at once.
    Burst,
}

impl Turns {
    pub(crate) const ALL: [Self; 4] = [Self::Alternate, Self::Streak, Self::Salvo, Self::Burst];
    pub(crate) const NAMES: [&str; 4] = ["alternate", "streak", "salvo", "burst"];

    /// Whether a turn has one shot for each of the shooter's crafts afloat.
    pub(crate) fn has_shot_per_craft(self) -> bool {
        matches!(self, Self::Salvo | Self::Burst)
    }

    fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Turns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Turns {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        look_up("turn order", word, &Self::ALL, Self::name)
    }
}
