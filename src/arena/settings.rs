//! All that decides a tournament's games. It is the first line of a results file.

use std::{collections::BTreeSet, io, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Sprt,
    schedule::{Format, Schedule},
};
use crate::model::Rules;

pub(crate) const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// The releases that have played its games.
    #[serde(default = "releases_of_version_1")]
    pub releases: BTreeSet<String>,
    pub entrants: Vec<Entry>,
    pub rules: Rules,
    /// A string, since not every JSON reader can hold a 64-bit number.
    pub seed: String,
    #[serde(flatten)]
    pub format: Format,
    pub sprt: Option<Sprt>,
    pub move_ms: Option<u32>,
    pub game_ms: Option<u32>,
    pub shard: Shard,
}

fn releases_of_version_1() -> BTreeSet<String> {
    BTreeSet::from(["0.1.0".to_owned()])
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub name: String,
    pub spec: String,
    /// Its folder, as the file of entrants gives it.
    pub dir: Option<String>,
    /// A checksum of its script or its bot's files, so that resuming notices an edit.
    /// Version 1 has none for a bot.
    pub checksum: Option<String>,
    /// Why it does not play, if it doesn't.
    pub skipped: Option<String>,
}

impl Entry {
    /// How the two differ. The reason for a skip is ignored, since machines word it differently.
    fn difference(&self, other: &Self) -> Option<String> {
        let is_same = (&self.name, &self.spec, &self.dir, self.skipped.is_some())
            == (&other.name, &other.spec, &other.dir, other.skipped.is_some());
        let checksums = self.checksum.as_ref().zip(other.checksum.as_ref());
        let is_edited = checksums.is_some_and(|(own, other)| own != other);
        match (is_same, is_edited) {
            (true, false) => None,
            (true, true) => {
                Some(format!("the entrant {}, whose files have been edited", self.name))
            }
            (false, _) => Some(format!("the entrant {}", self.name)),
        }
    }
}

/// One share of a tournament's series. The default is the whole tournament.
///
/// ```
/// let second_of_eight: battleship::arena::Shard = "2/8".parse()?;
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard(pub(crate) u64, pub(crate) u64);

impl Default for Shard {
    fn default() -> Self {
        Self(1, 1)
    }
}

impl Shard {
    pub(super) fn has(self, series: u64) -> bool {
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

impl Settings {
    pub fn seed(&self) -> io::Result<i64> {
        self.seed.parse().map_err(|_| io::Error::other("the results file's seed is damaged"))
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.entrants.len(), self.format)
    }

    /// Whether neither entrant is skipped.
    pub fn has_pair(&self, pair: [usize; 2]) -> bool {
        pair.iter().all(|&entrant| self.entrants[entrant].skipped.is_none())
    }

    /// Merges another heading of this tournament, which may add games, a release or checksums. It
    /// fails with the first setting that differs, other than the shard.
    pub fn merge(&mut self, other: &Self) -> Result<(), String> {
        self.difference(other).map_or(Ok(()), Err)?;
        self.format.games = self.format.games.max(other.format.games);
        self.releases.extend(other.releases.iter().cloned());
        for (own, other) in self.entrants.iter_mut().zip(&other.entrants) {
            own.checksum = own.checksum.take().or_else(|| other.checksum.clone());
        }
        Ok(())
    }

    fn difference(&self, other: &Self) -> Option<String> {
        let (own_format, format) = (self.format, other.format);
        let series = format!("--series, which is {} and {}", own_format.series, format.series);
        let settings = [
            ("the number of entrants", self.entrants.len() != other.entrants.len()),
            ("the rules", self.rules != other.rules),
            ("--seed", self.seed != other.seed),
            (&series, own_format.series != format.series),
            ("--gauntlet", own_format.gauntlet != format.gauntlet),
            ("--sprt", self.sprt != other.sprt),
            ("--move-ms", self.move_ms != other.move_ms),
            ("--game-ms", self.game_ms != other.game_ms),
        ];
        let setting =
            settings.into_iter().find(|(_, differs)| *differs).map(|(what, _)| what.to_owned());
        let mut entrants = self.entrants.iter().zip(&other.entrants);
        setting.or_else(|| entrants.find_map(|(own, other)| own.difference(other)))
    }

    /// Whether settings that were read from a file describe a possible tournament.
    pub(super) fn is_valid(&self) -> bool {
        let is_count =
            |games: u64| games.is_multiple_of(2) && (2..=super::MAX_GAMES).contains(&games);
        (2..=super::MAX_ENTRANTS).contains(&self.entrants.len())
            && is_count(self.format.games)
            && is_count(self.format.series)
            && (1..=self.shard.1).contains(&self.shard.0)
    }
}
