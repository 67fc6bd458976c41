//! The outlines of crafts. They are measured in cells, from the point that a `put` with numbers gives.

use super::outline::{Outline, Point, circle};
use crate::model::{CraftKind, Orientation, Shape};

/// Half the width of a ship.
const HALF_BEAM: f32 = 0.39;

/// A craft's silhouette. Its outlines may overlap.
pub(super) fn hull(kind: CraftKind, facing: Orientation) -> Vec<Outline> {
    match is_free_form(kind) {
        true => joined_cells(kind.shape(facing)),
        false => rotated(vec![mirrored(&profile(kind))], kind, facing),
    }
}

/// The details that are drawn on top of the hull.
pub(super) fn deck(kind: CraftKind, facing: Orientation) -> Vec<Outline> {
    match is_free_form(kind) {
        true => kind.shape(facing).cells().map(|cell| circle(centre(cell), 0.16)).collect(),
        false => rotated(upright_deck(kind), kind, facing),
    }
}

fn is_free_form(kind: CraftKind) -> bool {
    !kind.has_box() && !kind.shape(Orientation::North).is_straight()
}

/// One hull for any shape: a disc on each cell, and a beam from each to its neighbours.
fn joined_cells(shape: Shape) -> Vec<Outline> {
    let mut outlines = Vec::new();
    for (x, y) in shape.cells() {
        let from = centre((x, y));
        outlines.push(circle(from, HALF_BEAM));
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let is_diagonal = dx != 0 && dy != 0;
            let is_joined_by_sides = is_diagonal && (shape.has(x + dx, y) || shape.has(x, y + dy));
            if shape.has(x + dx, y + dy) && !is_joined_by_sides {
                let half = if is_diagonal { 0.17 } else { HALF_BEAM };
                outlines.push(beam(from, (dx as f32, dy as f32), half));
            }
        }
        if shape.has(x + 1, y) && shape.has(x, y + 1) && shape.has(x + 1, y + 1) {
            outlines.push(beam((from.0, from.1 + 0.5), (1.0, 0.0), 0.5));
        }
    }
    outlines
}

/// A rectangle along `step`. It reaches `half` times that step's length to each side.
fn beam((x, y): Point, (dx, dy): Point, half: f32) -> Outline {
    let (side_x, side_y) = (dy * half, -dx * half);
    vec![
        (x + side_x, y + side_y),
        (x + dx + side_x, y + dy + side_y),
        (x + dx - side_x, y + dy - side_y),
        (x - side_x, y - side_y),
    ]
}

fn centre((x, y): (i32, i32)) -> Point {
    (x as f32 + 0.5, y as f32 + 0.5)
}

/// Returns the outline of the right half of a craft facing north, from nose to tail. `x` is
/// measured from the craft's centre line.
fn profile(kind: CraftKind) -> Vec<Point> {
    const TAIL: [Point; 4] = [(0.3, 4.1), (0.48, 4.6), (0.48, 4.94), (0.0, 4.8)];
    let (bow, stern) = ends(kind);
    #[rustfmt::skip]
    let front: &[Point] = match kind {
        CraftKind::Bomber => &[
            (0.0, 1.04), (0.24, 1.2), (0.36, 1.6), (0.38, 2.02), (2.1, 2.2), (2.42, 2.5), (2.38, 3.6),
            (2.0, 3.95), (1.64, 3.6), (1.6, 2.9), (0.38, 2.94),
        ],
        CraftKind::Fighter => &[(0.0, 1.02), (0.24, 1.3), (0.36, 1.9), (1.45, 2.3), (1.45, 2.92), (0.36, 2.9)],
        CraftKind::Transport => &[
            (0.0, 0.05), (0.26, 0.2), (0.4, 0.7), (0.4, 1.9), (1.3, 2.2), (2.45, 3.35), (2.45, 3.94),
            (1.72, 3.74), (1.2, 2.98), (0.4, 2.9),
        ],
        _ => {
            let taper = ((stern - bow) * 0.5).min(0.8);
            let curve = (0..=8).map(|step| step as f32 / 8.0);
            let nose = curve.map(|t| (HALF_BEAM * t * (2.0 - t), bow + 0.04 + taper * t.powf(1.3)));
            let tail = [(HALF_BEAM, 0.4), (0.35, 0.2), (0.26, 0.08), (0.0, 0.05)].map(|(x, y)| (x, stern - y));
            return nose.chain(tail).collect();
        }
    };
    [front, &TAIL].concat()
}

fn upright_deck(kind: CraftKind) -> Vec<Outline> {
    let (bow, stern) = ends(kind);
    let strip =
        |half: f32, from: f32, to: f32| mirrored(&[(0.0, from - 0.1), (half, from), (half, to)]);
    match kind {
        _ if kind.is_aircraft() => vec![strip(0.13, bow + 0.45, bow + 0.9)],
        CraftKind::Carrier => (0..5)
            .map(|dash| bow + 0.8 + dash as f32 * 0.8)
            .map(|y| strip(0.07, y, y + 0.45))
            .collect(),
        CraftKind::Submarine => vec![strip(0.15, bow + 1.1, stern - 1.1)],
        _ => {
            (bow as u8..stern as u8).map(|row| circle((2.5, f32::from(row) + 0.56), 0.16)).collect()
        }
    }
}

/// Returns the top and bottom edges of a craft that stands upright.
fn ends(kind: CraftKind) -> (f32, f32) {
    let north = kind.shape(Orientation::North);
    match kind.has_box() {
        true => (north.top_left().1 as f32, north.extent().1 as f32),
        false => (0.0, kind.cell_count() as f32),
    }
}

fn mirrored(half: &[Point]) -> Outline {
    let right = half.iter().map(|&(x, y)| (2.5 + x, y));
    right.chain(half.iter().rev().map(|&(x, y)| (2.5 - x, y))).collect()
}

/// Rotates outlines in the same way that the model rotates a craft. They start in a 5×5 box.
fn rotated(mut outlines: Vec<Outline>, kind: CraftKind, orientation: Orientation) -> Vec<Outline> {
    let lies_across = kind.shape(orientation).extent().0 > 1;
    let turns = if kind.has_box() { orientation as u8 } else { lies_across.into() };
    for point in outlines.iter_mut().flatten() {
        point.0 -= if kind.has_box() { 0.0 } else { 2.0 };
        for _ in 0..turns {
            *point = (if kind.is_aircraft() { 5.0 - point.1 } else { point.1 }, point.0);
        }
    }
    outlines
}
