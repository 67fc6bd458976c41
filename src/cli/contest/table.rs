//! The standings as every report shows them.

use crate::{
    arena::{Entry, Fit, Ledger, Rating, Score, Sprt, Verdict},
    model::{
        self, Ranking, Scoring,
        words::{counted, joined, printable},
    },
};

pub(super) struct Table<'a> {
    pub ledger: &'a Ledger,
    pub fit: Fit,
    /// Best first.
    pub rows: Vec<Row<'a>>,
    /// By the course's scores, if they were asked for.
    pub rankings: Vec<(Scoring, Ranking)>,
}

pub(super) struct Row<'a> {
    pub entrant: usize,
    pub entry: &'a Entry,
    pub rating: Rating,
    pub wins: u64,
    pub losses: u64,
    pub forfeits: u64,
    pub score: &'a Score,
}

impl Row<'_> {
    pub fn name(&self) -> String {
        printable(&self.entry.name)
    }
}

impl<'a> Table<'a> {
    pub fn of(ledger: &'a Ledger) -> Self {
        let (standings, fit) = (&ledger.standings, ledger.standings.fit());
        let row = |(entrant, rating)| {
            let ((wins, losses), forfeits) =
                (standings.won_and_lost(entrant), standings.forfeits(entrant));
            Row {
                entrant,
                entry: &ledger.contest.entrants[entrant],
                rating,
                wins,
                losses,
                forfeits,
                score: standings.score(entrant),
            }
        };
        Self {
            rows: fit.ranking().into_iter().map(row).collect(),
            rankings: Vec::new(),
            fit,
            ledger,
        }
    }

    pub fn add_rankings(&mut self) {
        for scoring in Scoring::BOTH {
            let score = |row: &Row<'_>| {
                model::Score::new(row.name(), self.ledger.standings.points(row.entrant, scoring))
            };
            self.rankings.push((scoring, self.rows.iter().map(score).collect()));
        }
    }

    /// The wins of each against the other, if they are to meet.
    pub fn meeting(&self, row: &Row<'_>, other: &Row<'_>) -> Option<[u64; 2]> {
        let (a, b) = (row.entrant, other.entrant);
        let meets = a != b && (!self.ledger.contest.format.gauntlet || a.min(b) == 0);
        meets.then(|| [self.ledger.standings.wins(a, b), self.ledger.standings.wins(b, a)])
    }

    /// Each name, with the reason.
    pub fn skipped(&self) -> impl Iterator<Item = (&str, &str)> {
        self.ledger
            .contest
            .entrants
            .iter()
            .filter_map(|entry| Some((&*entry.name, entry.skipped.as_deref()?)))
    }

    /// What a reader must know, to trust the figures no more than they deserve.
    pub fn caveats(&self) -> Vec<String> {
        let (standings, mut caveats) = (&self.ledger.standings, Vec::new());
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
        if self.ledger.contest.releases.len() > 1 {
            caveats.push(format!(
                "these games were played by battleship {}, whose computer players may differ",
                printable(&joined(&self.ledger.contest.releases, " and "))
            ));
        }
        caveats
    }

    /// `41 of 400 games missing`, unless none is.
    pub fn shortfall(&self) -> Option<String> {
        let missing = self.ledger.missing_games();
        let all = missing + self.ledger.standings.games();
        (missing > 0).then(|| format!("{missing} of {} missing", counted(all, "game")))
    }

    pub fn verdict(&self) -> Option<String> {
        let ((llr, verdict), Sprt(low, high)) = (self.ledger.sprt()?, self.ledger.contest.sprt?);
        let [first, second] =
            [0, 1].map(|entrant| printable(&self.ledger.contest.entrants[entrant].name));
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
