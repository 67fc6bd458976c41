//! The foot of the match screen: what is going on, and which keys work.

use ratatui::style::Stylize;

use super::{Overlay, Play, Stage, debounce::Debounce, placing::Placing, shooting};
use crate::{
    handle::Online,
    model::{Mark, Outcome, Scene, Side, Turns},
    tui::{
        frame::{Frame, Key},
        words::{last_shot, name, verdict},
    },
};

pub(super) fn draw_footer(play: &Play<'_>, scene: &Scene<'_>, frame: &mut Frame<'_>) {
    let is_cut_off = play.handle.online().is_some_and(|online| online.trouble.is_some());
    if play.overlay == Some(Overlay::ConfirmLeaving) && play.is_online() {
        let has_friend =
            play.handle.online().is_some_and(|online| online.players[Side::Two].joined);
        let keys = [
            ("y", "leave"),
            ("r", if has_friend { "resign" } else { "call off" }),
            ("Any other key", "stay"),
        ];
        let question = match has_clock(play) {
            true => "Leave the match? The clock keeps running.",
            false => "Leave the match? You can come back to it.",
        };
        frame.footer(question.bold().into(), &keys);
    } else if play.overlay == Some(Overlay::ConfirmLeaving) {
        let question = match scene.draft {
            Some(_) => "Leave the match? The fleet that you are placing will not be kept.",
            None => "Leave the match? Its moves are kept, so you can resume it.",
        };
        frame.footer(question.bold().into(), &[("y", "leave"), ("Any other key", "stay")]);
    } else if is_cut_off && !play.is_over() {
        let message = "The connection is lost. The match is safe; trying again…";
        frame.footer(message.red().bold().into(), &keys(play, scene));
    } else {
        let message = play.notice.clone().unwrap_or_else(|| message(play, scene));
        frame.footer(message.bold().into(), &keys(play, scene));
    }
}

fn has_clock(play: &Play<'_>) -> bool {
    play.handle.online().is_some_and(|online| online.time_left.is_some())
}

/// The key that uncovers a person's board. `Player 2` keeps theirs when a rematch seats them first.
pub(super) fn uncovering_key(scene: &Scene<'_>, side: Side) -> char {
    let is_swapped = name(scene, Side::One) == "Player 2" || name(scene, Side::Two) == "Player 1";
    if (side == Side::One) != is_swapped { '1' } else { '2' }
}

fn message(play: &Play<'_>, scene: &Scene<'_>) -> String {
    match &play.stage {
        Stage::Placing(_)
            if has_clock(play)
                && scene.draft.as_ref().is_some_and(|own| own.missing().is_empty()) =>
        {
            "Press Enter to accept this fleet, before your time runs out.".to_owned()
        }
        Stage::Placing(placing) => {
            scene.draft.as_deref().map(|draft| placing.message(draft)).unwrap_or_default()
        }
        Stage::Aiming | Stage::Waiting if play.is_online() && play.handle.is_busy() => {
            "Sending…".to_owned()
        }
        Stage::Aiming => aiming(play, scene),
        Stage::Waiting => waiting(play, scene),
        Stage::TurnOver => format!("{}. Your turn is over.", last_shot(scene)),
        &Stage::Covered(side) => {
            let key = uncovering_key(scene, side);
            format!("{}, press {key} once only you can see the screen.", name(scene, side))
        }
        Stage::Over if play.debounce != Debounce::Over => last_shot(scene),
        Stage::Over => play.exporter.message().unwrap_or_else(|| match play.handle.online() {
            Some(online) => online_ending(play, online, scene),
            None => result(scene),
        }),
    }
}

fn aiming(play: &Play<'_>, scene: &Scene<'_>) -> String {
    let turn = match scene.rules.turns() {
        Turns::Salvo if play.salvo.marked.len() >= scene.shots_to_call() => {
            return play.salvo.message(scene) + ".";
        }
        Turns::Salvo => play.salvo.message(scene),
        _ => shooting::turn(scene, play.viewer),
    };
    let aim = format!("{turn}: {}", play.cursor().label());
    let Some(hint) = play.hinter.hint().filter(|_| play.wants_hint) else {
        return aim + if play.wants_hint { ". Working out the odds…" } else { "" };
    };
    let index = scene.rules.grid().index(play.cursor().cell());
    let is_unseen = |&index: &usize| hint.view.marks()[index] == Mark::Unseen;
    let chance = index.filter(is_unseen).and_then(|index| hint.chances.get(index));
    let chance = chance.map(|chance| format!(", {:.1}%", 100.0 * chance));
    format!("{aim}{}. * {}", chance.unwrap_or_default(), hint.reason)
}

