//! The list of people's matches in the data folder.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Datelike, Local, Utc};

use super::{
    accuracies::{Accuracies, fingerprint},
    labels::{known_as, level_of},
    saved,
};
use crate::{
    model::{BySide, Outcome, Rules, Side, words::joined},
    script::record::{Note, Record},
};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub path: PathBuf,
    /// When it began.
    pub date: DateTime<Utc>,
    pub names: BySide<String>,
    pub rules: Rules,
    pub outcome: Option<Outcome>,
    pub shots: usize,
    /// The sides of the people at this machine: one or both.
    pub people: Vec<Side>,
    /// The opponent's level, if it is a built-in computer.
    pub level: Option<String>,
    /// Whether both sides were people, here or elsewhere.
    pub is_between_people: bool,
    pub used_hints: BySide<bool>,
    /// `None` until the match has been reviewed.
    pub accuracy: Option<BySide<Option<f64>>>,
    pub fingerprint: String,
    has_bot: bool,
    has_own_shots: bool,
}

/// A file that cannot be read as a record.
#[derive(Clone, Debug)]
pub(crate) struct Damaged {
    pub path: PathBuf,
    /// The error message. It starts with the path.
    pub cause: String,
}

impl Entry {
    /// `None` if no person played.
    fn of(record: &Record, path: &Path, date: DateTime<Utc>, known: &Accuracies) -> Option<Self> {
        let battle = record.battle();
        let people = saved::people_here(record).collect::<Vec<_>>();
        let own = *people.first()?;
        let fingerprint = fingerprint(battle);
        let contestants = Side::BOTH.map(|side| battle.contestant(side));
        Some(Self {
            path: path.to_owned(),
            date,
            names: known_as(contestants),
            rules: *battle.rules(),
            outcome: battle.outcome().cloned(),
            shots: battle.shots().len(),
            people,
            level: level_of(battle.contestant(own.opponent())).map(str::to_owned),
            is_between_people: contestants.iter().all(|contestant| contestant.is_person()),
            used_hints: BySide::from_fn(|side| record.notes.contains(&Note::UsedHints(side))),
            accuracy: known.of(&fingerprint).filter(|_| battle.outcome().is_some()),
            fingerprint,
            has_bot: contestants.iter().any(|contestant| contestant.is_bot()),
            has_own_shots: !battle.view(own).shots().is_empty(),
        })
    }

    pub fn winner(&self) -> Option<Side> {
        self.outcome.as_ref().map(Outcome::winner)
    }

    pub fn names_own_first(&self) -> [&str; 2] {
        [self.people[0], self.people[0].opponent()].map(|side| self.names[side].as_str())
    }

    /// `won` or `lost` for the person at this machine, or the winner's name if there were two.
    pub fn result(&self) -> String {
        let Some(outcome) = &self.outcome else { return "unfinished".to_owned() };
        let result = match self.people[..] {
            [own] => if own == outcome.winner() { "won" } else { "lost" }.to_owned(),
            _ => format!("{} won", self.names[outcome.winner()]),
        };
        result + if matches!(outcome, Outcome::Forfeited(..)) { ", forfeit" } else { "" }
    }

    /// The accuracy of each person at this machine, and whether hints were used: `81 hints`.
    pub fn accuracy_in_words(&self) -> String {
        let figures = self.people.iter().filter_map(|&side| self.accuracy?[side]);
        let figures = joined(figures.map(|figure| format!("{figure:.0}")), "/");
        let hints = if self.used_hints.0.contains(&true) { " hints" } else { "" };
        format!("{figures}{hints}").trim_start().to_owned()
    }

    /// The local date, with the time if it is in this year, or else with the year.
    pub fn local_date(&self) -> String {
        let date = self.date.with_timezone(&Local);
        let format = if date.year() == Local::now().year() { "%-d %b %H:%M" } else { "%-d %b %Y" };
        date.format(format).to_string()
    }
}

/// Every match, newest first. Each record is read as it is reached.
pub(crate) fn entries() -> impl Iterator<Item = Result<Entry, Damaged>> {
    let known = Accuracies::load();
    saved::dated_records().filter_map(move |(path, date)| match Record::open(&path) {
        Ok(record) => Entry::of(&record, &path, date.into(), &known).map(Ok),
        Err(error) => {
            saved::should_be_record(&path).then(|| Err(Damaged { path, cause: error.to_string() }))
        }
    })
}

/// The newest matches that a person can resume. Of those in which they have not fired yet, only one
/// is listed, and it comes last.
pub(crate) fn unfinished(limit: usize) -> Vec<Entry> {
    /// Reading further back would only slow the menu.
    const MAX_READ: usize = 200;
    let is_resumable = |entry: &Entry| {
        entry.outcome.is_none() && !entry.has_bot && !super::lock::is_in_play(&entry.path)
    };
    let resumable = entries().take(MAX_READ).flatten().filter(is_resumable);
    let (begun, unbegun): (Vec<_>, Vec<_>) = resumable.partition(|entry| entry.has_own_shots);
    begun.into_iter().chain(unbegun.into_iter().take(1)).take(limit).collect()
}
