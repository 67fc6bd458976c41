//! The sum of a tournament's series.

use std::collections::BTreeMap;

use super::{
    Rating,
    elo::{Fit, Meeting},
    sample::{Dependence, Sample},
    series_result::{Score, SeriesResult},
};
use crate::model::Scoring;

#[derive(Clone, Debug, Default)]
struct Pair {
    wins: [u64; 2],
    /// 1 for each game that the first won, else 0.
    sample: Sample,
    /// The checksums of the two games that all its series have repeated, if they have.
    repeats: Option<[i64; 2]>,
}

impl Pair {
    fn games(&self) -> u64 {
        self.wins[0] + self.wins[1]
    }

    fn only_repeats(&self) -> bool {
        self.repeats.is_some() && self.games() > 2
    }

    /// The wins, with repeated games counted once.
    fn evidence(&self) -> ([f64; 2], Dependence) {
        let dependence = match self.only_repeats() {
            true => Dependence { copies: self.games() as f64 / 2.0, ..Dependence::NONE },
            false => self.sample.dependence(),
        };
        (self.wins.map(|wins| wins as f64 / dependence.copies), dependence)
    }

    /// Whether more series would only repeat the earlier ones.
    fn is_exhausted(&self) -> bool {
        // A bot may draw its fleet once for each series, or seed itself by the second.
        const SERIES_TO_BE_SURE: u64 = 10;
        match self.sample.series_and_groups() {
            Some((series, groups)) => series >= SERIES_TO_BE_SURE && groups == 1,
            None => self.only_repeats(),
        }
    }
}

/// The results of a [`Tournament`](super::Tournament). Entrants are identified by their index.
#[derive(Clone, Debug)]
pub struct Standings {
    pairs: BTreeMap<[usize; 2], Pair>,
    scores: Vec<Score>,
}

impl Standings {
    pub(super) fn new(entrants: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Self {
        Self {
            pairs: pairs.map(|pair| (pair, Pair::default())).collect(),
            scores: vec![Score::default(); entrants],
        }
    }

    pub(super) fn add(&mut self, entrants: [usize; 2], result: &SeriesResult) {
        let pair = self.pairs.entry(entrants).or_default();
        let wins = result.scores.each_ref().map(|score| score.wins);
        pair.repeats =
            result.repeats.filter(|_| pair.games() == 0 || pair.repeats == result.repeats);
        pair.wins = [pair.wins[0] + wins[0], pair.wins[1] + wins[1]];
        pair.sample.add(result.as_series());
        entrants
            .into_iter()
            .zip(&result.scores)
            .for_each(|(entrant, score)| self.scores[entrant].add(score));
    }

    /// How often `winner` beat `loser`.
    pub fn wins(&self, winner: usize, loser: usize) -> u64 {
        let pair = self.pairs.get(&[winner.min(loser), winner.max(loser)]);
        pair.map_or(0, |pair| pair.wins[usize::from(winner > loser)])
    }

    /// How many of its losses were forfeits.
    pub fn forfeits(&self, entrant: usize) -> u64 {
        self.scores[entrant]
            .forfeits
            .iter()
            .fold(0, |all, forfeits| all.saturating_add(forfeits.count))
    }

    /// Its wins and its losses, against everyone.
    pub fn won_and_lost(&self, entrant: usize) -> (u64, u64) {
        (
            self.scores[entrant].wins,
            (0..self.scores.len()).map(|other| self.wins(other, entrant)).sum(),
        )
    }

    /// Each entrant with its rating, best first. Ratings are centred on 0. An entrant who almost
    /// never wins is left out of that average, so it does not widen everyone's error.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        self.fit().ranking()
    }

    /// Its points by one of the course's scores, over all its games. A [`Ranking`](crate::Ranking) can order them.
    pub fn points(&self, entrant: usize, scoring: Scoring) -> u64 {
        match scoring {
            Scoring::Hits => self.scores[entrant].hit_score,
            Scoring::Crafts => self.scores[entrant].craft_score,
        }
    }

    pub(crate) fn fit(&self) -> Fit {
        let meeting = |(&entrants, pair): (_, &Pair)| {
            let (wins, dependence) = pair.evidence();
            Meeting { entrants, wins, dependence }
        };
        Fit::new(self.pairs.iter().map(meeting).collect())
    }

    pub(crate) fn score(&self, entrant: usize) -> &Score {
        &self.scores[entrant]
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs.keys().copied()
    }

    pub(crate) fn games(&self) -> u64 {
        self.pairs.values().map(Pair::games).sum()
    }

    /// How many pairs played the same two games again and again.
    pub(crate) fn repeating_pairs(&self) -> usize {
        self.pairs.values().filter(|pair| pair.only_repeats()).count()
    }

    /// How many other pairs played mostly series that they had played before.
    pub(crate) fn pairs_with_repeated_series(&self) -> usize {
        let repeats = |pair: &&Pair| !pair.only_repeats() && pair.sample.dependence().copies >= 1.5;
        self.pairs.values().filter(repeats).count()
    }

    /// Whether more games between the first two entrants would only be repeats.
    pub(super) fn is_exhausted(&self) -> bool {
        self.pairs.get(&[0, 1]).is_some_and(Pair::is_exhausted)
    }

    /// The wins of the first two entrants against each other, as equivalent independent games.
    pub(super) fn independent_wins(&self) -> [f64; 2] {
        let Some((wins, dependence)) = self.pairs.get(&[0, 1]).map(Pair::evidence) else {
            return [0.0; 2];
        };
        // The test runs after every series, so it would stop whenever the spread was low by luck.
        // To offset that, halve the degrees of freedom and keep the design effect at 1 or more.
        let degrees_of_freedom = dependence.degrees_of_freedom / 2.0;
        let design_effect = Dependence { degrees_of_freedom, ..dependence }.widened_design_effect();
        wins.map(|wins| wins / design_effect.max(1.0))
    }
}
