//! Extra checks on a person's moves. A script may place an extra craft or repeat a shot.

use super::Refused;
use crate::model::{Action, Coord, Layout, Mark, PlaceError, Placement, Rules, View};

/// A person must place [`Rules::fleet`], even where a script may place any fleet.
pub(crate) fn check_craft(layout: &Layout, craft: Placement) -> Result<(), Refused> {
    let kind = craft.kind();
    if !layout.lacks(kind) {
        return Err(format!("there is no {kind} left to place").into());
    }
    check_dims(layout.rules(), craft.corner())?;
    let cause = |refusal| match refusal {
        PlaceError::Occupied(cell, other) => {
            format!("{} is taken by your {}", cell.label(), other.kind())
        }
        PlaceError::NextTo(cell, other) => {
            format!("{} would touch your {}", cell.label(), other.kind())
        }
        _ => format!("the {kind} would run off the board"),
    };
    Ok(layout.check(craft).map_err(cause)?)
}

/// A person may only shoot at an unknown cell.
pub(crate) fn check_shot(view: &View, cell: Coord) -> Result<(), Refused> {
    let grid = view.rules().grid();
    let label = || cell.label();
    check_dims(view.rules(), cell)?;
    let cause = match view.mark(cell) {
        Some(Mark::Unseen) => return Ok(()),
        Some(Mark::Water) => format!("{} is known to be water", label()),
        Some(_) => format!("{} is already hit", label()),
        None => format!("{} is off the board, which runs {}", label(), grid.cell_names()),
    };
    Err(cause.into())
}

/// A person's move names one unknown cell, or in a salvo a different one for each shot.
pub(crate) fn check_shots(
    view: &View,
    shots_left_in_turn: usize,
    cells: &[Coord],
) -> Result<(), Refused> {
    for (at, &cell) in cells.iter().enumerate() {
        check_shot(view, cell)?;
        if cells[..at].contains(&cell) {
            return Err(format!("{} is named twice", cell.label()).into());
        }
    }
    match (view.shots_to_call(shots_left_in_turn), cells.len()) {
        (due, given) if due == given => Ok(()),
        (1, given) => Err(format!("name one cell, not {given}").into()),
        (due, given) => {
            Err(format!("this salvo has {due} shots; name {due} cells in one move, not {given}")
                .into())
        }
    }
}

/// The cells that `actions` shoot at. Any other action is refused.
pub(crate) fn cells_of(actions: &[Action]) -> Result<Vec<Coord>, Refused> {
    let cell = |action: &Action| match action {
        Action::Shoot(cell) => Ok(*cell),
        _ => Err("the fleets are placed; name a cell to shoot".into()),
    };
    actions.iter().map(cell).collect()
}

fn check_dims(rules: &Rules, coord: Coord) -> Result<(), &'static str> {
    match coord.z() {
        _ if coord.dims() == rules.dims() => Ok(()),
        None => Err("the layer is missing; write it like B4:2"),
        Some(_) => Err("this board has no layers; write it like B4"),
    }
}
