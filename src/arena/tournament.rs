//! Playing a tournament.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{
    Arena, Entrant, Format, Ledger, Schedule, Standings, series, tally::Tally, workers::WorkQueue,
};
use crate::{
    game::{Driver, GameError},
    model::Rules,
    player::{News, Player, PlayerError},
    script::record::RecordWriter,
    strategy::{NoLayout, Placer},
    system::{
        output_file::{OutputFile, cannot_write},
        output_kind::OutputKind,
    },
};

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
#[derive(Clone, Debug)]
pub struct Tournament {
    rules: Rules,
    games_each: u64,
    /// `None` for the default.
    series_length: Option<u64>,
    gauntlet: bool,
    /// A folder for a record of each game.
    records: Option<PathBuf>,
}

impl Tournament {
    /// A tournament of 100 games for each two entrants. It fails if the fleet does not fit.
    pub fn new(rules: Rules) -> Result<Self, NoLayout> {
        let rules = rules.with_fleet_required();
        Placer::check(rules).map(|()| Self {
            rules,
            games_each: 100,
            series_length: None,
            gauntlet: false,
            records: None,
        })
    }

    /// This tournament with that many games for each two entrants, rounded up to even.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games_each: games.saturating_add(games % 2), ..self }
    }

    /// This tournament with that many games in a series, rounded up to even. A series is played in
    /// order, by two players that are made for it. The default is a tenth of the games, and at most 100.
    #[must_use]
    pub fn with_series(self, games: u64) -> Self {
        Self { series_length: Some(games), ..self }
    }

    pub(crate) fn with_records(self, records: Option<PathBuf>) -> Self {
        Self { records, ..self }
    }

    /// This tournament with the first entrant meeting each of the rest, and no other pairs.
    #[must_use]
    pub fn with_gauntlet(self, gauntlet: bool) -> Self {
        Self { gauntlet, ..self }
    }

    pub(crate) fn format(&self) -> Format {
        let length = self.series_length.unwrap_or(series::default_length(self.games_each)).max(2);
        let series = length.saturating_add(length % 2);
        Format { games: self.games_each, series, gauntlet: self.gauntlet }
    }

    /// Plays every game. A player's error, unlike its forfeit, stops the tournament.
    pub fn run(&self, arena: &Arena, entrants: &[Entrant]) -> Result<Standings, GameError> {
        let schedule = Schedule::new(entrants.len(), self.format());
        let standings =
            Mutex::new(Standings::new(entrants.len(), schedule.pairs().iter().copied()));
        arena.share(schedule.series_count(), |mut queue| {
            while let Some(series) = queue.next() {
                let tally =
                    self.play_series(arena, entrants, &schedule, series, &mut queue, || false)?;
                lock(&standings).add(schedule.pair_of(series), &tally);
            }
            Ok::<_, GameError>(())
        })?;
        Ok(standings.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Plays the series that `ledger` wants, until it has them all or is decided.
    pub(crate) fn play_into(
        &self,
        arena: &Arena,
        entrants: &[Entrant],
        ledger: &mut Ledger,
    ) -> Result<(), GameError> {
        let (schedule, may_stop_early) = (ledger.schedule.clone(), ledger.contest.sprt.is_some());
        let ledger = Mutex::new(ledger);
        let is_decided = || may_stop_early && lock(&ledger).is_decided();
        let work = |mut queue: WorkQueue<'_>| {
            while let Some(series) = queue
                .find(|&series| is_decided() || lock(&ledger).wants(series))
                .filter(|_| !is_decided())
            {
                let tally =
                    self.play_series(arena, entrants, &schedule, series, &mut queue, is_decided)?;
                if !schedule.has_whole(&tally) {
                    lock(&ledger).add_part(&tally);
                } else {
                    lock(&ledger).add(tally).map_err(PlayerError::from)?;
                }
            }
            Ok(())
        };
        arena.share(schedule.series_count(), work).map(drop)
    }

    fn play_series(
        &self,
        arena: &Arena,
        entrants: &[Entrant],
        schedule: &Schedule,
        series: u64,
        queue: &mut WorkQueue<'_>,
        is_needless: impl Fn() -> bool,
    ) -> Result<Tally, GameError> {
        let (pair, games) = (schedule.pair_of(series), schedule.games_of(series));
        let mut players = [entrants[pair[0]].create()?, entrants[pair[1]].create()?];
        let mut tally = Tally {
            series,
            has_learner: players.iter().any(|player| player.learns()),
            ..Tally::default()
        };
        let opponents = arena.seeds.opponents(games.clone().next().unwrap_or(0));
        let mut seats = pair;
        for (number, game) in (1..).zip(games) {
            for (player, place) in players.iter_mut().zip(seats) {
                player.new_game(arena.seeds.player(game, place, &entrants[place]))?;
                let opponent = opponents[usize::from(place == pair[1])];
                player.hear(News::Meeting { number, opponent });
            }
            let mut driver = Driver::for_contest(
                self.rules,
                players,
                seats.map(|place| entrants[place].is_capped),
            );
            let times = play_timed(&mut driver);
            // The signal that stops us may have reached a bot too, and made this game a forfeit.
            if arena.is_stopped() {
                break;
            }
            tally.add_game(game, driver.battle(), times?);
            self.record(schedule, game, &driver).map_err(PlayerError::from)?;
            queue.count_game();
            if queue.is_over() || is_needless() {
                break;
            }
            players = driver.into_players();
            players.reverse();
            seats.reverse();
        }
        Ok(tally)
    }

    fn record(&self, schedule: &Schedule, game: u64, driver: &Driver) -> io::Result<()> {
        let Some(folder) = &self.records else { return Ok(()) };
        let path = folder.join(schedule.record_name(game));
        let write = || {
            let file = OutputFile::create(&path, OutputKind::Record)?;
            let text = RecordWriter::default().new_lines(driver.battle());
            file.writer()?.write_all(text.as_bytes())?;
            file.commit_unsynced()
        };
        write().map(drop).map_err(|error| cannot_write(path.display(), &error))
    }
}

/// Plays a game to its end, and returns the time that each side's shots took.
fn play_timed(driver: &mut Driver<dyn Player>) -> Result<[Duration; 2], GameError> {
    driver.start()?;
    let (mut times, mut since) = ([Duration::ZERO; 2], Instant::now());
    while let Some(side) = driver.battle().to_move() {
        // The clock is read once a shot, since that is a good part of what a quick one costs.
        driver.step()?;
        let now = Instant::now();
        times[side as usize] += now - std::mem::replace(&mut since, now);
    }
    Ok(times)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
