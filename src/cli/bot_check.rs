//! Playing a bot through many games, to tell its author what is wrong.

use std::{
    collections::HashSet,
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use anyhow::Result;

use super::progress::Progress;
use crate::{
    bots::PlayerMaker,
    game::Driver,
    model::{Battle, Forfeit, ForfeitReason, Outcome, Rules, Side, words::counted},
    player::{Level, News, Player},
    strategy::derive_seed,
};

/// Without `--games`, a trial ends after this many games or after this long.
const DEFAULT_GAMES: u64 = 300;
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The bot is restarted after this many games, since it may make some choices only at start-up.
const SERIES_LENGTH: u64 = 30;
/// The games that are always played, and have their steps listed.
const FIRST_GAMES: u64 = 2;

const REMEMBER_SHOTS: &str =
    "remember which cells it has shot, and forget them at each `game` line";

/// How a bot did. A warning is not a failure.
#[derive(Default)]
pub(super) struct Trial {
    /// A line for each step.
    pub lines: Vec<String>,
    pub failure: Option<Remark>,
    pub warnings: Vec<Remark>,
    /// Whether a tournament would refuse the bot, rather than let it forfeit.
    pub is_broken: bool,
    has_wasted_shots: bool,
}

/// A problem, and how to fix it.
pub(super) struct Remark {
    pub cause: String,
    pub fix: &'static str,
}

pub(super) fn check(bot: &PlayerMaker, rules: Rules, games: Option<u64>) -> Result<Trial> {
    let mut trial = Trial::default();
    trial.play(bot, rules, games)?;
    if trial.failure.is_some() {
        trial.is_broken &= bot.try_out(rules).is_err();
        return Ok(trial);
    }
    if bot.settings.as_ref().is_some_and(|settings| settings.was_restarted.load(Relaxed)) {
        trial.warn(
            "it had to be started afresh for a further game, so it can learn nothing",
            "read on after `end`, write nothing unasked, and start over at each `game` line",
        );
    }
    match bot.settings.as_ref().is_some_and(|settings| settings.was_killed.load(Relaxed)) {
        true => trial.warn(
            "it was still running a second after `quit`, and was killed",
            "exit at `quit`, and at the end of input",
        ),
        false => trial.lines.push("quit: ok".to_owned()),
    }
    Ok(trial)
}

/// The bot goes first in odd games. It plays `random` and `density`, so it both wins and loses.
fn play_game(
    mut bot: Box<dyn Player>,
    rules: Rules,
    game: u64,
) -> Result<(Driver<dyn Player>, Side)> {
    let level = if (game - 1) % 4 < 2 { Level::Random } else { Level::Density };
    let opponent: Box<dyn Player> =
        level.create(level.name(), derive_seed(&[game.cast_signed(), 0]));
    // The first seeds are near `u32::MAX`, which some languages fail to parse.
    let first_seed = (game <= FIRST_GAMES).then(|| -game.cast_signed());
    bot.new_game(first_seed.unwrap_or(derive_seed(&[game.cast_signed(), 1])))?;
    bot.hear(News::Meeting { number: (game - 1) % SERIES_LENGTH + 1, opponent: 1 });

    let side = if game % 2 == 1 { Side::One } else { Side::Two };
    let players = if side == Side::One { [bot, opponent] } else { [opponent, bot] };
    let mut driver = Driver::for_contest(rules, players, Side::BOTH.map(|seat| seat == side));
    while driver.step()? {}
    Ok((driver, side))
}

impl Trial {
    fn play(&mut self, maker: &PlayerMaker, rules: Rules, games: Option<u64>) -> Result<()> {
        let start = Instant::now();
        let bar = Progress::new("Checking");
        let last = games.unwrap_or(DEFAULT_GAMES);
        let mut kept_bot = None;
        for game in 1..=last {
            let bot = match kept_bot.take() {
                Some(bot) => bot,
                None => maker.create("bot")? as Box<dyn Player>,
            };
            let (driver, side) = play_game(bot, rules, game)?;
            self.judge(game, driver.battle(), side);
            bar.tell(game, Some(last));
            let is_late = games.is_none() && game >= FIRST_GAMES && start.elapsed() > DEFAULT_TIME;
            if self.failure.is_some() {
                break;
            } else if game == last || is_late {
                let why = if game < last { "; --games plays more than fit in 10 s" } else { "" };
                self.lines.push(format!("{} without a forfeit{why}", counted(game, "game")));
                break;
            } else if game % SERIES_LENGTH != 0 {
                kept_bot = driver.into_players().into_iter().nth(side as usize);
            }
        }
        Ok(())
    }

    fn judge(&mut self, game: u64, battle: &Battle, side: Side) {
        let has_placed = !battle.layout(side).crafts().is_empty();
        let shots = battle.view(side).shots();
        let is_listed = game <= FIRST_GAMES;
        self.lines.extend((is_listed && has_placed).then(|| format!("game {game}: placing: ok")));
        if let Some(Outcome::Forfeited(_, forfeit)) = battle.outcome() {
            let step = if has_placed { "shooting" } else { "placing" };
            let cause = format!("game {game}: {step}: FAILED, {forfeit}");
            self.failure = Some(self.tell("", cause, advice(forfeit, has_placed)));
            self.is_broken = !has_placed && forfeit.reason() == ForfeitReason::Crashed;
            return;
        }
        if is_listed {
            self.lines.push(format!("game {game}: shooting: ok, {}", counted(shots.len(), "shot")));
        }
        let cells: HashSet<_> = shots.iter().map(|shot| shot.coord()).collect();
        if let wasted @ 1.. = shots.len() - cells.len()
            && !std::mem::replace(&mut self.has_wasted_shots, true)
        {
            let wasted = counted(wasted, "shot");
            self.warn(
                &format!("in game {game}, {wasted} went to cells that it had shot before"),
                REMEMBER_SHOTS,
            );
        }
    }

    fn warn(&mut self, cause: &str, fix: &'static str) {
        let warning = self.tell("warning: ", cause.to_owned(), fix);
        self.warnings.push(warning);
    }

    fn tell(&mut self, label: &str, cause: String, fix: &'static str) -> Remark {
        self.lines.extend([format!("{label}{cause}"), format!("  to mend it: {fix}")]);
        Remark { cause, fix }
    }
}

fn advice(forfeit: &Forfeit, has_placed: bool) -> &'static str {
    match forfeit.reason() {
        ForfeitReason::Timeout if !has_placed => {
            "answer `place` with a `put` for each craft and then `endput`, and flush standard output"
        }
        ForfeitReason::Timeout => {
            "answer each `turn` with one `shoot`, flush standard output, and keep within the time"
        }
        ForfeitReason::IllegalMove if !has_placed => {
            "place just the crafts on the `fleet` line; a `put` gives the top left of the craft's 5×5 box, not where the craft begins"
        }
        ForfeitReason::IllegalMove => {
            "answer `turn` alone, with `shoot X Y`, counting from 0; in 3D add Z"
        }
        ForfeitReason::Malformed => {
            "write only moves to standard output, and anything else to standard error"
        }
        ForfeitReason::Crashed => {
            "ignore the lines and `key=value`s that it does not know, read the seed as unsigned, and run until `quit`"
        }
        ForfeitReason::TooManyShots => REMEMBER_SHOTS,
        ForfeitReason::Resigned | ForfeitReason::OutOfShots => {
            "shoot for as long as it is asked; `exit` gives the game up"
        }
    }
}
