//! The two boards as a person in a seat sees them.

use ratatui::text::Line;

use super::MOVE_KEYS;
use crate::{
    model::{BySide, Coord, Scene, Side, Turns, words::counted},
    tui::{
        board::OddsMap,
        frame::{Frame, Key},
        panels,
        words::name,
    },
};

pub(in crate::tui) const KEYS: [Key; 3] = [("Enter", "fire"), MOVE_KEYS[0], MOVE_KEYS[1]];

/// A match that stopped with no winner has no review.
pub(in crate::tui) fn end_keys(scene: &Scene<'_>) -> impl Iterator<Item = Key> {
    let review = scene.outcome.as_ref().map(|_| ("v", "review"));
    [("r", "rematch")]
        .into_iter()
        .chain(review)
        .chain([("s", "save the record"), ("g", "save a GIF")])
}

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
    odds: Option<OddsMap<'_>>,
    used_hints: BySide<bool>,
) {
    let enemy = own.opponent();
    let [mut own_board, mut target] = [own, enemy].map(|side| panels::board_of(scene, side));
    let mut scores = Vec::new();
    if scene.outcome.is_some() {
        (target.focus, own_board.focus) = (Some(cursor), Some(cursor));
        scores.extend([own, enemy].map(|side| score(scene, side, used_hints[side])));
    } else {
        (target.cursor, target.odds) = (Some(cursor), odds);
    }
    panels::draw_seat(frame, scene, [(enemy, target), (own, own_board)], scores);
}

fn score(scene: &Scene<'_>, side: Side, used_hints: bool) -> Line<'static> {
    let view = &scene.waters[side.opponent()].view;
    let (shots, hits) = (view.shots().len(), view.hits());
    let percent = (100 * hits + shots / 2) / shots.max(1);
    let (hits, shots) = (counted(hits, "hit"), counted(shots, "shot"));
    let hints = if used_hints { ", with hints" } else { "" };
    format!("{}: {hits} in {shots} ({percent}%){hints}", name(scene, side)).into()
}
