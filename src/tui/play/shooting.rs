//! The two boards as a person in a seat sees them.

use ratatui::text::Line;

use crate::{
    model::{BySide, Coord, Scene, Side, Turns, words::counted},
    tui::{
        board::OddsMap,
        frame::{Frame, Key},
        panels,
        words::{cut, name},
    },
};

pub(super) const MOVE_KEYS: [Key; 2] = [("←↓↑→ hjkl", "move"), ("B4", "go to cell")];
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
        Turns::Burst => format!("{} left in your turn", counted(scene.shots_left_in_turn, "shot")),
        _ if scene.shots.last().is_some_and(|&(side, _)| side == own) => "Shoot again".to_owned(),
        _ => "Your turn".to_owned(),
    }
}

pub(in crate::tui) fn draw(
    frame: &mut Frame<'_>,
    scene: &Scene<'_>,
    own: Side,
    (cursor, marked): (Coord, &[Coord]),
    odds: Option<OddsMap<'_>>,
    used_hints: BySide<bool>,
) {
    let enemy = own.opponent();
    let [mut own_board, mut target] = [own, enemy].map(|side| panels::board_of(scene, side));
    if scene.outcome.is_some() {
        (target.focus, own_board.focus) = (Some(cursor), Some(cursor));
    } else {
        (target.cursor, target.odds) = (Some(cursor), odds);
        target.marked = marked.to_vec();
    }
    let footing = |width: u16| match scene.outcome {
        Some(_) => scores(scene, own, used_hints, width.into()).into(),
        None => Vec::new(),
    };
    panels::draw_seat(frame, scene, [(enemy, target), (own, own_board)], footing);
}

/// Both sides' hits, in fewer words where the full ones are too wide.
fn scores(
    scene: &Scene<'_>,
    own: Side,
    used_hints: BySide<bool>,
    width: usize,
) -> [Line<'static>; 2] {
    let [own, enemy] = [own, own.opponent()].map(|side| {
        let (name, view) = (name(scene, side), &scene.boards[side.opponent()].view);
        let (shots, hits) = (view.shots().len(), view.hits());
        let percent = (100 * hits + shots / 2) / shots.max(1);
        let (with_hints, hints) =
            if used_hints[side] { (", with hints", ", hints") } else { ("", "") };
        let brief = format!(": {hits}/{shots} ({percent}%){hints}");
        let (hits, shots) = (counted(hits, "hit"), counted(shots, "shot"));
        (
            Line::from(format!("{name}: {hits} in {shots} ({percent}%){with_hints}")),
            Line::from(cut(&name, width.saturating_sub(brief.len())) + &brief),
        )
    });
    if own.0.width().max(enemy.0.width()) <= width { [own.0, enemy.0] } else { [own.1, enemy.1] }
}
