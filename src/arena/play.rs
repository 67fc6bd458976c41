//! Playing a tournament's series.

use std::{
    io::{self, Write},
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{
    Arena, Entrant, Ledger, schedule::Schedule, series_result::SeriesResult, work_queue::WorkQueue,
};
use crate::{
    game::{Driver, GameError},
    model::Rules,
    player::{News, Player, PlayerError},
    script::record::RecordWriter,
    system::{
        output_file::{OutputFile, cannot_write},
        output_kind::OutputKind,
    },
};

/// Plays the series that `ledger` lacks, until it has them all or is decided. Each game's record
/// goes in the folder `records`.
pub(super) fn play(
    arena: &Arena,
    entrants: &[Entrant],
    records: Option<&Path>,
    ledger: &mut Ledger,
) -> Result<(), GameError> {
    let rules = ledger.settings.rules;
    let games = Games { arena, entrants, rules, schedule: ledger.schedule.clone(), records };
    let may_stop_early = ledger.settings.sprt.is_some();
    let ledger = Mutex::new(ledger);
    let is_decided = || may_stop_early && lock(&ledger).is_decided();
    let work = |mut queue: WorkQueue<'_>| {
        while let Some(series) = queue
            .find(|&series| is_decided() || lock(&ledger).wants(series))
            .filter(|_| !is_decided())
        {
            let result = games.play_series(series, &mut queue, is_decided)?;
            if games.schedule.has_whole(&result) {
                lock(&ledger).add(result).map_err(PlayerError::from)?;
            } else {
                lock(&ledger).add_part(&result);
            }
        }
        Ok(())
    };
    arena.share(games.schedule.series_count(), work).map(drop)
}

struct Games<'a> {
    arena: &'a Arena,
    entrants: &'a [Entrant],
    rules: Rules,
    schedule: Schedule,
    records: Option<&'a Path>,
}

impl Games<'_> {
    fn play_series(
        &self,
        series: u64,
        queue: &mut WorkQueue<'_>,
        is_needless: impl Fn() -> bool,
    ) -> Result<SeriesResult, GameError> {
        let Self { arena, entrants, schedule, .. } = self;
        let pair = schedule.pair_of(series);
        let games = schedule.games_of(series);
        let mut players = [entrants[pair[0]].create()?, entrants[pair[1]].create()?];
        let mut result = SeriesResult {
            series,
            has_learner: players.iter().any(|player| player.learns()),
            ..SeriesResult::default()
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
                seats.map(|place| entrants[place].is_capped()),
            );
            let times = play_timed(&mut driver);
            // The signal that stops us may have reached a bot too, and made this game a forfeit.
            if arena.is_stopped() {
                break;
            }
            result.add_game(game, driver.battle(), times?);
            self.record(game, &driver).map_err(PlayerError::from)?;
            queue.count_game();
            if queue.is_over() || is_needless() {
                break;
            }
            players = driver.into_players();
            players.reverse();
            seats.reverse();
        }
        Ok(result)
    }

    fn record(&self, game: u64, driver: &Driver) -> io::Result<()> {
        let Some(folder) = self.records else { return Ok(()) };
        let path = folder.join(self.schedule.record_name(game));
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
    let mut times = [Duration::ZERO; 2];
    let mut since = Instant::now();
    while let Some(side) = driver.battle().to_move() {
        // Read the clock only once per shot, since that is much of the cost of a fast shot.
        driver.step()?;
        let now = Instant::now();
        times[side as usize] += now - std::mem::replace(&mut since, now);
    }
    Ok(times)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
