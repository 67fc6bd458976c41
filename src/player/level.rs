//! The built-in computer players.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{SendPlayer, admiral::AdmiralPlayer, computer::Computer, random::RandomPlayer};
use crate::{
    model::{UnknownWord, words::look_up},
    strategy::{Density, Expert, Hunt},
};

/// A built-in computer player. It displays as its name in a spec, such as `hunt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// The course's player, which shoots blind.
    Random,
    /// It searches on a lattice, and follows up its hits.
    Hunt,
    /// It shoots where the crafts are likeliest to be.
    Density,
    /// It is the best at sinking a fleet that was placed at random.
    Expert,
    /// The strongest in a match. It learns its opponent.
    Admiral,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] =
        &[Self::Random, Self::Hunt, Self::Density, Self::Expert, Self::Admiral];

    /// Its name in a spec.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Makes a player whose every choice follows from `seed`.
    ///
    /// ```
    /// let player = battleship::Level::Hunt.create("Ben", 7);
    /// assert_eq!(player.spec(), "hunt:7");
    /// ```
    pub fn create(self, name: &str, seed: i64) -> Box<SendPlayer> {
        match self {
            Self::Random => Box::new(RandomPlayer::new(name, seed)),
            Self::Hunt => Computer::<Hunt>::boxed(name, seed),
            Self::Density => Computer::<Density>::boxed(name, seed),
            Self::Expert => Computer::<Expert>::boxed(name, seed),
            Self::Admiral => AdmiralPlayer::boxed(name, seed),
        }
    }

    pub(crate) fn help_line(self) -> &'static str {
        self.words()[1]
    }

    pub(crate) fn menu_label(self) -> &'static str {
        self.words()[2]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Random => ["random", "the course's blind player", "Beginner: shoots blind"],
            Self::Hunt => [
                "hunt",
                "easy: searches on a lattice, and follows up hits",
                "Easy: follows up its hits",
            ],
            Self::Density => ["density", "strong and instant", "Strong: plays the odds"],
            Self::Expert => [
                "expert",
                "the best shot at fleets placed at random",
                "Expert: plans ahead and hides well",
            ],
            Self::Admiral => [
                "admiral",
                "the strongest in a match: hard to foresee, and learns its opponent",
                "Admiral: learns your habits",
            ],
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        look_up("level", word, Self::ALL, Self::name)
    }
}
