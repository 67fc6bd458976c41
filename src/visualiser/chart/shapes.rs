//! The shapes that the chart draws. They are measured in cells, so they scale to any cell size.

use std::{collections::HashMap, f32::consts::TAU};

use ab_glyph_rasterizer::{Rasterizer, point};

use super::canvas::{Canvas, Colour, Mask};
use crate::{
    model::{CraftKind, Orientation},
    visualiser::gif::Rect,
};

type Point = (f32, f32);
/// A closed polygon. A polygon whose points run in the opposite direction cuts a hole.
type Outline = Vec<Point>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Tile,
    Dot,
    Ring,
    Burst,
    Spark,
    Cross,
    Border,
    ArrowLeft,
    ArrowRight,
    /// A craft's silhouette, in its 5×5 box.
    Hull(CraftKind, Orientation),
    /// The details that are drawn on top of the hull.
    Deck(CraftKind, Orientation),
}

/// Draws shapes, and rasterises each one only once for each size.
#[derive(Default)]
pub(super) struct ShapeCache(HashMap<(Shape, usize), Mask>);

impl ShapeCache {
    /// Draws `shape` with its top left corner at `at`. `cell` is the side of a cell in pixels.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        shape: Shape,
        cell: usize,
        at: (isize, isize),
        colour: Colour,
        clip: Rect,
    ) {
        let mask = self.0.entry((shape, cell)).or_insert_with(|| rasterise(shape, cell));
        canvas.stamp(mask, at, colour, clip);
    }

    /// Draws one-cell shapes on top of each other, scaled to fill `square`.
    pub fn draw_in(&mut self, canvas: &mut Canvas, square: Rect, shapes: &[(Shape, Colour)]) {
        for &(shape, colour) in shapes {
            self.draw(canvas, shape, square.width(), square.corner(), colour, square);
        }
    }
}

fn rasterise(shape: Shape, cell: usize) -> Mask {
    let side = cell * if matches!(shape, Shape::Hull(..) | Shape::Deck(..)) { 5 } else { 1 };
    // The rasteriser needs an extra column for edges that lie exactly on the right border.
    let mut raster = Rasterizer::new(side + 1, side);
    let scaled = |(x, y): Point| point(x * cell as f32, y * cell as f32);
    for outline in outlines(shape, cell) {
        for (at, &from) in outline.iter().enumerate() {
            raster.draw_line(scaled(from), scaled(outline[(at + 1) % outline.len()]));
        }
    }
    Mask::new(side + 1, side, |coverage| raster.for_each_pixel_2d(coverage))
}

fn outlines(shape: Shape, cell: usize) -> Vec<Outline> {
    const CENTRE: Point = (0.5, 0.5);
    // Straight edges on whole pixels look sharper and compress better.
    let pixels = |share: f32| (share * cell as f32).round().max(1.0) / cell as f32;
    match shape {
        Shape::Tile if cell < 14 => vec![square(0.0, 1.0 - pixels(0.0), 0.0)],
        Shape::Tile => vec![square(pixels(0.03), 1.0 - pixels(0.03), 0.07)],
        Shape::Dot => vec![circle(CENTRE, 0.07)],
        Shape::Ring if cell < 14 => vec![circle(CENTRE, 0.14)],
        Shape::Ring => vec![circle(CENTRE, 0.21), hole(circle(CENTRE, 0.11))],
        Shape::Burst => vec![star(8, 0.46, 0.25)],
        Shape::Spark => vec![star(8, 0.24, 0.14)],
        Shape::Cross => {
            let arm = [(0.0, -0.08), (0.13, -0.21), (0.21, -0.13)];
            let arms =
                (0..4).flat_map(|turns| arm.map(|p| (0..turns).fold(p, |(x, y), _| (-y, x))));
            vec![arms.map(|(x, y)| (x + 0.5, y + 0.5)).collect()]
        }
        Shape::Border => {
            vec![square(0.0, 1.0, 0.0), hole(square(pixels(0.09), 1.0 - pixels(0.09), 0.0))]
        }
        Shape::ArrowLeft => vec![vec![(0.1, 0.5), (0.9, 0.05), (0.9, 0.95)]],
        Shape::ArrowRight => vec![vec![(0.9, 0.5), (0.1, 0.95), (0.1, 0.05)]],
        Shape::Hull(kind, orientation) => {
            rotated(vec![mirrored(&profile(kind))], kind, orientation)
        }
        Shape::Deck(kind, orientation) => rotated(deck(kind), kind, orientation),
    }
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
            let nose = curve.map(|t| (0.39 * t * (2.0 - t), bow + 0.04 + taper * t.powf(1.3)));
            let tail = [(0.39, 0.4), (0.35, 0.2), (0.26, 0.08), (0.0, 0.05)].map(|(x, y)| (x, stern - y));
            return nose.chain(tail).collect();
        }
    };
    [front, &TAIL].concat()
}

fn deck(kind: CraftKind) -> Vec<Outline> {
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

/// Returns the top and bottom edges of a craft facing north.
fn ends(kind: CraftKind) -> (f32, f32) {
    let rows = || kind.shape(Orientation::North).map(|(_, y)| y as f32);
    (rows().fold(5.0, f32::min), rows().fold(0.0, f32::max) + 1.0)
}

fn mirrored(half: &[Point]) -> Outline {
    let right = half.iter().map(|&(x, y)| (2.5 + x, y));
    right.chain(half.iter().rev().map(|&(x, y)| (2.5 - x, y))).collect()
}

/// Rotates outlines in the same way that the model rotates a craft within its box.
fn rotated(mut outlines: Vec<Outline>, kind: CraftKind, orientation: Orientation) -> Vec<Outline> {
    for point in outlines.iter_mut().flatten() {
        for _ in 0..orientation as u8 {
            *point = (if kind.is_aircraft() { 5.0 - point.1 } else { point.1 }, point.0);
        }
    }
    outlines
}

fn square(from: f32, to: f32, bevel: f32) -> Outline {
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

fn circle(centre: Point, radius: f32) -> Outline {
    let shift = |(x, y): Point| (x - 0.5 + centre.0, y - 0.5 + centre.1);
    star(16, radius, radius).into_iter().map(shift).collect()
}

fn star(points: u8, outer: f32, inner: f32) -> Outline {
    let corner = |at: u8| {
        let (sin, cos) = (TAU * f32::from(at) / f32::from(2 * points)).sin_cos();
        let radius = if at.is_multiple_of(2) { outer } else { inner };
        (0.5 + radius * cos, 0.5 + radius * sin)
    };
    (0..2 * points).map(corner).collect()
}

fn hole(mut outline: Outline) -> Outline {
    outline.reverse();
    outline
}
