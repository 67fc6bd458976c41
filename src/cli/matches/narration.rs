//! What has changed in a match, in words.

use crate::{
    handle::{MatchHandle, Online},
    model::{
        Outcome, Scene, Shot, Side,
        words::{printable, told_apart},
    },
};

/// Messages about the player on `side` joining, leaving, getting ready or offering a rematch.
pub(super) fn presence(before: Option<&Online>, now: &Online, side: Side) -> Vec<String> {
    let (was, is) = (before.map(|before| &before.players[side]), &now.players[side]);
    let arrival = match (was.map(|was| (was.joined, was.online)), is.joined, is.online) {
        (None, false, _) => Some("has not joined yet."),
        (Some((false, _)), true, _) => Some("has joined."),
        (Some((true, false)), _, true) => Some("is back."),
        (None | Some((true, true)), true, false) => Some("has left."),
        _ => None,
    };
    let readiness = (is.ready && was.is_some_and(|was| !was.ready)).then_some("is ready.");
    let offers = is.offers_rematch && !was.is_some_and(|was| was.offers_rematch);
    let declines = is.declines_rematch && !was.is_some_and(|was| was.declines_rematch);
    let withdraws = is.online && !is.offers_rematch && was.is_some_and(|was| was.offers_rematch);
    let rematch = match () {
        () if offers => Some("offers a rematch."),
        () if declines => Some("wants no rematch."),
        () => withdraws.then_some("no longer offers a rematch."),
    };
    let news = [arrival, readiness, rematch];
    news.into_iter().flatten().map(|words| format!("{} {words}", printable(&is.name))).collect()
}

pub(super) fn shot(scene: &Scene<'_>, &(side, shot): &(Side, Shot)) -> String {
    let shooter = if scene.contestants[side].is_person() {
        name(scene, side)
    } else {
        "The enemy".to_owned()
    };
    format!("{shooter} fires at {}: {}.", shot.coord().label(), shot.result().in_words())
}

/// How the match ended. A local match has a line for each person, and a remote one gives the score.
pub(super) fn result(handle: &dyn MatchHandle, scene: &Scene<'_>) -> Vec<String> {
    let Some(online) = handle.online() else {
        let line = |side| {
            let has_won = scene.outcome.as_ref()?.winner() == side;
            Some(name(scene, side) + if has_won { " wins!" } else { " loses." })
        };
        return handle.people().into_iter().filter_map(line).collect();
    };
    let [one, two] =
        Side::BOTH.map(|side| format!("{} {}", name(scene, side), handle.score()[side]));
    vec![match &scene.outcome {
        _ if !online.players[Side::Two].joined => "The match was called off.".to_owned(),
        &Some(Outcome::Won(winner)) => format!("{} wins! {one}, {two}.", name(scene, winner)),
        &Some(Outcome::Forfeited(loser, ref forfeit)) => {
            let winner = name(scene, loser.opponent());
            format!("{winner} wins: {} {}. {one}, {two}.", name(scene, loser), forfeit.detail())
        }
        None => scene.halt_notice.clone().unwrap_or_default(),
    }]
}

fn name(scene: &Scene<'_>, side: Side) -> String {
    printable(&told_apart(scene.contestants.0.each_ref().map(|own| own.name()))[side as usize])
}
