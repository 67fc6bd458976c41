//! Laying out a battle's page, for playing and for watching.

use ratatui::{layout::Rect, style::Stylize, text::Line};

use super::{
    board::{BoardView, Form},
    frame::{Frame, flow},
    log, overview,
    words::name,
};
use crate::model::{CraftKind, Grid, Rules, Scene, SeenBoard, Side};

const GAP: u16 = 2;
const MIN_SIDEBAR_WIDTH: u16 = 24;

/// Sizes the page for two boards, and writes its title.
pub(super) fn open_page(frame: &mut Frame<'_>, rules: &Rules, detail: &str) {
    let grid = rules.grid();
    let full = Form::fullest(rules.grid());
    let is_cube = grid.layers() > 1;
    let beside = if is_cube { (grid.layers() * (grid.columns() + 1)) as u16 } else { full.width };
    let below = if is_cube { full.height } else { 0 };
    frame.limit((full.width + GAP + beside).max(80), (full.height + below + 14).max(24));
    frame.title("Battleship", &format!("{grid}  {detail}"));
    frame.is_tight = is_cube || is_tall(frame, grid);
}

/// Whether a board leaves no room below it. It uses the window's height, so messages can't move it.
pub(super) fn is_tall(frame: &Frame<'_>, grid: Grid) -> bool {
    Form::fullest(grid).height + 9 > frame.buffer.area.height
}

