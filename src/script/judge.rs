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
        let cause = format!("cannot place the {}: {refusal}", craft.kind());
        let fault = Fault::against_rules(line.span(), cause);
        match refusal {
            PlaceError::NotInFleet(_) => fault.fix(required_fleet(layout)),
            _ => Fault { picture: Some(draw_refusal(layout, craft, refusal)), ..fault },
        }
    })
}

fn required_fleet(layout: &Layout) -> String {
    format!("the fleet must be {}", joined(layout.rules().fleet(), ", "))
}

fn on_board(line: &Line, coord: Coord, rules: &Rules) -> Result<(), Fault> {
    right_dims(line, coord, rules)?;
    if rules.contains(coord) {
        return Ok(());
    }
    let cause = format!("the shot at {coord} is outside the {} board", rules.grid());
    let fix = format!("coordinates run from 0 to {}", rules.size() - 1);
    let fault = Fault::against_rules(coord_span(line, coord), cause).fix(fix);
    Err(Fault { is_stray_shot: true, ..fault })
}

fn right_dims(line: &Line, coord: Coord, rules: &Rules) -> Result<(), Fault> {
    if coord.dims() == rules.dims() {
        return Ok(());
    }
    let cause = format!("a {} coordinate on a {} board", coord.dims(), rules.dims());
    let fix = if coord.z().is_some() { "leave out Z" } else { "add the layer, Z" };
    Err(Fault::against_rules(coord_span(line, coord), cause).fix(fix))
}

/// Returns the byte range of `coord`, which is always at the end of its line.
fn coord_span(line: &Line, coord: Coord) -> std::ops::Range<usize> {
    let first = line.words().count().saturating_sub(coord.dims().count().into());
    line.words().nth(first).map_or(0, |word| word.span.start)..line.span().end
}
