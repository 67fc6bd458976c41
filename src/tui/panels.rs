//! The parts of a battle's page that playing and watching share.

use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use super::{
    board::{BoardView, full_size},
    frame::{Frame, flow},
};
use crate::model::{Contestant, CraftKind, Outcome, Rules, Scene, Side, View, words::printable};

const GAP: u16 = 2;

/// A name that is safe to draw, and leaves room for the rest of its line.
pub(super) fn name(scene: &Scene<'_>, side: Side) -> String {
    short_name(&scene.contestants[side])
}

pub(super) fn short_name(contestant: &Contestant) -> String {
    const WIDEST: usize = 16;
    let name = printable(contestant.name());
    let mut width = 0;
    let fits = |c: &char| {
        width += Span::from(c.to_string()).width();
        width <= WIDEST
    };
    let cut: String = name.chars().take_while(fits).collect();
    if cut == name { name } else { cut + "…" }
}

/// Sizes the page for two boards, and writes its title.
pub(super) fn open_page(frame: &mut Frame<'_>, rules: &Rules, detail: &str) {
    let (width, height) = full_size(rules.grid());
    let layers = if rules.grid().layers() > 1 { height } else { 0 };
    let strip = rules.grid().layers() * (rules.grid().side() + 1);
    frame.limit((2 * width + GAP).max(strip as u16).max(80), (height + layers + 14).max(24));
    frame.title("Battleship", &format!("{}  {detail}", rules.grid()));
}

/// A side's board, and the last shot at it.
pub(super) fn board_of(scene: &Scene<'_>, side: Side) -> BoardView<'static> {
    let title = format!("{}’s fleet", name(scene, side));
    let last_shot = scene.waters[side].view.shots().last().map(|shot| shot.coord());
    BoardView {
        last_shot,
        ..BoardView::new(title, scene.rules.grid(), scene.waters[side].marks_with_crafts())
    }
}

/// Two columns for a board each.
pub(super) fn columns(area: Rect, rules: &Rules) -> [Rect; 2] {
    let width = ((area.width - GAP) / 2).min(full_size(rules.grid()).0.max(39));
    [area.x, area.x + width + GAP].map(|x| Rect { x, width, ..area })
}

/// Takes the rows for the large boards, and draws the small layers of `main` below them.
/// `kept` rows are left for what follows.
pub(super) fn board_rows(frame: &mut Frame<'_>, main: &BoardView<'_>, kept: u16) -> Rect {
    let (side, is_cube) = (u16::from(main.grid.size), main.grid.layers() > 1);
    let room = frame.area.height.saturating_sub(kept);
    let large = full_size(main.grid).1.min(room.saturating_sub(if is_cube { 3 } else { 0 }));
    let area = frame.take_top(large);
    if is_cube {
        let small = frame.take_top((room - large).min(side + 1));
        main.draw_layers(frame, small);
    }
    area
}

/// Draws two sides' boards with their fleets below, and fills what is left with the log.
/// In 3D, all layers are drawn for board number `main`.
pub(super) fn draw_battle(
    frame: &mut Frame<'_>,
    scene: &Scene<'_>,
    boards: [(Side, BoardView<'_>); 2],
    main: usize,
) {
    let width = columns(frame.area, &scene.rules)[0].width;
    let fleets = boards.each_ref().map(|(side, _)| fleet_status(&scene.waters[*side].view, width));
    let fleet_rows = fleets.iter().map(Vec::len).max().unwrap_or(0) as u16;
    let board_area = board_rows(frame, &boards[main].1, fleet_rows + 1);
    let fleet_area = frame.take_top(fleet_rows);
    for (at, ((_, board), fleet)) in boards.iter().zip(fleets).enumerate() {
        board.draw(frame, columns(board_area, &scene.rules)[at]);
        frame.write(columns(fleet_area, &scene.rules)[at], fleet);
    }
    if frame.area.height > 3 {
        frame.take_top(1);
    }
    let shots = &scene.shots;
    let lines = (shots.len().saturating_sub(frame.area.height.into())..shots.len()).map(|at| {
        let line = Line::from(format!("{:>4}  {}", at + 1, caption(scene, at)));
        if shots[at].1.result().is_damage() { line.red() } else { line }
    });
    frame.write(frame.area, lines);
}

/// Words for the shot at index `at`.
pub(super) fn caption(scene: &Scene<'_>, at: usize) -> String {
    let (side, shot) = scene.shots[at];
    format!("{}: {}, {}", name(scene, side), shot.coord().label(), shot.result().in_words())
}

/// Who won, and how.
pub(super) fn verdict(scene: &Scene<'_>) -> Option<String> {
    Some(match scene.outcome.as_ref()? {
        Outcome::Won(winner) => format!("{} wins!", name(scene, *winner)),
        Outcome::Forfeited(loser, forfeit) => {
            format!(
                "{} wins! {} forfeits: {forfeit}",
                name(scene, loser.opponent()),
                name(scene, *loser)
            )
        }
    })
}

fn fleet_status(view: &View, width: u16) -> Vec<Line<'static>> {
    let entry = |crafts: &[CraftKind]| {
        let (kind, all) = (crafts[0], crafts.len());
        let afloat = view.afloat().iter().filter(|&&afloat| afloat == kind).count();
        let text = if all == 1 { format!(" {kind}") } else { format!(" {kind} {afloat}/{all}") };
        match afloat {
            0 => vec!["#".red(), text.red().crossed_out()],
            _ => vec!["■".green(), text.into()],
        }
    };
    flow(view.fleet().chunk_by(PartialEq::eq).map(entry), width)
}

/// Text that has no spaces to wrap at, such as a link, in lines of `width` characters.
#[cfg(feature = "server")]
pub(super) fn folded(text: &str, width: u16) -> Vec<Line<'static>> {
    let characters: Vec<char> = text.chars().collect();
    characters.chunks(width.max(1).into()).map(|line| String::from_iter(line).into()).collect()
}
