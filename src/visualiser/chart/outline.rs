//! Simple closed polygons, measured in cells.

use std::f32::consts::TAU;

pub(super) type Point = (f32, f32);
/// A closed polygon. A polygon whose points run in the opposite direction cuts a hole.
pub(super) type Outline = Vec<Point>;

pub(super) fn square(from: f32, to: f32, bevel: f32) -> Outline {
    let (near, far) = (from + bevel, to - bevel);
    vec![
        (near, from),
        (far, from),
        (to, near),
        (to, far),
        (far, to),
        (near, to),
        (from, far),
        (from, near),
    ]
}

pub(super) fn circle(centre: Point, radius: f32) -> Outline {
    let shift = |(x, y): Point| (x - 0.5 + centre.0, y - 0.5 + centre.1);
    star(16, radius, radius).into_iter().map(shift).collect()
}

pub(super) fn star(points: u8, outer: f32, inner: f32) -> Outline {
    let corner = |at: u8| {
        let (sin, cos) = (TAU * f32::from(at) / f32::from(2 * points)).sin_cos();
        let radius = if at.is_multiple_of(2) { outer } else { inner };
        (0.5 + radius * cos, 0.5 + radius * sin)
    };
    (0..2 * points).map(corner).collect()
}

pub(super) fn hole(mut outline: Outline) -> Outline {
    outline.reverse();
    outline
}
