//! Tracks which series of a tournament have been counted, and whether it is decided.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
};

use super::{
    Results, Sprt, Standings, Verdict, results_file::ResultsFile, schedule::Schedule,
    series_result::SeriesResult, settings::Settings,
};

pub(crate) struct Ledger {
    pub settings: Settings,
    pub schedule: Schedule,
    pub standings: Standings,
    /// Every series before `first_gap` has been counted, and so has each one in `later`.
    first_gap: u64,
    later: BTreeSet<u64>,
    /// A sequential test counts series in order. These are waiting for an earlier one.
    held: BTreeMap<u64, SeriesResult>,
    file: Option<ResultsFile>,
}

impl Ledger {
    pub fn new(settings: Settings) -> Self {
        let schedule = settings.schedule();
        let pairs = schedule.pairs().iter().copied().filter(|&pair| settings.has_pair(pair));
        let standings = Standings::new(schedule.entrants, pairs);
        Self {
            settings,
            schedule,
            standings,
            first_gap: 0,
            later: BTreeSet::new(),
            held: BTreeMap::new(),
            file: None,
        }
    }

    /// Adds the series from a results file, except a short one that has since been lengthened.
    pub fn read(&mut self, results: Results) -> io::Result<()> {
        for result in results.series.into_values() {
            if self.schedule.has_whole(&result) {
                self.add(result)?;
            }
        }
        Ok(())
    }

    /// From now on, appends each counted series to `file`.
    pub fn keep_in(&mut self, file: ResultsFile) {
        self.file = Some(file);
    }

    pub fn has(&self, series: u64) -> bool {
        series < self.first_gap || self.later.contains(&series)
    }

    /// Whether this run still has to play `series`.
    pub fn wants(&self, series: u64) -> bool {
        self.settings.shard.has(series)
            && self.settings.has_pair(self.schedule.pair_of(series))
            && !self.has(series)
    }

    pub(super) fn add(&mut self, result: SeriesResult) -> io::Result<()> {
        if self.settings.sprt.is_none() {
            return self.count(&result);
        }
        self.held.insert(result.series, result);
        while !self.is_decided()
            && let Some(next) = self.held.remove(&self.first_gap)
        {
            self.count(&next)?;
        }
        Ok(())
    }

    /// Adds an interrupted series to the standings, but not to the file. A resumed run replays it.
    pub(super) fn add_part(&mut self, result: &SeriesResult) {
        if self.settings.sprt.is_none() && result.games() > 0 {
            self.standings.add(self.schedule.pair_of(result.series), result);
        }
    }

    fn count(&mut self, result: &SeriesResult) -> io::Result<()> {
        if self.has(result.series) {
            return Ok(());
        }
        self.file.as_mut().map_or(Ok(()), |file| file.append(result))?;
        self.standings.add(self.schedule.pair_of(result.series), result);
        self.later.insert(result.series);
        while self.later.remove(&self.first_gap) {
            self.first_gap += 1;
        }
        Ok(())
    }

    /// The log-likelihood ratio of a sequential test, and its verdict so far.
    pub fn sprt(&self) -> Option<(f64, Option<Verdict>)> {
        let llr = self.settings.sprt?.llr(self.standings.independent_wins());
        Some((llr, Sprt::verdict(llr)))
    }

    /// Whether a sequential test has a verdict, or could learn nothing from more games.
    pub fn is_decided(&self) -> bool {
        self.sprt().is_some_and(|(_, verdict)| verdict.is_some() || self.standings.is_exhausted())
    }

    /// How many games of the whole tournament are not in the standings yet.
    pub fn missing_games(&self) -> u64 {
        let all = self.schedule.format.games.saturating_mul(self.standings.pairs().count() as u64);
        if self.is_decided() { 0 } else { all - self.standings.games() }
    }

    /// About how many games this run has left to play.
    pub fn games_to_play(&self) -> u64 {
        self.missing_games().min(self.schedule.game_count().div_ceil(self.settings.shard.1))
    }

    /// Which of `shards` shards have series missing, counted from 1.
    pub fn missing_shards(&self, shards: u64) -> BTreeSet<u64> {
        /// Bounds the work, since a file may claim a tournament of any length.
        const MAX_LOOKED_AT: usize = 10_000_000;
        let series = (self.first_gap..self.schedule.series_count()).take(MAX_LOOKED_AT);
        let missing = series.filter(|&series| {
            !self.has(series) && self.settings.has_pair(self.schedule.pair_of(series))
        });
        missing.map(|series| series % shards + 1).collect()
    }
}
