//! Checks that a well-formed command is legal at its position in a script.

use super::{command::Command, error::Fault, line::Line, picture::draw_refusal};
use crate::model::{Coord, FleetError, Layout, PlaceError, Placement, Rules, words::joined};

/// Applies a command that comes before `endput`. Returns true if the command closes the fleet.
pub(crate) fn place(line: &Line, command: Command, layout: &mut Layout) -> Result<bool, Fault> {
    match command {
        Command::Put(craft) => put(line, craft, layout).map(|()| false),
        Command::EndPut | Command::Exit => whole_fleet(line, layout).map(|()| true),
        Command::Shoot(_) => Err(early_shot(line)),
    }
}

pub(crate) fn early_shot(line: &Line) -> Fault {
    Fault::new(line.span(), "`shoot` comes before `endput`")
        .fix("add a line `endput` after the last `put`")
}

/// Checks a command that comes after `endput`. Returns its shot, or `None` for `exit`.
pub(crate) fn aim(line: &Line, command: Command, rules: &Rules) -> Result<Option<Coord>, Fault> {
    match command {
        Command::Shoot(coord) => on_board(line, coord, rules).map(|()| Some(coord)),
        Command::Exit => Ok(None),
        Command::Put(_) => {
            Err(Fault::new(line.span(), "`put` comes after `endput`").fix("move it above `endput`"))
        }
        Command::EndPut => Err(Fault::new(line.span(), "a second `endput`").fix("remove it")),
    }
}

pub(crate) fn whole_fleet(line: &Line, layout: &Layout) -> Result<(), Fault> {
    FleetError::check(layout).map_err(|error| match error {
        FleetError::Empty => Fault::new(line.span(), error.to_string())
            .fix("start with a line such as `put Cruiser NORTH 0 0`"),
        _ => Fault::against_rules(line.span(), error.to_string()).fix(required_fleet(layout)),
    })
}

fn put(line: &Line, craft: Placement, layout: &mut Layout) -> Result<(), Fault> {
    right_dims(line, craft.corner(), layout.rules())?;
    layout.put(craft).map_err(|refusal| {
        let is_named = Command::names_a_cell(line);
        let reason = if is_named { refusal.with_cell_names() } else { refusal.to_string() };
        let fault = Fault::against_rules(
            line.span(),
            format!("cannot place the {}: {reason}", craft.kind()),
        );
        if let PlaceError::NotInFleet(_) = refusal {
            return fault.fix(required_fleet(layout));
        }
        let picture = Some(draw_refusal(layout, craft, refusal, is_named));
        let fixes = probably_meant(layout, craft).filter(|_| !is_named).into_iter().collect();
        Fault { picture, fixes, ..fault }
    })
}

/// Offers a legal `put` for one with numbers that was refused. The author probably gave the cell
/// where the craft begins, and perhaps counted from 1.
fn probably_meant(layout: &Layout, refused: Placement) -> Option<String> {
    let (kind, facing, given) = (refused.kind(), refused.orientation(), refused.corner());
    let from_1 = match given.offset(-1, -1) {
        cell if let Some(z) = cell.z() => Coord::new_3d(cell.x(), cell.y(), z.saturating_sub(1)),
        cell => cell,
    };
    let guesses = [given, from_1].map(|cell| Placement::from_top_left(kind, facing, cell));
    let meant = guesses.into_iter().find(|&craft| layout.check(craft).is_ok())?;
    let cell = meant.top_left().label();
    Some(format!("to begin the {kind} at {cell}, write `put {kind} {facing} {cell}` or `{meant}`"))
}

fn required_fleet(layout: &Layout) -> String {
    format!("the fleet must be {}", joined(layout.rules().fleet(), ", "))
}

fn on_board(line: &Line, coord: Coord, rules: &Rules) -> Result<(), Fault> {
    right_dims(line, coord, rules)?;
    if rules.contains(coord) {
        return Ok(());
    }
    let grid = rules.grid();
    let (cell, fix) = match (Command::names_a_cell(line), grid.width - 1, grid.height - 1) {
        (true, ..) => (
            line.text[coord_span(line, coord)].to_uppercase(),
            format!("its cells run {}", grid.cell_names()),
        ),
        (false, x, y) if x == y => (coord.to_string(), format!("coordinates run from 0 to {x}")),
        (false, x, y) => (coord.to_string(), format!("x runs from 0 to {x}, and y from 0 to {y}")),
    };
    let cause = format!("the shot at {cell} is outside the {grid} board");
    let fault = Fault::against_rules(coord_span(line, coord), cause).fix(fix);
    Err(Fault { is_stray_shot: true, ..fault })
}

fn right_dims(line: &Line, coord: Coord, rules: &Rules) -> Result<(), Fault> {
    if coord.dims() == rules.dims() {
        return Ok(());
    }
    let cause = format!("a {} coordinate on a {} board", coord.dims(), rules.dims());
    let fix = match (coord.z(), Command::names_a_cell(line)) {
        (Some(_), false) => "leave out Z",
        (None, false) => "add the layer, Z",
        (Some(_), true) => "leave out the layer, as in B4",
        (None, true) => "add the layer, as in B4:2",
    };
    Err(Fault::against_rules(coord_span(line, coord), cause).fix(fix))
}

/// Returns the byte range of `coord`, which is always at the end of its line.
fn coord_span(line: &Line, coord: Coord) -> std::ops::Range<usize> {
    let length = if Command::names_a_cell(line) { 1 } else { coord.dims().count() };
    let first = line.words().count().saturating_sub(length.into());
    line.words().nth(first).map_or(0, |word| word.span.start)..line.span().end
}
