//! All that decides a tournament's games. It is the first line of a results file.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Format, Schedule, Sprt};
use crate::protocol::scene::RulesBody;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contest {
    pub entrants: Vec<Entry>,
    pub rules: RulesBody,
    /// As text, since not every reader of JSON can hold it as a number.
    pub seed: String,
    #[serde(flatten)]
    pub format: Format,
    pub sprt: Option<Sprt>,
    pub move_ms: Option<u32>,
    pub game_ms: Option<u32>,
    pub shard: Shard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub name: String,
    pub spec: String,
    /// Its folder, as the file of entrants gives it.
    pub dir: Option<String>,
    /// Of a script's text.
    pub checksum: Option<String>,
    /// Why it does not play, if it doesn't.
    pub skipped: Option<String>,
}

/// Which of how many shares of the series, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shard(pub u64, pub u64);

impl Shard {
    pub const WHOLE: Self = Self(1, 1);

    pub fn has(self, series: u64) -> bool {
        series % self.1 + 1 == self.0
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let both =
            text.split_once('/').and_then(|(own, all)| own.parse().ok().zip(all.parse().ok()));
        both.filter(|(own, all)| (1..=*all).contains(own))
            .map(|(own, all)| Self(own, all))
            .ok_or("write it like 2/8, counting from 1")
    }
}

impl Contest {
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.entrants.len(), self.format)
    }

    /// Whether both are to play.
    pub fn has_pair(&self, pair: [usize; 2]) -> bool {
        pair.iter().all(|&entrant| self.entrants[entrant].skipped.is_none())
    }

    /// The first thing, other than the shard, in which `other` would play different games.
    pub fn difference(&self, other: &Self) -> Option<String> {
        // Why an entrant was skipped may be worded differently on another machine.
        let plain = |entry: &Entry| Entry {
            skipped: entry.skipped.as_ref().map(|_| String::new()),
            ..entry.clone()
        };
        let changed = self
            .entrants
            .iter()
            .zip(&other.entrants)
            .find(|(own, other)| plain(own) != plain(other));
        let (own_format, format) = (self.format, other.format);
        let settings = [
            ("the number of entrants", self.entrants.len() != other.entrants.len()),
            ("the rules", self.rules != other.rules),
            ("--seed", self.seed != other.seed),
            ("--games", own_format.games != format.games),
            ("--series", own_format.series != format.series),
            ("--gauntlet", own_format.gauntlet != format.gauntlet),
            ("--sprt", self.sprt != other.sprt),
            ("--move-ms", self.move_ms != other.move_ms),
            ("--game-ms", self.game_ms != other.game_ms),
        ];
        let setting =
            settings.into_iter().find(|(_, differs)| *differs).map(|(what, _)| what.to_owned());
        setting.or(changed.map(|(own, _)| format!("the entrant {}", own.name)))
    }

    /// Whether one that was read from a file could have been played.
    pub(super) fn is_sound(&self) -> bool {
        let is_count =
            |games: u64| games.is_multiple_of(2) && (2..=super::MOST_GAMES).contains(&games);
        (2..=super::MOST_ENTRANTS).contains(&self.entrants.len())
            && is_count(self.format.games)
            && is_count(self.format.series)
            && (1..=self.shard.1).contains(&self.shard.0)
    }
}
