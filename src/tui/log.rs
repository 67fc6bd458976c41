//! The list of the latest turns.

use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use super::{
    frame::{Frame, flow},
    words::{caption, cut, name},
};
use crate::model::{Scene, Shot, Side};

const NUMBER_WIDTH: u16 = 6;

/// Fills `area`, with `footing` last.
pub(super) fn draw(frame: &mut Frame<'_>, scene: &Scene<'_>, area: Rect, footing: Vec<Line<'_>>) {
    let room = usize::from(area.height).saturating_sub(footing.len());
    let mut lines = Vec::new();
    let mut before = scene.shots.len();
    for turn in scene.shots.chunk_by(|a, b| a.0 == b.0).rev() {
        let mut words = turn_lines(scene, turn, area.width.saturating_sub(NUMBER_WIDTH));
        before -= turn.len();
        let left = room - lines.len();
        if left == 0 {
            break;
        } else if words.len() > left {
            words.truncate(left);
            words[left - 1].push_span("…");
        }
        for (at, mut line) in words.into_iter().enumerate().rev() {
            let number = if at == 0 { (before + 1).to_string() } else { String::new() };
            line.spans.insert(0, format!("{number:>4}  ").into());
            lines.push(line);
        }
    }
    frame.write(area, lines.into_iter().rev().chain(footing));
}

/// The damage comes first, since a long salvo may be cut short.
fn turn_lines(scene: &Scene<'_>, turn: &[(Side, Shot)], width: u16) -> Vec<Line<'static>> {
    let width = width.saturating_sub(1);
    if let [only] = turn {
        let line = Line::from(cut(&caption(scene, only), usize::from(width) + 1));
        return vec![if only.1.result().is_damage() { line.red() } else { line }];
    }
    let (damage, misses): (Vec<_>, Vec<_>) =
        turn.iter().map(|&(_, shot)| shot).partition(|shot| shot.result().is_damage());
    let damage = damage
        .iter()
        .map(|shot| format!("{} {}", shot.coord().label(), shot.result().in_words()).red());
    let misses = misses.iter().enumerate().map(|(at, shot)| {
        Span::from(format!("{}{}", if at == 0 { "missed " } else { "" }, shot.coord().label()))
    });
    let entries =
        [format!("{}:", name(scene, turn[0].0)).into()].into_iter().chain(damage).chain(misses);
    flow(entries.map(|entry| vec![entry]), width)
}