/// A side's board, and the last shots at it.
pub(super) fn board_of(scene: &Scene<'_>, side: Side) -> BoardView<'static> {
    let mut turns = scene.shots.chunk_by(|a, b| a.0 == b.0).rev();
    let turn = turns.find(|turn| turn[0].0 != side).unwrap_or_default();
    let first =
        if scene.rules.turns().has_shot_per_craft() { 0 } else { turn.len().saturating_sub(1) };
    BoardView {
        last_shots: turn[first..].iter().map(|(_, shot)| shot.coord()).collect(),
        ..BoardView::new(
            name(scene, side),
            scene.rules.grid(),
            scene.boards[side].marks_with_crafts(),
        )
    }
}

/// Splits `area` after `width` columns, with a gap between the two parts.
pub(super) fn split(area: Rect, width: u16) -> [Rect; 2] {
    let (width, skipped) = (width.min(area.width), (width + GAP).min(area.width));
    [Rect { width, ..area }, Rect { x: area.x + skipped, width: area.width - skipped, ..area }]
}

pub(super) fn columns(area: Rect, grid: Grid) -> [Rect; 2] {
    let width = ((area.width - GAP) / 2).min(Form::fullest(grid).width.max(39));
    split(area, width).map(|column| Rect { width, ..column })
}

/// Draws a layer of a cube at the top of the page, with all layers small beside it. Returns its width.
pub(super) fn draw_cube(frame: &mut Frame<'_>, board: &BoardView<'_>) -> u16 {
    let full = Form::fullest(board.grid);
    let rows = frame.take_top(full.height);
    let is_roomy = overview::fits_all_layers(board, split(rows, full.width)[1]);
    let width = board.draw(frame, split(rows, full.width - u16::from(!is_roomy))[0]).width;
    // A border needs no gap, and five layers of side 10 need all the rest of 80 columns.
    overview::draw_layers(frame, board, split(rows, width - 1)[1]);
    width
}

/// Draws a tall board at the left of the page, and shrinks the frame to the space beside it.
pub(super) fn draw_tall(frame: &mut Frame<'_>, board: &BoardView<'_>, width: u16) -> Form {
    let width = Form::within(board.grid, width, frame.area.height).width;
    let form = board.draw(frame, split(frame.area, width)[0]);
    frame.area = split(frame.area, form.width)[1];
    form
}

pub(super) fn label_tall(frame: &mut Frame<'_>, board: &BoardView<'_>, form: Form, place: &str) {
    let title = board.title(frame.area.width.saturating_sub(place.len() as u16 + 3).max(10));
    let caption = Some(board.caption(form)).filter(|caption| !form.is_boxed && !caption.is_empty());
    let notes = caption.into_iter().chain(overview::open_hits(board)).map(Line::from);
    let title = Line::from_iter([title.bold(), format!(" ({place})").into()]);
    frame.write_top([title].into_iter().chain(notes).collect());
}

/// Draws a player's page: the target as large as possible, and their own board in what is left.
/// `footing` returns up to two closing lines for a given width.
pub(super) fn draw_seat(
    frame: &mut Frame<'_>,
    scene: &Scene<'_>,
    boards: [(Side, BoardView<'_>); 2],
    footing: impl Fn(u16) -> Vec<Line<'static>>,
) {
    let (grid, [(enemy, target), (own, own_board)]) = (scene.rules.grid(), &boards);
    let fleet =
        |side: Side, label: Option<String>, width| fleet_status(&scene.boards[side], label, width);
    if is_tall(frame, grid) {
        let form = draw_tall(frame, target, frame.area.width - GAP - MIN_SIDEBAR_WIDTH);
        label_tall(frame, target, form, "left");
        frame.write_top(fleet(*enemy, None, frame.area.width));
        let own_fleet = fleet(*own, None, frame.area.width);
        let kept = own_fleet.len() + 2;
        let room = Rect { height: frame.area.height.saturating_sub(kept as u16), ..frame.area };
        let rows = overview::draw_aside(frame, own_board, room);
        frame.take_top(rows);
        frame.write_top(own_fleet);
    } else if grid.layers() > 1 {
        let width = draw_cube(frame, target).max(MIN_SIDEBAR_WIDTH);
        let [aside, rest] = split(frame.area, width);
        overview::draw_aside(frame, own_board, aside);
        frame.area = rest;
        for side in [*enemy, *own] {
            frame.write_top(fleet(side, Some(name(scene, side)), rest.width));
        }
    } else {
        return draw_pair(frame, scene, boards, footing(frame.area.width));
    }
    log::draw(frame, scene, frame.area, footing(frame.area.width));
}

/// Two boards of one size, with their fleets and the log.
pub(super) fn draw_pair(
    frame: &mut Frame<'_>,
    scene: &Scene<'_>,
    boards: [(Side, BoardView<'_>); 2],
    footing: Vec<Line<'_>>,
) {
    let grid = scene.rules.grid();
    let fleet = |side: Side, width| fleet_status(&scene.boards[side], None, width);
    if is_tall(frame, grid) {
        let width = (frame.area.width - MIN_SIDEBAR_WIDTH) / 2 - GAP;
        let forms = boards.each_ref().map(|(_, board)| draw_tall(frame, board, width));
        for (((side, board), form), place) in boards.iter().zip(forms).zip(["left", "right"]) {
            label_tall(frame, board, form, place);
            frame.write_top(fleet(*side, frame.area.width));
            frame.take_top(1);
        }
        return log::draw(frame, scene, frame.area, footing);
    }
    let rows = frame.take_top(Form::fullest(grid).height);
    let fleets = boards.each_ref().map(|(side, _)| fleet(*side, columns(rows, grid)[0].width));
    let most = frame.area.height.saturating_sub(footing.len() as u16);
    let fleet_rows = frame.take_top((fleets[0].len().max(fleets[1].len()) as u16).min(most));
    for (at, ((_, board), fleet)) in boards.iter().zip(fleets).enumerate() {
        board.draw(frame, columns(rows, grid)[at]);
        frame.write(columns(fleet_rows, grid)[at], fleet);
    }
    let target = scene.shots.last().map_or(Side::Two, |(shooter, _)| shooter.opponent());
    let fewest_log_rows = if scene.rules.turns().has_shot_per_craft() { 5 } else { 3 };
    let layers = Rect {
        height: (u16::from(grid.height) + 4).min(frame.area.height.saturating_sub(4)),
        ..frame.area
    };
    if let Some((_, board)) = boards.iter().find(|(side, _)| *side == target)
        && grid.layers() > 1
        && overview::fits_all_layers(board, layers)
    {
        overview::draw_layers(frame, board, layers);
        frame.take_top(layers.height);
    } else if usize::from(frame.area.height) > footing.len() + fewest_log_rows {
        frame.take_top(1);
    }
    log::draw(frame, scene, frame.area, footing);
}

fn fleet_status(board: &SeenBoard<'_>, owner: Option<String>, width: u16) -> Vec<Line<'static>> {
    let all_afloat = board.afloat();
    let entry = |crafts: &[CraftKind]| {
        let (kind, all) = (crafts[0], crafts.len());
        let afloat = all_afloat.iter().filter(|&&afloat| afloat == kind).count();
        let text = if all == 1 { format!(" {kind}") } else { format!(" {kind} {afloat}/{all}") };
        match afloat {
            0 => vec!["#".red(), text.red().crossed_out()],
            _ => vec!["■".green(), text.into()],
        }
    };
    let label = owner.map(|owner| vec![format!("{owner}:").bold()]);
    flow(label.into_iter().chain(board.view.fleet().chunk_by(PartialEq::eq).map(entry)), width)
}
