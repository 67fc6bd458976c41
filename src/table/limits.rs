//! Extra checks on a person's moves. A script may place an extra craft or repeat a shot.

use super::Refused;
use crate::model::{Coord, Layout, Mark, PlaceError, Placement, Rules, View};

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
        None => {
            let [first, last] = [0, grid.cell_count() - 1].map(|index| grid.coord(index).label());
            format!("{} is off the board, which runs from {first} to {last}", label())
        }
    };
    Err(cause.into())
}

pub(crate) fn fleets_are_placed() -> Refused {
    "the fleets are placed; name a cell to shoot".into()
}

fn check_dims(rules: &Rules, coord: Coord) -> Result<(), &'static str> {
    match coord.z() {
        _ if coord.dims() == rules.dims() => Ok(()),
        None => Err("the layer is missing; write it like B4:2"),
        Some(_) => Err("this board has no layers; write it like B4"),
    }
}
