//! What has changed in a remote match, in words.

use crate::{
    model::{Outcome, Side, words::printable},
    remote::Position,
};

/// The comings and goings of the players that the viewer is not.
pub(super) fn presence(before: Option<&Position>, now: &Position) -> Vec<String> {
    let mut lines = Vec::new();
    for side in Side::BOTH.into_iter().filter(|&side| now.seat() != Some(side)) {
        let (was, is) = (before.map(|before| before.player(side)), now.player(side));
        let mut tell = |words: &str| lines.push(format!("{} {words}", printable(&is.name)));
        match (was.map(|was| (was.joined, was.online)), is.joined, is.online) {
            (None, false, _) => tell("has not joined yet."),
            (Some((false, _)), true, _) => tell("has joined."),
            (Some((true, false)), _, true) => tell("is back."),
            (None | Some((true, true)), true, false) => tell("has left."),
            _ => {}
        }
        if is.ready && was.is_some_and(|was| !was.ready) {
            tell("is ready.");
        }
        if is.offers_rematch && !was.is_some_and(|was| was.offers_rematch) {
            tell("offers a rematch.");
        }
    }
    lines
}

/// The shots after the first `told`.
pub(super) fn shots(now: &Position, told: usize) -> impl Iterator<Item = String> {
    now.scene.shots.iter().skip(told).map(|&(side, shot)| {
        format!(
            "{} fires at {}: {}.",
            printable(&now.player(side).name),
            shot.coord().label(),
            shot.result().in_words()
        )
    })
}

pub(super) fn result(now: &Position) -> String {
    let name = |side| printable(&now.player(side).name);
    let [one, two] = Side::BOTH.map(|side| format!("{} {}", name(side), now.player(side).score));
    match &now.scene.outcome {
        _ if !now.player(Side::Two).joined => "The match was called off.".to_owned(),
        Some(Outcome::Won(winner)) => format!("{} wins! {one}, {two}.", name(*winner)),
        Some(Outcome::Forfeited(loser, forfeit)) => {
            format!(
                "{} wins: {} {}. {one}, {two}.",
                name(loser.opponent()),
                name(*loser),
                forfeit.detail()
            )
        }
        None => now.scene.halt_notice.clone().unwrap_or_default(),
    }
}
