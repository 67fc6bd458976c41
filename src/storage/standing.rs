//! How one person has done over their matches.

use serde::Serialize;

use super::history::Entry;
use crate::{model::words::joined, player::Level};

const MAX_TREND_MATCHES: usize = 10;

#[derive(Debug, Serialize)]
pub(crate) struct Standing {
    pub name: String,
    /// Their results against each level that they have finished a match with, easiest first.
    tally: Vec<WinsAndLosses>,
    /// Their accuracy in their latest reviewed matches without hints, oldest first.
    accuracy: Vec<f64>,
}

#[derive(Debug, Serialize)]
struct WinsAndLosses {
    level: &'static str,
    won: usize,
    lost: usize,
}

impl Standing {
    /// `entries` are newest first.
    pub fn of<'a>(name: &str, entries: impl Iterator<Item = &'a Entry> + Clone) -> Self {
        let own = entries.filter_map(|entry| {
            Some((entry, *entry.people.iter().find(|&&side| entry.names[side] == name)?))
        });
        let tally = |level: &'static str| {
            let is_against = |entry: &Entry| {
                entry.level.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(level))
            };
            let against = own.clone().filter(|(entry, _)| is_against(entry));
            let wins: Vec<_> =
                against.filter_map(|(entry, side)| Some(entry.winner()? == side)).collect();
            let won = wins.iter().filter(|&&won| won).count();
            (!wins.is_empty()).then_some(WinsAndLosses { level, won, lost: wins.len() - won })
        };
        let unaided = own.clone().filter(|&(entry, side)| !entry.used_hints[side]);
        let mut accuracy: Vec<_> = unaided
            .filter_map(|(entry, side)| entry.accuracy?[side])
            .take(MAX_TREND_MATCHES)
            .collect();
        accuracy.reverse();
        Self {
            name: name.to_owned(),
            tally: Level::ALL.iter().map(|level| level.name()).filter_map(tally).collect(),
            accuracy,
        }
    }

    /// `Won–lost: hunt 3–1, expert 0–2`
    pub fn tally_in_words(&self) -> String {
        let words =
            |WinsAndLosses { level, won, lost }: &WinsAndLosses| format!("{level} {won}–{lost}");
        match self.tally.is_empty() {
            true => "Won–lost: no finished match against a computer".to_owned(),
            false => format!("Won–lost: {}", joined(self.tally.iter().map(words), ", ")),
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
