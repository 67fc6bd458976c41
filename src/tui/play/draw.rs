//! How each stage of play looks.

use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
    widgets::{Clear, Widget},
};

use super::{Overlay, Play, Stage, debounce::Debounce, invitation, shooting, status};
use crate::{
    handle::Online,
    model::{Scene, Side},
    tui::{
        board::BoardView,
        frame::{Frame, folded},
        help, panels,
        words::name,
    },
};

pub(super) fn draw(play: &Play<'_>, scene: &Scene<'_>, frame: &mut Frame<'_>) {
    let online = play.handle.online();
    if play.overlay == Some(Overlay::Help) {
        if let Some(online) = online {
            let lines =
                folded(&format!("Anyone may watch at {}", online.links.watch), frame.area.width);
            let area = frame.take_bottom(lines.len() as u16);
            frame.write(area, lines);
        }
        return help::draw(frame, &scene.rules);
    } else if let Some(link) = play.shown_invitation().filter(|_| play.overlay.is_none()) {
        let is_cut_off = online.is_some_and(|online| online.trouble.is_some());
        return invitation::draw(frame, link, scene.draft.is_some(), is_cut_off);
    }
    match online {
        Some(online) => draw_presence(online, scene, frame),
        None => panels::open_page(frame, &scene.rules, &title(play, scene)),
    }
    status::draw_footer(play, scene, frame);
    if let Some(remarks @ [_, ..]) = play.remarks.as_deref()
        && play.debounce == Debounce::Over
    {
        let text =
            format!("{} has noticed: {}", name(scene, play.viewer.opponent()), remarks.join(" "));
        let area =
            frame.take_bottom(text.len() as u16 / frame.area.width.saturating_sub(8).max(1) + 1);
        frame.write_wrapped(area, vec![text.italic().into()]);
    }
    draw_boards(play, scene, frame);
}

fn draw_boards(play: &Play<'_>, scene: &Scene<'_>, frame: &mut Frame<'_>) {
    let cell = play.cursor().cell();
    match (&play.stage, &scene.draft, play.seat()) {
        (Stage::Placing(placing), Some(draft), _) => {
            placing.draw(draft, &name(scene, play.viewer), frame)
        }
        (Stage::Covered(side), ..) => {
            frame.limit(u16::MAX, 1);
            let line = Line::from(format!("Pass the keyboard to {}", name(scene, *side)));
            frame.write(frame.area, [line.bold().centered()]);
        }
        (_, _, Some(seat)) => {
            let odds = play.hinter.odds().filter(|_| play.wants_hint);
            shooting::draw(
                frame,
                scene,
                seat,
                (cell, &play.salvo.marked),
                odds,
                play.handle.used_hints(),
            );
        }
        (_, _, None) => {
            let focus = play.is_over().then_some(cell);
            let board = |side| (side, BoardView { focus, ..panels::board_of(scene, side) });
            panels::draw_pair(frame, scene, Side::BOTH.map(board), Vec::new());
        }
    }
}

/// Both names, and in a rematch the score.
fn title(play: &Play<'_>, scene: &Scene<'_>) -> String {
    let [one, two] = Side::BOTH.map(|side| name(scene, side));
    let [wins, losses] = play.handle.score().0;
    let is_rematch = wins + losses > u32::from(scene.outcome.is_some());
    format!("{one} against {two}")
        + &if is_rematch { format!(", {wins}–{losses}") } else { String::new() }
}

/// The top of the page in a remote match: what each player is doing.
fn draw_presence(online: &Online, scene: &Scene<'_>, frame: &mut Frame<'_>) {
    panels::open_page(frame, &scene.rules, "");
    if panels::is_tall(frame, scene.rules.grid()) {
        // The board needs the title's row more.
        frame.area.y -= 1;
        frame.area.height += 1;
        Clear.render(Rect { height: 1, ..frame.area }, frame.buffer);
    }
    let area = frame.take_top(1);
    let players = Side::BOTH.into_iter().flat_map(|side| presence(online, scene, side));
    frame.write(area, [Line::from_iter(players)]);
}

/// A player's name and score, what they are doing, and their clock.
fn presence(online: &Online, scene: &Scene<'_>, side: Side) -> Vec<Span<'static>> {
    let player = &online.players[side];
    let doing = match () {
        () if !player.joined => "not here yet".into(),
        () if !player.online => "away".red(),
        () if player.offers_rematch => "wants a rematch".green(),
        () if scene.has_ended() => "here".into(),
        () if !player.ready => "placing".into(),
        () if scene.awaits(side) => "thinking".bold(),
        () => "ready".into(),
    };
    let has_score = online.players.0.iter().any(|player| player.score > 0);
    let score = if has_score { format!(" [{}]", player.score) } else { String::new() };
    let clock = online.seconds_left().filter(|_| scene.awaits(side)).map(|left| {
        let seconds = left.ceil() as u64;
        let clock = Span::from(format!(" {}:{:02}", seconds / 60, seconds % 60)).bold();
        if seconds <= 10 { clock.red() } else { clock }
    });
    let label = format!("{}{score}: ", name(scene, side));
    [label.into(), doing].into_iter().chain(clock).chain(["    ".into()]).collect()
}