fn waiting(play: &Play<'_>, scene: &Scene<'_>) -> String {
    let Some(opponent) = play.seat().map(Side::opponent) else {
        let next = scene.shooter().map(|side| format!("{} fires next.", name(scene, side)));
        return next.unwrap_or_else(|| "The fleets are being placed.".to_owned());
    };
    let other = name(scene, opponent);
    match play.handle.online() {
        Some(online) if !online.players[opponent].joined => {
            "Waiting for your friend to join.".to_owned()
        }
        Some(online) if online.has_left(opponent) && has_clock(play) => {
            format!("{other} has left, and loses if the clock runs out.")
        }
        Some(online) if online.has_left(opponent) => {
            format!("{other} has left. Wait for them, or press q to resign or go.")
        }
        _ if !scene.has_started() => format!("{other} is placing…"),
        _ => format!("{other} is aiming…"),
    }
}

fn result(scene: &Scene<'_>) -> String {
    verdict(scene).or_else(|| scene.halt_notice.clone()).unwrap_or_default()
}

fn online_ending(play: &Play<'_>, online: &Online, scene: &Scene<'_>) -> String {
    let verdict = match (play.seat(), &scene.outcome) {
        (Some(own), Some(outcome)) => {
            if outcome.winner() == own { "You win!" } else { "You lose." }.to_owned()
        }
        (None, Some(outcome)) => format!("{} wins!", name(scene, outcome.winner())),
        (_, None) => result(scene),
    };
    let result = match &scene.outcome {
        &Some(Outcome::Forfeited(loser, ref forfeit)) => {
            format!("{verdict} {} {}.", name(scene, loser), forfeit.detail())
        }
        _ => verdict,
    };
    let offers = |side: Side| online.players[side].offers_rematch;
    match play.seat() {
        _ if !online.players[Side::Two].joined => "The match was called off.".to_owned(),
        _ if online.trouble.is_some() => {
            format!("{result} The server has gone, or cannot be reached.")
        }
        _ if online.has_rematch => format!("{result} r goes on to the rematch."),
        Some(own) if offers(own) => format!("{result} You have offered a rematch: n withdraws it."),
        Some(own) if offers(own.opponent()) => {
            format!(
                "{result} {} offers a rematch: r accepts, n declines.",
                name(scene, own.opponent())
            )
        }
        Some(own) if online.players[own.opponent()].declines_rematch => {
            format!("{result} {} wants no rematch.", name(scene, own.opponent()))
        }
        _ => result,
    }
}

fn aiming_keys(play: &Play<'_>, scene: &Scene<'_>) -> Vec<Key> {
    let mut keys = shooting::KEYS.to_vec();
    if scene.rules.turns() == Turns::Salvo {
        let marked = play.salvo.marked.len();
        let enter = if marked > 0 && marked >= scene.shots_to_call() { "fire" } else { "mark" };
        // The words are short, since a second line would cost a large board its last row.
        keys = vec![("Enter", enter), ("u", "undo"), ("←↓↑→", "move"), ("B4", "cell")];
    }
    keys.extend((!play.is_online()).then_some(("Tab", "hint")));
    keys
}

fn keys(play: &Play<'_>, scene: &Scene<'_>) -> Vec<Key> {
    let is_spectator = play.seat().is_none();
    let mut keys = match &play.stage {
        Stage::Placing(_) => scene.draft.as_deref().map(Placing::keys).unwrap_or_default(),
        Stage::Waiting if is_spectator => return vec![("?", "rules"), ("q", "leave")],
        Stage::Aiming | Stage::Waiting => aiming_keys(play, scene),
        Stage::TurnOver => vec![("Enter", "hide your fleet")],
        &Stage::Covered(side) => {
            vec![(if uncovering_key(scene, side) == '1' { "1" } else { "2" }, "show my board")]
        }
        Stage::Over if play.debounce != Debounce::Over => return Vec::new(),
        Stage::Over => {
            let may_rematch = play.handle.online().is_none_or(|online| {
                online.has_rematch
                    || !is_spectator && !online.players[play.viewer.opponent()].declines_rematch
            });
            shooting::end_keys(scene).filter(|&(key, _)| may_rematch || key != "r").collect()
        }
    };
    keys.extend(play.remarks.is_some().then_some(("f", "make it forget")));
    let shows_layers = scene.rules.grid().layers() > 1
        && !matches!(play.stage, Stage::TurnOver | Stage::Covered(_));
    keys.extend(shows_layers.then_some(("[ ]", "layer")));
    let may_resign = play.is_online() && !play.is_over();
    keys.extend([("?", "rules"), ("q", if may_resign { "leave or resign" } else { "leave" })]);
    keys
}
