//! A whole tournament: checking the entrants, resuming from a results file, playing, and reporting.

use std::{io, path::PathBuf};

use super::{
    Arena, Entrant, Ledger, Report, ReportOptions, Shard, Sprt, Standings, TournamentError,
    field::Field,
    play::play,
    records,
    results_file::ClaimedResults,
    roster,
    schedule::Format,
    series,
    settings::{RELEASE, Settings},
};
use crate::{
    bots::{BotOptions, Referee, Stakes},
    game::GameError,
    model::{Rules, words::counted},
    player::PlayerError,
    strategy::{NoLayout, Placer},
    system::output_file::refuse_clashes,
};

/// A bot could find a seed below this by brute force, from the seeds that it is sent.
const GUESSABLE_SEEDS: u64 = 1 << 48;

/// A round robin, in which each two entrants take turns to go first. All place [`Rules::fleet`].
///
/// ```
/// use battleship::{Rules, arena::{Arena, Entrant, Tournament}};
///
/// let entrants = [Entrant::from_spec(&"random".parse()?)?, Entrant::from_spec(&"hunt".parse()?)?];
/// let standings = Tournament::new(Rules::classic())?.with_games(20).run(&Arena::new(1), &entrants)?;
/// assert_eq!(standings.wins(1, 0), 20);
/// assert_eq!(standings.ranking()[0].0, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tournament {
    rules: Rules,
    /// Whether the scripts decide between 2D and 3D, overriding `rules`.
    takes_dims_of_scripts: bool,
    games: Option<u64>,
    series_length: Option<u64>,
    gauntlet: bool,
    skips_broken: bool,
    sprt: Option<Sprt>,
    shard: Shard,
    bots: BotOptions,
    results: Option<PathBuf>,
    records: Option<PathBuf>,
    report: ReportOptions,
    /// The file that listed the entrants. No bot may read it, and no output may replace it.
    entrants_file: Option<PathBuf>,
}

impl Tournament {
    /// A tournament of 100 games for each two entrants. It fails if the fleet does not fit.
    pub fn new(rules: Rules) -> Result<Self, NoLayout> {
        Placer::check(rules.with_fleet_required()).map(|()| Self { rules, ..Self::default() })
    }

    pub(crate) fn of_flags(
        rules: Rules,
        takes_dims_of_scripts: bool,
        entrants_file: Option<PathBuf>,
    ) -> Self {
        Self { rules, takes_dims_of_scripts, entrants_file, ..Self::default() }
    }

    /// This tournament with that many games for each two entrants, rounded up to even.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Sets the games in a series, rounded up to even. Two new players are created for each series,
    /// and play it in order. The default is a tenth of the games, and at most 100.
    #[must_use]
    pub fn with_series(self, games: u64) -> Self {
        Self { series_length: Some(games), ..self }
    }

    /// This tournament with the first entrant meeting each of the rest, and no other pairs.
    #[must_use]
    pub fn with_gauntlet(self, gauntlet: bool) -> Self {
        Self { gauntlet, ..self }
    }

    /// Whether to play without the broken entrants. By default, a broken entrant is an error.
    #[must_use]
    pub fn with_skip_broken(self, skips_broken: bool) -> Self {
        Self { skips_broken, ..self }
    }

    /// Stops a tournament of two entrants once `sprt` has a [verdict](Report::verdict). By default
    /// it then plays at most 100,000 games.
    #[must_use]
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Plays one shard of the tournament. [`Report::merge`] joins the shards' results files.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// This tournament with its bots run by `bots`.
    #[must_use]
    pub fn with_bots(self, bots: BotOptions) -> Self {
        Self { bots, ..self }
    }

