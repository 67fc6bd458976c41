//! The limits on a person's moves, and their reasons in a person's words. Every front end uses these.

use crate::{
    model::{Coord, Layout, Mark, PlaceError, Placement, Rules, View, words::joined},
    script::typed::Typed,
    strategy::{Generator, Placer},
};

/// A person places the computer's fleet, even where a script may place any.
pub(crate) fn check_craft(layout: &Layout, craft: Placement) -> Result<(), String> {
    let kind = craft.kind();
    if !layout.lacks(kind) {
        return Err(format!("there is no {kind} left to place"));
    }
    check_dims(layout.rules(), craft.corner())?;
    layout.check(craft).map_err(|refusal| match refusal {
        PlaceError::Occupied(cell, other) => {
            format!("{} is taken by your {}", cell.label(), other.kind())
        }
        PlaceError::NextTo(cell, other) => {
            format!("{} would touch your {}", cell.label(), other.kind())
        }
        _ => format!("the {kind} would run off the board"),
    })
}

/// Applies a move to a fleet being placed, and tells whether it closes the fleet.
pub(crate) fn place(
    layout: &mut Layout,
    typed: Typed,
    generator: &mut Generator,
) -> Result<bool, String> {
    let missing = layout.missing();
    match typed {
        Typed::Put(craft) => {
            check_craft(layout, craft)?;
            layout.put(craft).map_err(|refusal| refusal.to_string())?;
        }
        Typed::Undo => drop(layout.undo().ok_or("there is no craft to take back")?),
        Typed::Auto => Placer::complete(layout, generator)
            .map_err(|_| "there is no room for the rest; undo a craft first")?,
        Typed::EndPut if missing.is_empty() => return Ok(true),
        Typed::EndPut => return Err(format!("the fleet still lacks {}", joined(missing, ", "))),
        Typed::Shoot(_) => {
            return Err(
                "place your fleet first: `auto`, then `endput`, is the quickest way".to_owned()
            );
        }
    }
    Ok(false)
}

/// The cell of a shot that can tell the person something new.
pub(crate) fn aim(view: &View, typed: Typed) -> Result<Coord, String> {
    let Typed::Shoot(coord) = typed else {
        return Err("the fleets are placed; name a cell to shoot".to_owned());
    };
    let rules = view.rules();
    check_dims(rules, coord)?;
    match view.mark(coord) {
        Some(Mark::Unseen) => Ok(coord),
        Some(Mark::Water) => Err(format!("{} is known to be water", coord.label())),
        Some(_) => Err(format!("{} is already hit", coord.label())),
        None => {
            let [first, last] =
                [0, rules.grid().cell_count() - 1].map(|index| rules.grid().coord(index).label());
            Err(format!("{} is off the board, which runs from {first} to {last}", coord.label()))
        }
    }
}

fn check_dims(rules: &Rules, coord: Coord) -> Result<(), &'static str> {
    match coord.z() {
        _ if coord.dims() == rules.dims() => Ok(()),
        None => Err("the layer is missing; write it like B4:2"),
        Some(_) => Err("this board has no layers; write it like B4"),
    }
}
