//! What a tournament found: as text, JSON, a spreadsheet or a page.

mod data;
mod error;
mod files;
mod games;
mod html;
mod merge;
mod options;
mod text;

use std::fmt;

pub use error::TournamentError;
pub use options::ReportOptions;

use super::{
    Ledger, Rating, Sprt, Standings, Verdict, elo::Fit, series_result::Score, settings::Entry,
};
use crate::model::{
    self, Ranking, Scoring,
    words::{counted, joined, printable},
};

/// The results of a [`Tournament`](super::Tournament). It displays as the tables that `battleship tournament` prints.
pub struct Report {
    ledger: Ledger,
    fit: Fit,
    /// Best first.
    rows: Vec<Row>,
    /// The entrants ranked by each of the course's scores, if that was asked for.
    rankings: Vec<(Scoring, Ranking)>,
    is_interrupted: bool,
}

struct Row {
    entrant: usize,
    entry: Entry,
    rating: Rating,
    wins: u64,
    losses: u64,
    forfeits: u64,
    score: Score,
}

impl Row {
    fn name(&self) -> String {
        printable(&self.entry.name)
    }
}

impl Report {
    pub(super) fn new(ledger: Ledger, options: &ReportOptions, is_interrupted: bool) -> Self {
        let standings = &ledger.standings;
        let row = |(entrant, rating)| {
            let (wins, losses) = standings.won_and_lost(entrant);
            Row {
                entrant,
                entry: ledger.settings.entrants[entrant].clone(),
                rating,
                wins,
                losses,
                forfeits: standings.forfeits(entrant),
                score: standings.score(entrant).clone(),
            }
        };
        let fit = standings.fit();
        let rows: Vec<Row> = fit.ranking().into_iter().map(row).collect();
        let ranking = |scoring| {
            let score =
                |row: &Row| model::Score::new(row.name(), standings.points(row.entrant, scoring));
            (scoring, rows.iter().map(score).collect())
        };
        let rankings = Scoring::BOTH.into_iter().filter(|_| options.scores).map(ranking).collect();
        Self { ledger, fit, rows, rankings, is_interrupted }
    }

    /// The wins and ratings. They identify an entrant by its index in [`Report::names`].
    pub fn standings(&self) -> &Standings {
        &self.ledger.standings
    }

    /// The names of all the entrants in order, including those that were skipped.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.ledger.settings.entrants.iter().map(|entry| &*entry.name)
    }

    /// The verdict of a sequential test, if it has reached one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.ledger.sprt()?.1
    }

    /// How many games of the whole tournament are not in the standings.
    pub fn missing_games(&self) -> u64 {
        self.ledger.missing_games()
    }

    /// Whether the [`Observer`](super::Observer) stopped the run.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    /// The wins of each against the other, if the schedule pairs them.
    fn meeting(&self, row: &Row, other: &Row) -> Option<[u64; 2]> {
        let (a, b) = (row.entrant, other.entrant);
        let meets = a != b && (!self.ledger.settings.format.gauntlet || a.min(b) == 0);
        meets.then(|| [self.ledger.standings.wins(a, b), self.ledger.standings.wins(b, a)])
    }

    /// The name of each entrant that was skipped, and the reason.
    pub fn skipped(&self) -> impl Iterator<Item = (&str, &str)> {
        self.ledger
            .settings
            .entrants
            .iter()
            .filter_map(|entry| Some((&*entry.name, entry.skipped.as_deref()?)))
    }

    /// Warnings that a reader needs in order to judge how far to trust the figures.
    pub fn caveats(&self) -> Vec<String> {
        let standings = &self.ledger.standings;
        let mut caveats = Vec::new();
        if let repeating @ 1.. = standings.repeating_pairs() {
            caveats.push(format!(
                "{} only repeated the same two games, which count once in the ratings",
                counted(repeating, "pair")
            ));
        }
        if let repeating @ 1.. = standings.pairs_with_repeated_series() {
            caveats.push(format!(
                "{} repeated whole series, which count once in the ratings; a bot should take its chances from the `seed` of each game",
                counted(repeating, "pair")
            ));
        }
        if self.ledger.settings.releases.len() > 1 {
            caveats.push(format!(
                "these games were played by battleship {}, whose computer players may differ",
                printable(&joined(&self.ledger.settings.releases, " and "))
            ));
        }
        caveats
    }

    /// A phrase such as `41 of 400 games missing`, if any are.
    fn shortfall(&self) -> Option<String> {
        let missing = self.ledger.missing_games();
        let all = missing + self.ledger.standings.games();
        (missing > 0).then(|| format!("{missing} of {} missing", counted(all, "game")))
    }

    fn verdict_in_words(&self) -> Option<String> {
        let ((llr, verdict), Sprt(low, high)) = (self.ledger.sprt()?, self.ledger.settings.sprt?);
        let [first, second] =
            [0, 1].map(|entrant| printable(&self.ledger.settings.entrants[entrant].name));
        let finding = match verdict {
            Some(Verdict::Better) => {
                format!("{first} is better than {second}: by {high} Elo rather than {low}")
            }
            Some(Verdict::NotBetter) => {
                format!("{first} is not better than {second}: by {low} Elo rather than {high}")
            }
            None => "no verdict".to_owned(),
        };
        Some(format!(
            "After {}, {finding} (LLR {llr:.2}, bounds ±{:.2}).",
            counted(self.ledger.standings.games(), "game"),
            Sprt::bound()
        ))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::of(self))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("standings", self.standings()).finish_non_exhaustive()
    }
}
