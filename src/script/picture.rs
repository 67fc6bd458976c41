//! Draws boards as text, labelled with the coordinates that scripts use.

use std::ops::RangeInclusive;

use crate::model::{Coord, Layout, PlaceError, Placement};

/// How far beyond the board's edge a picture reaches.
const MARGIN: i32 = 8;

/// Draws each layer of `layout` that holds a craft.
pub(crate) fn draw_fleet(layout: &Layout) -> String {
    let mut layers: Vec<_> = layout.crafts().iter().map(|craft| craft.corner().z()).collect();
    layers.sort_unstable();
    layers.dedup();
    let board = || 0..=i32::from(layout.rules().size()) - 1;
    let layer = |z| draw_layer(z, board(), board(), |cell| board_symbol(layout, cell));
    layers.into_iter().map(layer).collect()
}

/// Draws the board with the refused `craft` where it would have landed.
pub(crate) fn draw_refusal(layout: &Layout, craft: Placement, refusal: PlaceError) -> String {
    let (refused_cell, other) = match refusal {
        PlaceError::Occupied(cell, other) | PlaceError::NextTo(cell, other) => {
            (Some(cell), Some(other))
        }
        PlaceError::Outside(cell) => (Some(cell), None),
        PlaceError::NotInFleet(_) => (None, None),
    };
    let corner = craft.corner();
    let last = i32::from(layout.rules().size()) - 1;
    let reach =
        |from: i32| from.clamp(-MARGIN, 0)..=from.saturating_add(4).clamp(last, last + MARGIN);
    let in_box = |n: i32, from: i32| (from..=from.saturating_add(4)).contains(&n);
    let symbol = |cell: Coord| match board_symbol(layout, cell) {
        _ if Some(cell) == refused_cell => 'X',
        _ if craft.cells().any(|own| own == cell) => '#',
        '.' | ' '
            if cell.z() == corner.z()
                && in_box(cell.x(), corner.x())
                && in_box(cell.y(), corner.y()) =>
        {
            '+'
        }
        symbol => symbol,
    };

    let mut picture = format!(
        "{corner} is the top-left corner of the craft's 5×5 box (+), not where the craft begins,\n\
         so the {} (#) would land here, with the refused cell as X:\n",
        craft.kind()
    );
    let other_layer = other.map(|other| other.corner().z()).filter(|&z| z != corner.z());
    for z in [corner.z()].into_iter().chain(other_layer) {
        picture += &draw_layer(z, reach(corner.x()), reach(corner.y()), symbol);
    }
    picture.trim_end().to_owned()
}

fn board_symbol(layout: &Layout, cell: Coord) -> char {
    let Some(index) = layout.rules().grid().index(cell) else { return ' ' };
    layout.owner(index).map_or('.', |owner| layout.crafts()[owner].kind().symbol())
}

fn draw_layer(
    z: Option<i32>,
    columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
    symbol: impl Fn(Coord) -> char,
) -> String {
    let mut text = z.map(|z| format!("layer {z}\n")).unwrap_or_default();
    text += &format!("   {}\n", columns.clone().map(|x| format!("{x:>3}")).collect::<String>());
    for y in rows {
        let cell = |x| z.map_or(Coord::new(x, y), |z| Coord::new_3d(x, y, z));
        let row: String = columns.clone().map(|x| format!("{:>3}", symbol(cell(x)))).collect();
        text += &format!("{y:>3}{}\n", row.trim_end());
    }
    text
}
