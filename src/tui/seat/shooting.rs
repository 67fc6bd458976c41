//! The two boards as a person in a seat sees them.

use ratatui::text::Line;

use super::MOVE_KEYS;
use crate::{
    model::{Coord, Scene, Side, Turns, words::counted},
    tui::{
        frame::{Frame, Key},
        hint::Hint,
        panels::{self, name},
    },
};

pub(in crate::tui) const KEYS: [Key; 3] = [("Enter", "fire"), MOVE_KEYS[0], MOVE_KEYS[1]];
pub(in crate::tui) const END_KEYS: [Key; 3] =
    [("r", "rematch"), ("s", "save the record"), ("g", "save a GIF")];

/// Words for the shot that is due from `own`.
pub(in crate::tui) fn turn(scene: &Scene<'_>, own: Side) -> String {
    match scene.rules.turns() {
        Turns::Salvo => format!("{} left in your salvo", counted(scene.shots_left_in_turn, "shot")),
        _ if scene.shots.last().is_some_and(|&(side, _)| side == own) => "Shoot again".to_owned(),
        _ => "Your turn".to_owned(),
    }
}

pub(in crate::tui) fn draw(
    frame: &mut Frame<'_>,
    scene: &Scene<'_>,
    own: Side,
    cursor: Coord,
    hint: Option<&Hint>,
) {
    let enemy = own.opponent();
    let [mut own_board, mut target] = [own, enemy].map(|side| panels::board_of(scene, side));
    if scene.outcome.is_some() {
        (target.focus, own_board.focus) = (Some(cursor), Some(cursor));
        let area = frame.take_bottom(2);
        frame.write(area, [own, enemy].map(|side| score(scene, side)));
    } else {
        target.cursor = Some(cursor);
        target.hint = hint.filter(|hint| !hint.chances.is_empty());
    }
    panels::draw_battle(frame, scene, [(enemy, target), (own, own_board)], 0);
}

fn score(scene: &Scene<'_>, side: Side) -> Line<'static> {
    let view = &scene.waters[side.opponent()].view;
    let (shots, hits) = (view.shots().len(), view.hits());
    let accuracy = (100 * hits + shots / 2) / shots.max(1);
    format!(
        "{}: {}, {}, {accuracy}% accuracy",
        name(scene, side),
        counted(shots, "shot"),
        counted(hits, "hit")
    )
    .into()
}
