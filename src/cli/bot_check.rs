//! Playing a bot through two games, to tell its writer what is wrong.

use std::{collections::HashSet, sync::atomic::Ordering::Relaxed};

use anyhow::Result;

use super::bot_args::BotArgs;
use crate::{
    game::Driver,
    model::{Battle, Forfeit, ForfeitReason, Outcome, Rules, Side, words::counted},
    player::{News, PlayerSpec},
};

const REMEMBER_SHOTS: &str =
    "remember which cells it has shot, and forget them at each `game` line";

/// How a bot did. A warning is no failure.
#[derive(Default)]
pub(super) struct Trial {
    /// A line for each step.
    pub lines: Vec<String>,
    pub failure: Option<Remark>,
    pub warnings: Vec<Remark>,
    /// A tournament would refuse it, rather than let it forfeit.
    pub is_broken: bool,
}

/// Something wrong, and how to mend it.
pub(super) struct Remark {
    pub cause: String,
    pub fix: &'static str,
}

pub(super) fn check(spec: PlayerSpec, rules: Rules, bots: &BotArgs) -> Result<Trial> {
    let mut specs = [spec];
    let referee = bots.engage(&mut specs, &[])?;
    let mut trial = Trial::default();
    trial.play(&specs[0], rules)?;
    if trial.failure.is_some() {
        trial.is_broken &= specs[0].try_out(rules).is_err();
        return referee.finish().map(|()| trial);
    }
    if specs[0].terms().was_restarted.load(Relaxed) {
        trial.warn(
            "it had to be started afresh for the second game, so it can learn nothing",
            "read on after `end`, write nothing unasked, and start over at each `game` line",
        );
    }
    match specs[0].terms().was_killed.load(Relaxed) {
        true => trial.warn(
            "it was still running a second after `quit`, and was killed",
            "exit at `quit`, and at the end of input",
        ),
        false => trial.lines.push("quit: ok".to_owned()),
    }
    referee.finish().map(|()| trial)
}

impl Trial {
    fn play(&mut self, bot: &PlayerSpec, rules: Rules) -> Result<()> {
        // The blind player is so slow that a sound bot gets to sink a whole fleet.
        let mut players = [bot.create("bot")?, "random".parse::<PlayerSpec>()?.create("random")?];
        for (number, side) in (1..).zip(Side::BOTH) {
            for (player, seed) in players.iter_mut().zip([-1, 0]) {
                // The bot's seeds are the highest, which some languages fail to read.
                player.new_game(seed - number as i64)?;
                player.hear(News::Meeting { number, opponent: 1 });
            }
            let mut game = Driver::for_contest(rules, players, Side::BOTH.map(|seat| seat == side));
            while game.step()? {}
            self.judge(number, game.battle(), side);
            if self.failure.is_some() {
                break;
            }
            players = game.into_players();
            players.reverse();
        }
        Ok(())
    }

    fn judge(&mut self, game: u64, battle: &Battle, side: Side) {
        let (has_placed, shots) =
            (!battle.layout(side).crafts().is_empty(), battle.view(side).shots());
        self.lines.extend(has_placed.then(|| format!("game {game}: placing: ok")));
        if let Some(Outcome::Forfeited(_, forfeit)) = battle.outcome() {
            let step = if has_placed { "shooting" } else { "placing" };
            let cause = format!("game {game}: {step}: FAILED, {forfeit}");
            self.failure = Some(self.tell("", cause, advice(forfeit, has_placed)));
            self.is_broken = !has_placed && forfeit.reason() == ForfeitReason::Crashed;
            return;
        }
        self.lines.push(format!("game {game}: shooting: ok, {}", counted(shots.len(), "shot")));
        let cells: HashSet<_> = shots.iter().map(|shot| shot.coord()).collect();
        if let wasted @ 1.. = shots.len() - cells.len() {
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
            "place just the crafts on the `fleet` line; a `put` gives the top left of the craft's 5×5 box, not its bow"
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
