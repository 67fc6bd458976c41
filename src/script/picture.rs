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
    let last = |side: u8| i32::from(side) - 1;
    let area = [0..=last(layout.rules().width()), 0..=last(layout.rules().height())];
    let layer = |z| draw_layer(z, area.clone(), false, |cell| board_symbol(layout, cell));
    layers.into_iter().map(layer).collect()
}

/// Draws the board with the refused `craft` where it would have landed. If the script `names_cells`,
/// as in `B4`, the picture does too.
pub(crate) fn draw_refusal(
    layout: &Layout,
    craft: Placement,
    refusal: PlaceError,
    names_cells: bool,
) -> String {
    let (refused_cell, other) = match refusal {
        PlaceError::Occupied(cell, other) | PlaceError::NextTo(cell, other) => {
            (Some(cell), Some(other))
        }
        PlaceError::Outside(cell) => (Some(cell), None),
        PlaceError::NotInFleet(_) => (None, None),
    };
    let corner = craft.corner();
    let shows_box = craft.kind().has_box() && !names_cells;
    let start = if shows_box { corner } else { craft.top_left() };
    let (width, height) = match shows_box {
        true => (5, 5),
        false => craft.kind().shape(craft.orientation()).trimmed().extent(),
    };
    let reach = |from: i32, length: i32, side: u8| {
        let last = i32::from(side) - 1;
        from.clamp(-MARGIN, 0)..=from.saturating_add(length - 1).clamp(last, last + MARGIN)
    };
    let rules = layout.rules();
    let area = [reach(start.x(), width, rules.width()), reach(start.y(), height, rules.height())];
    let in_box = |n: i32, from: i32| shows_box && (from..=from.saturating_add(4)).contains(&n);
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

    let mut picture = String::new();
    if shows_box {
        picture += &format!(
            "{corner} is the top-left corner of the craft's 5×5 box (+), not where the craft begins,\nso "
        );
    }
    picture += &format!("the {} (#) would land here, with the refused cell as X:\n", craft.kind());
    let other_layer = other.map(|other| other.corner().z()).filter(|&z| z != corner.z());
    for z in [corner.z()].into_iter().chain(other_layer) {
        picture += &draw_layer(z, area.clone(), names_cells, symbol);
    }
    picture.trim_end().to_owned()
}

fn board_symbol(layout: &Layout, cell: Coord) -> char {
    let Some(index) = layout.rules().grid().index(cell) else { return ' ' };
    layout.owner(index).map_or('.', |owner| layout.crafts()[owner].kind().symbol())
}

fn draw_layer(
    z: Option<i32>,
    [columns, rows]: [RangeInclusive<i32>; 2],
    names_cells: bool,
    symbol: impl Fn(Coord) -> char,
) -> String {
    let first = i64::from(names_cells);
    let heading = |x: i32| match usize::try_from(x).ok().and_then(|x| ('A'..='Z').nth(x)) {
        _ if !names_cells => format!("{x:>3}"),
        letter => format!("{:>3}", letter.unwrap_or(' ')),
    };
    let mut text = z.map(|z| format!("layer {}\n", first + i64::from(z))).unwrap_or_default();
    text += &format!("   {}\n", columns.clone().map(heading).collect::<String>());
    for y in rows {
        let cell = |x| z.map_or(Coord::new(x, y), |z| Coord::new_3d(x, y, z));
        let row: String = columns.clone().map(|x| format!("{:>3}", symbol(cell(x)))).collect();
        text += &format!("{:>3}{}\n", first + i64::from(y), row.trim_end());
    }
    text
}
