//! Playing a bot through two games, to tell its writer what is wrong.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::bot_args::BotArgs;
use crate::{
    game::Driver,
    model::{Battle, Forfeit, ForfeitReason, Outcome, Rules, Side, words::counted},
    player::{News, PlayerSpec},
};

/// A line for each step, and whether all passed. A warning is no failure.
pub(super) fn check(spec: PlayerSpec, rules: Rules, bots: &BotArgs) -> Result<(Vec<String>, bool)> {
    let mut specs = [spec];
    let referee = bots.engage(&mut specs, &[])?;
    // The blind player is so slow that a sound bot gets to sink a whole fleet.
    let mut players = [specs[0].create("bot")?, "random".parse::<PlayerSpec>()?.create("random")?];
    let (mut lines, terms) = (Vec::new(), specs[0].terms());
    for (number, side) in (1..).zip(Side::BOTH) {
        for (player, seed) in players.iter_mut().zip([-1, 0]) {
            // The bot's seeds are the highest, which some languages fail to read.
            player.new_game(seed - number as i64)?;
            player.hear(News::Meeting { number, opponent: 1 });
        }
        let mut game = Driver::for_contest(rules, players, Side::BOTH.map(|seat| seat == side));
        while game.step()? {}
        let (told, has_passed) = judge(game.battle(), side);
        lines.extend(told.into_iter().map(|line| format!("game {number}: {line}")));
        if !has_passed {
            drop(game);
            return referee.finish().map(|()| (lines, false));
        }
        players = game.into_players();
        players.reverse();
    }
    drop(players);
    if terms.was_restarted.load(Relaxed) {
        lines.push(
            "warning: it had to be started afresh for the second game, so it can learn nothing"
                .to_owned(),
        );
        lines.push("  to mend it: read on after `end`, write nothing unasked, and start over at each `game` line".to_owned());
    }
    match terms.was_killed.load(Relaxed) {
        true => lines.extend(
            [
                "warning: it was still running a second after `quit`, and was killed",
                "  to mend it: exit at `quit`, and at the end of input",
            ]
            .map(String::from),
        ),
        false => lines.push("quit: ok".to_owned()),
    }
    referee.finish().map(|()| (lines, true))
}

fn judge(battle: &Battle, side: Side) -> (Vec<String>, bool) {
    let (has_placed, view) = (!battle.layout(side).crafts().is_empty(), battle.view(side));
    let mut lines = Vec::from_iter(has_placed.then(|| "placing: ok".to_owned()));
    if let Some(Outcome::Forfeited(_, forfeit)) = battle.outcome() {
        lines.push(format!(
            "{}: FAILED, {forfeit}",
            if has_placed { "shooting" } else { "placing" }
        ));
        lines.push(format!("  to mend it: {}", advice(forfeit, has_placed)));
        return (lines, false);
    }
    lines.push(format!("shooting: ok, {}", counted(view.shots().len(), "shot")));
    let cells: std::collections::HashSet<_> =
        view.shots().iter().map(|shot| shot.coord()).collect();
    if let wasted @ 1.. = view.shots().len() - cells.len() {
        lines.push(format!(
            "warning: {} went to cells that it had shot before",
            counted(wasted, "shot")
        ));
    }
    (lines, true)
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
        ForfeitReason::TooManyShots => {
            "remember which cells it has shot, and forget them at each `game` line"
        }
        ForfeitReason::Resigned | ForfeitReason::OutOfShots => {
            "shoot for as long as it is asked; `exit` gives the game up"
        }
    }
}
