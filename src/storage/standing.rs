//! How one person has done over their matches.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use super::history::Entry;
use crate::{
    model::{
        Side,
        words::{joined, printable},
    },
    player::Level,
};

const MAX_TREND_MATCHES: usize = 10;
const MAX_FRIENDS_IN_WORDS: usize = 4;

#[derive(Debug, Serialize)]
pub(crate) struct Standing {
    pub name: String,
    /// Their results against each level that they have finished a match with, easiest first.
    tally: Vec<AgainstLevel>,
    /// Their results against other people, the most played first.
    friends: Vec<AgainstFriend>,
    /// Their accuracy in their latest reviewed matches without hints, oldest first.
    accuracy: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct WinsAndLosses {
    won: usize,
    lost: usize,
}

#[derive(Debug, Serialize)]
struct AgainstLevel {
    level: &'static str,
    #[serde(flatten)]
    results: WinsAndLosses,
}

#[derive(Debug, Serialize)]
struct AgainstFriend {
    name: String,
    #[serde(flatten)]
    results: WinsAndLosses,
}

impl Standing {
    /// The standing of the person called `name`. `entries` are newest first.
    pub fn of<'a>(name: &str, entries: impl Iterator<Item = &'a Entry>) -> Self {
        let own = entries.filter_map(|entry| {
            Some((entry, *entry.people.iter().find(|&&side| entry.names[side] == name)?))
        });
        Self::new(name, &own.collect::<Vec<_>>())
    }

    /// Everyone's standing, in the order of their names.
    pub fn of_everyone(entries: &[Entry]) -> Vec<Self> {
        let mut by_name = BTreeMap::<&str, Vec<_>>::new();
        for entry in entries {
            for &side in &entry.people {
                by_name.entry(&entry.names[side]).or_default().push((entry, side));
            }
        }
        by_name.iter().map(|(name, own)| Self::new(name, own)).collect()
    }

    /// `own` has each of their matches, and their side in it.
    fn new(name: &str, own: &[(&Entry, Side)]) -> Self {
        let mut levels = BTreeMap::<String, WinsAndLosses>::new();
        let mut friends = BTreeMap::new();
        for &(entry, side) in own {
            let results = match &entry.level {
                _ if entry.outcome.is_none() => continue,
                Some(level) => levels.entry(level.to_lowercase()).or_default(),
                None if entry.is_between_people => {
                    friends.entry(entry.names[side.opponent()].clone()).or_default()
                }
                None => continue,
            };
            *if entry.winner() == Some(side) { &mut results.won } else { &mut results.lost } += 1;
        }
        let tally = Level::ALL.iter().map(|level| level.name());
        let tally =
            tally.filter_map(|level| Some(AgainstLevel { level, results: *levels.get(level)? }));
        let mut friends: Vec<_> =
            friends.into_iter().map(|(name, results)| AgainstFriend { name, results }).collect();
        friends.sort_by_key(|friend| Reverse(friend.results.won + friend.results.lost));

        let unaided = own.iter().filter(|&&(entry, side)| !entry.used_hints[side]);
        let mut accuracy: Vec<_> = unaided
            .filter_map(|&(entry, side)| entry.accuracy?[side])
            .take(MAX_TREND_MATCHES)
            .collect();
        accuracy.reverse();
        Self { name: name.to_owned(), tally: tally.collect(), friends, accuracy }
    }

    /// `Won–lost: hunt 3–1, expert 0–2, Ben 4–4`
    pub fn tally_in_words(&self) -> String {
        let levels = self.tally.iter().map(|own| (own.level.to_owned(), own.results));
        let friends = self
            .friends
            .iter()
            .take(MAX_FRIENDS_IN_WORDS)
            .map(|own| (printable(&own.name), own.results));
        let words = levels
            .chain(friends)
            .map(|(name, WinsAndLosses { won, lost })| format!("{name} {won}–{lost}"));
        match joined(words, ", ") {
            list if list.is_empty() => {
                "Won–lost: no finished match against a computer or a friend".to_owned()
            }
            list => format!("Won–lost: {list}"),
        }
    }

    /// The trend compares the later half of the matches with the earlier half.
    pub fn trend_in_words(&self) -> String {
        let (all, half) = (&self.accuracy, self.accuracy.len() / 2);
        let sum = |figures: &[f64]| figures.iter().sum::<f64>();
        let trend = match (sum(&all[all.len() - half..]) - sum(&all[..half])) / half as f64 {
            _ if all.is_empty() => {
                return "Accuracy: no match without hints is reviewed yet".to_owned();
            }
            _ if half == 0 => String::new(),
            rise @ 1.0.. => format!(", up {rise:.0}"),
            rise @ ..=-1.0 => format!(", down {:.0}", -rise),
            _ => ", steady".to_owned(),
        };
        format!(
            "Accuracy, oldest first: {}{trend}",
            joined(all.iter().map(|figure| format!("{figure:.0}")), " ")
        )
    }
}
