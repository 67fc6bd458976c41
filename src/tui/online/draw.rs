//! How a match on a server looks.

use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
    widgets::{Clear, Widget},
};

use super::{Online, Overlay, invitation};
use crate::{
    model::{BySide, Outcome, Side},
    remote::Position,
    tui::{
        board::BoardView,
        frame::{Frame, Key, folded},
        help, panels,
        seat::{debounce::Debounce, placing::Placing, shooting},
        words::{last_shot, name, verdict},
    },
};

pub(super) fn draw(online: &Online, frame: &mut Frame<'_>) {
    let (position, scene) = (online.position(), &online.position().scene);
    let is_confirming = online.overlay == Some(Overlay::ConfirmLeaving);
    if online.overlay == Some(Overlay::Help) {
        if let Some(link) = &online.watch_link {
            let lines = folded(&format!("Anyone may watch at {link}"), frame.area.width);
            let area = frame.take_bottom(lines.len() as u16);
            frame.write(area, lines);
        }
        return help::draw(frame, &scene.rules);
    } else if let Some(link) = online.shown_invitation().filter(|_| !is_confirming) {
        return invitation::draw(frame, link, online.is_placing(), online.seat.trouble.is_some());
    }

    panels::open_page(frame, &scene.rules, "");
    if panels::is_tall(frame, scene.rules.grid()) {
        // The board needs the title's row more.
        (frame.area.y, frame.area.height) = (frame.area.y - 1, frame.area.height + 1);
        Clear.render(Rect { height: 1, ..frame.area }, frame.buffer);
    }
    let players = frame.take_top(1);
    frame.write(
        players,
        [Line::from_iter(Side::BOTH.into_iter().flat_map(|side| player(position, side)))],
    );
    if is_confirming {
        let question = "Leave the match? You can come back to it.";
        frame.footer(
            question.bold().into(),
            &[("y", "leave"), ("r", "resign"), ("Any other key", "stay")],
        );
    } else if online.seat.trouble.is_some() && !position.has_ended() {
        frame.footer(
            "The connection is lost. The match is safe; trying again…".red().bold().into(),
            &keys(online),
        );
    } else {
        frame.footer(
            online.notice.clone().unwrap_or_else(|| message(online)).bold().into(),
            &keys(online),
        );
    }

    match position.seat() {
        Some(side) if online.is_placing() => {
            let draft = online.fleet.draft.layout();
            online.placing.draw(draft, &name(scene, side), frame);
        }
        Some(side) => {
            shooting::draw(frame, scene, side, online.cursor.cell(), None, BySide::default())
        }
        None => {
            let board = |side| {
                let board = panels::board_of(scene, side);
                let focus = position.has_ended().then(|| online.cursor.cell());
                (side, BoardView { focus, ..board })
            };
            panels::draw_pair(frame, scene, Side::BOTH.map(board), Vec::new());
        }
    }
}

/// A player's name and score, what they are doing, and their clock.
fn player(position: &Position, side: Side) -> Vec<Span<'static>> {
    let player = position.player(side);
    let doing = match () {
        () if !player.joined => "not here yet".into(),
        () if !player.online => "away".red(),
        () if player.offers_rematch => "wants a rematch".green(),
        () if position.has_ended() => "here".into(),
        () if !player.ready => "placing".into(),
        () if position.awaits(side) => "thinking".bold(),
        () => "ready".into(),
    };
    let has_score = position.body.players.iter().any(|player| player.score > 0);
    let score = if has_score { format!(" ({})", player.score) } else { String::new() };
    let clock = position.time_left().filter(|_| position.awaits(side)).map(|left| {
        let seconds = left.as_secs_f64().ceil() as u64;
        let clock = Span::from(format!(" {}:{:02}", seconds / 60, seconds % 60)).bold();
        if seconds <= 10 { clock.red() } else { clock }
    });
    let label = format!("{}{score}: ", name(&position.scene, side));
    [label.into(), doing].into_iter().chain(clock).chain(["    ".into()]).collect()
}

fn message(online: &Online) -> String {
    let (position, scene) = (online.position(), &online.position().scene);
    if position.has_ended() {
        return online.exporter.message().unwrap_or_else(|| ending(online));
    }
    let Some(own) = position.seat() else {
        return scene.shooter().map_or("The fleets are being placed.".to_owned(), |side| {
            format!("{} fires next.", name(scene, side))
        });
    };
    let (other, opponent) = (name(scene, own.opponent()), position.player(own.opponent()));
    match () {
        () if online.is_placing() => online.placing.message(online.fleet.draft.layout()),
        () if online.seat.is_sending => "Sending…".to_owned(),
        () if position.awaits(own) => {
            format!("{}: {}", shooting::turn(scene, own), online.cursor.label())
        }
        () if !opponent.joined => "Waiting for your friend to join.".to_owned(),
        () if !opponent.online => {
            format!("{other} has left. Wait for them, or press q to resign or go.")
        }
        () if !opponent.ready => format!("{other} is placing…"),
        () => format!("{other} is aiming…"),
    }
}

fn ending(online: &Online) -> String {
    let (position, scene) = (online.position(), &online.position().scene);
    let verdict = match &scene.outcome {
        Some(Outcome::Forfeited(loser, forfeit)) => {
            format!(
                "{} wins! {} {}.",
                name(scene, loser.opponent()),
                name(scene, *loser),
                forfeit.detail()
            )
        }
        _ => verdict(scene).or(scene.halt_notice.clone()).unwrap_or_default(),
    };
    let offers = |side: Side| position.player(side).offers_rematch;
    match position.seat() {
        _ if online.debounce != Debounce::Over => last_shot(scene),
        _ if !position.player(Side::Two).joined => "The match was called off.".to_owned(),
        _ if online.seat.trouble.is_some() => {
            format!("{verdict} The server has gone, or cannot be reached.")
        }
        _ if position.body.rematch.is_some() => format!("{verdict} r goes on to the rematch."),
        Some(own) if offers(own) => format!("{verdict} You have offered a rematch."),
        Some(own) if offers(own.opponent()) => {
            format!("{verdict} {} offers a rematch: r accepts.", name(scene, own.opponent()))
        }
        _ => verdict,
    }
}

fn keys(online: &Online) -> Vec<Key> {
    let position = online.position();
    let mut keys = match position.seat() {
        _ if position.has_ended() && online.debounce != Debounce::Over => return Vec::new(),
        None if position.has_ended() => shooting::end_keys(&position.scene)
            .skip(position.body.rematch.is_none().into())
            .collect(),
        None => Vec::new(),
        Some(_) if position.has_ended() => shooting::end_keys(&position.scene).collect(),
        Some(_) if online.is_placing() => Placing::keys(online.fleet.draft.layout()),
        Some(_) => shooting::KEYS.to_vec(),
    };
    let is_playing = position.seat().is_some() && !position.has_ended();
    let turns_layers =
        position.scene.rules.grid().layers() > 1 && (is_playing || position.has_ended());
    keys.extend(turns_layers.then_some(("[ ]", "layer")));
    keys.extend([("?", "rules"), ("q", if is_playing { "leave or resign" } else { "leave" })]);
    keys
}
