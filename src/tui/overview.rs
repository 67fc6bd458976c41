//! Boards drawn small: the layers of a cube, and one's own fleet beside a large board.
//!
//! A character is one cell, or two that lie one above the other. A caption says what is left out.

use std::ops::Range;

use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use super::{
    Input,
    board::{BoardView, Form, glyph, part, salvo_glyph},
    frame::{Frame, window},
};
use crate::model::{Mark, words::joined};

const PAIRS: &str = "2 rows a line";

/// How many layers fit side by side, and how many in all, with a row left for their caption.
fn capacity(side: usize, area: Rect, rows_a_line: usize) -> (usize, usize) {
    let across = (usize::from(area.width) + 1) / (side + 1);
    let down = usize::from(area.height).saturating_sub(1) / (side.div_ceil(rows_a_line) + 1);
    (across, across * down)
}

pub(super) fn fits_all_layers(board: &BoardView<'_>, area: Rect) -> bool {
    capacity(board.grid.columns(), area, 2).1 >= board.grid.layers()
}

/// As many layers of a cube as fit, around the one in view.
pub(super) fn draw_layers(frame: &mut Frame<'_>, board: &BoardView<'_>, area: Rect) {
    let side = board.grid.columns();
    let current = board.focus().2;
    let rows_a_line = if capacity(side, area, 1).1 >= side { 1 } else { 2 };
    let (across, room) = capacity(side, area, rows_a_line);
    let shown = window(current, room, side);
    let height = side.div_ceil(rows_a_line) + 1;
    let mut bottom = area.y;
    for (at, z) in shown.clone().enumerate() {
        let number = Line::from(format!("{:^side$}", z + 1));
        let number = if z == current { number.bold().reversed() } else { number.underlined() };
        let x = area.x + (at % across * (side + 1)) as u16;
        let y = area.y + (at / across * height) as u16;
        let place = Rect::new(x, y, side as u16, height as u16);
        frame.write(place, [number].into_iter().chain(lines(board, z, 0..side, rows_a_line)));
        frame.on_click(place, Input::Pick(z));
        bottom = place.bottom();
    }
    let caption = match (shown.len(), rows_a_line) {
        (_, 1) => "All layers".to_owned(),
        (0, _) => open_hits(board).unwrap_or_default(),
        (count, _) if count == side => format!("All layers, {PAIRS}: ° ○ 8 are misses"),
        _ => {
            let hits = open_hits(board).map(|hits| format!(". {hits}")).unwrap_or_default();
            format!("Layers {}–{} of {side}, {PAIRS}{hits}", shown.start + 1, shown.end)
        }
    };
    frame.write(Rect { y: bottom, height: 1, ..area }.intersection(area), [caption.dim().into()]);
}

/// Lists the layers of a cube where a craft is hit and not known to be sunk.
pub(super) fn open_hits(board: &BoardView<'_>) -> Option<String> {
    let layers = board.marks.chunks(board.grid.cells_in_layer()).zip(1..);
    let hit: Vec<_> =
        layers.filter(|(marks, _)| marks.contains(&Mark::Hit)).map(|(_, z)| z).collect();
    (board.grid.layers() > 1 && !hit.is_empty()).then(|| format!("Hits on {}", joined(hit, ", ")))
}

/// Draws the current layer as large as `area` allows. Returns the number of rows used.
pub(super) fn draw_aside(frame: &mut Frame<'_>, board: &BoardView<'_>, area: Rect) -> u16 {
    let form = Form::within(board.grid, area.width, area.height);
    if form.is_boxed && form.has_room_between_cells() {
        return board.draw(frame, area).height;
    }
    let (side, (_, y, z)) = (board.grid.rows(), board.focus());
    let room = usize::from(area.height).saturating_sub(2);
    let rows_a_line = if room >= side { 1 } else { 2 };
    let shown = window(y / rows_a_line, room, side.div_ceil(rows_a_line));
    let rows = shown.start * rows_a_line..(shown.end * rows_a_line).min(side);
    let extent = match rows.len() {
        0 => Some("no room to show it".to_owned()),
        count if count < side => Some(format!("rows {}–{}", rows.start + 1, rows.end)),
        _ => (rows_a_line > 1).then(|| PAIRS.to_owned()),
    };
    let layer = (board.grid.layers() > 1).then(|| format!("layer {}", z + 1));
    let mut all = vec![board.title(area.width).bold().into()];
    all.extend(lines(board, z, rows, rows_a_line));
    all.push(joined(layer.into_iter().chain(extent), ", ").dim().into());
    let height = (all.len() as u16).min(area.height);
    frame.write(area, all);
    height
}

fn lines(
    board: &BoardView<'_>,
    z: usize,
    rows: Range<usize>,
    rows_a_line: usize,
) -> Vec<Line<'static>> {
    let grid = board.grid;
    let last_row = rows.end.saturating_sub(1);
    let character = |x, upper: usize| {
        let lower = (upper + rows_a_line - 1).min(last_row);
        let mark = |y| board.marks[grid.index_of(x, y, z)];
        let span = match rows_a_line {
            _ if [upper, lower].iter().any(|&y| board.marked.contains(&grid.at(x, y, z))) => {
                part(&salvo_glyph(), 1..2)
            }
            1 => part(&glyph(mark(upper)), 1..2),
            _ => pair(mark(upper), if lower > upper { mark(lower) } else { Mark::Unseen }),
        };
        let is_last = [upper, lower].iter().any(|&y| board.last_shots.contains(&grid.at(x, y, z)));
        if is_last { span.reversed() } else { span }
    };
    rows.step_by(rows_a_line)
        .map(|y| (0..grid.columns()).map(|x| character(x, y)).collect())
        .collect()
}

/// One character for two cells. Damage hides a craft, and a craft hides a miss.
fn pair(upper: Mark, lower: Mark) -> Span<'static> {
    match (upper, lower) {
        (Mark::Hit, _) | (_, Mark::Hit) => part(&glyph(Mark::Hit), 1..2),
        (sunk @ Mark::Sunk(_), _) | (_, sunk @ Mark::Sunk(_)) => part(&glyph(sunk), 1..2),
        (Mark::Craft(_), Mark::Craft(_)) => "█".green(),
        (Mark::Craft(_), _) => "▀".green(),
        (_, Mark::Craft(_)) => "▄".green(),
        (Mark::Water, Mark::Water) => "8".blue(),
        (Mark::Water, _) => "°".blue(),
        (_, Mark::Water) => "○".blue(),
        _ => "·".into(),
    }
}