    /// Saves each series to `file` as it ends, and resumes from those that the file already has.
    ///
    /// ```
    /// use battleship::{Rules, arena::{Arena, Entrant, Tournament}};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("league.results");
    /// let entrants = [Entrant::from_spec(&"hunt".parse()?)?, Entrant::from_spec(&"density".parse()?)?];
    /// let league = Tournament::new(Rules::classic())?.with_results(path);
    /// league.clone().with_games(20).play(&Arena::default(), &entrants)?;
    ///
    /// // This plays only the 20 games that the file lacks.
    /// let report = league.with_games(40).play(&Arena::default(), &entrants)?;
    /// assert_eq!(report.standings().wins(0, 1) + report.standings().wins(1, 0), 40);
    /// println!("{report}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_results(self, file: impl Into<PathBuf>) -> Self {
        Self { results: Some(file.into()), ..self }
    }

    /// Saves a record of each game in `folder`, with an index.
    #[must_use]
    pub fn with_records(self, folder: impl Into<PathBuf>) -> Self {
        Self { records: Some(folder.into()), ..self }
    }

    /// Writes the files that `report` names, once the tournament has been played.
    #[must_use]
    pub fn with_report(self, report: ReportOptions) -> Self {
        Self { report, ..self }
    }

    /// Like [`Tournament::play`], for a caller that wants only the standings.
    pub fn run(&self, arena: &Arena, entrants: &[Entrant]) -> Result<Standings, GameError> {
        if entrants.len() < 2 {
            return Ok(Standings::new(entrants.len(), std::iter::empty()));
        }
        match self.play(arena, entrants) {
            Ok(report) => Ok(report.standings().clone()),
            Err(TournamentError::Game(error)) => Err(error),
            Err(TournamentError::Broken { mut causes, .. }) => Err(causes.remove(0).into()),
            Err(other) => Err(PlayerError::other(other).into()),
        }
    }

    /// Checks the entrants, and plays every game. If the tournament is refused, no file has changed.
    /// A player's error, unlike its forfeit, stops the tournament.
    pub fn play(&self, arena: &Arena, entrants: &[Entrant]) -> Result<Report, TournamentError> {
        let claim = self.results.as_deref().map(ClaimedResults::claim).transpose()?;
        let before = claim.as_ref().and_then(|claim| Some(&claim.earlier.as_ref()?.settings));
        let entrants = roster::complete(entrants, &*arena.observer)?;
        self.check_roster(&entrants)?;
        let records = self.records.clone().or_else(|| self.report.records.clone());
        let report_files = ReportOptions { records, ..self.report.clone() }.open()?;

        let bots = entrants.iter().filter(|entrant| entrant.is_bot()).count();
        let seed = before.map_or(Ok(arena.seed()), Settings::seed)?;
        let arena = &arena.clone().resumed_with(seed).fitted_to(bots.min(2));
        let mut field = Field::load(entrants, before.map_or(&[], |before| &before.entrants));
        let rules = self.rules_for(&field, before)?;
        let stakes =
            Stakes { files: self.files(), seed: Some(arena.seed()), is_contested: bots > 1 };
        let makers = field.entrants.iter_mut().filter_map(Entrant::maker_mut).collect();
        let referee = Referee::new(&self.bots, makers, &stakes)?;
        referee.warning.iter().for_each(|warning| arena.observer.note(warning));
        field.try_out(rules, arena.threads);
        if self.skips_broken && before.is_none() {
            field.skip_broken();
        }
        let (entrants, entries) = field.finish(match before {
            Some(_) => "the tournament has begun with them, so mend them",
            None => "mend them, or add --skip-broken",
        })?;

        let settings = Settings {
            releases: [RELEASE.to_owned()].into(),
            entrants: entries,
            rules,
            seed: arena.seed().to_string(),
            format: self.format(before.map(|before| before.format)),
            sprt: self.sprt,
            move_ms: self.bots.move_limit_ms(),
            game_ms: self.bots.game_ms,
            shard: self.shard,
        };
        let mut ledger = Ledger::new(match &claim {
            Some(claim) => claim.continued_as(settings)?,
            None => settings,
        });
        if ledger.standings.pairs().next().is_none() {
            return Err(io::Error::other("no two entrants are left to play").into());
        } else if bots > 0 && arena.seed().unsigned_abs() < GUESSABLE_SEEDS {
            arena.observer.note(
                "a bot could guess so small a --seed, and from it our players' fleets; for a contest, leave it out",
            );
        }
        self.open_files(&mut ledger, claim, arena)?;
        referee.begin()?;

        let records = self.records.as_deref();
        let games = ledger.games_to_play();
        arena.observe(games, bots > 0, || play(arena, &entrants, records, &mut ledger))?;
        let index = |folder| records::finish(folder, &ledger, self.report.csv_style());
        let others_written = records.map_or(Ok(()), index).and(referee.finish());
        report_files.save(Report::new(ledger, &self.report, arena.is_stopped()), others_written)
    }

    fn check_roster(&self, entrants: &[Entrant]) -> Result<(), TournamentError> {
        let makers = || entrants.iter().filter_map(Entrant::maker);
        let mistake = if self.sprt.is_some() && entrants.len() != 2 {
            Some("--sprt compares just two entrants")
        } else if self.sprt.is_some() && self.shard != Shard::default() {
            Some("--sprt cannot be played in shards")
        } else {
            roster::obstacle_to_series(makers().map(|maker| &maker.spec))
        };
        mistake.map_or(Ok(()), |mistake| Err(TournamentError::Roster(mistake.to_owned())))?;
        let inputs: Vec<_> = makers().flat_map(|maker| maker.input_files()).collect();
        let others: Vec<_> = self.files().into_iter().chain(self.bots.log.clone()).collect();
        Ok(refuse_clashes(&inputs, &others)?)
    }

    /// All of the tournament's own files, except the log.
    fn files(&self) -> Vec<PathBuf> {
        let own = self.entrants_file.iter().chain(&self.results).chain(&self.records);
        own.cloned().chain(self.report.files()).collect()
    }

    fn rules_for(&self, field: &Field, before: Option<&Settings>) -> Result<Rules, GameError> {
        let dims = || before.map(|before| before.rules.dims()).or_else(|| field.usual_dims());
        let dims = self.takes_dims_of_scripts.then(dims).flatten().unwrap_or(self.rules.dims());
        let rules = self.rules.with_dims(dims).with_fleet_required();
        Placer::check(rules).map_err(PlayerError::other)?;
        Ok(rules)
    }

    /// A resumed tournament takes any setting that was not given from its format `before`.
    pub(super) fn format(&self, before: Option<Format>) -> Format {
        let even = |count: u64| count.saturating_add(count % 2);
        let usual_games = if self.sprt.is_some() { 100_000 } else { 100 };
        let games = even(self.games.or(before.map(|format| format.games)).unwrap_or(usual_games));
        let length = self.series_length.or(before.map(|format| format.series));
        let series = even(length.unwrap_or(series::default_length(games)).max(2));
        Format { games, series, gauntlet: self.gauntlet }
    }

    /// Opens the output files, and loads earlier results. A failure changes nothing.
    fn open_files(
        &self,
        ledger: &mut Ledger,
        claim: Option<ClaimedResults>,
        arena: &Arena,
    ) -> io::Result<()> {
        let is_resumed = claim.as_ref().is_some_and(|claim| claim.earlier.is_some());
        let begin = || claim.map(|claim| claim.begin(&ledger.settings)).transpose();
        let begun = match &self.records {
            Some(folder) => {
                records::check(folder, ledger, is_resumed)?;
                let begun = records::create(folder, begin)?;
                records::renumber(folder, ledger)?;
                begun
            }
            None => begin()?,
        };
        let Some((path, (file, earlier))) = self.results.as_ref().zip(begun) else { return Ok(()) };
        if let Some(results) = earlier {
            ledger.read(results)?;
            let games = counted(ledger.standings.games(), "game");
            arena.observer.note(&format!("going on from the {games} in {}", path.display()));
        }
        ledger.keep_in(file);
        Ok(())
    }
}
