//! The shapes that the chart draws. They are measured in cells, so they scale to any cell size.

use std::collections::HashMap;

use ab_glyph_rasterizer::{Rasterizer, point};

use super::{
    canvas::{Canvas, Colour, Mask},
    crafts,
    outline::{Outline, Point, circle, hole, square, star},
};
use crate::{
    model::{CraftKind, Orientation},
    visualiser::gif::Rect,
};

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
    /// A craft's silhouette.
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
    let (columns, rows) = match shape {
        Shape::Hull(kind, _) | Shape::Deck(kind, _) if kind.has_box() => (5, 5),
        Shape::Hull(kind, facing) | Shape::Deck(kind, facing) => kind.shape(facing).extent(),
        _ => (1, 1),
    };
    let (width, height) = (cell * columns as usize, cell * rows as usize);
    // The rasteriser needs an extra column for edges that lie exactly on the right border.
    let mut raster = Rasterizer::new(width + 1, height);
    let scaled = |(x, y): Point| point(x * cell as f32, y * cell as f32);
    for outline in outlines(shape, cell) {
        for (at, &from) in outline.iter().enumerate() {
            raster.draw_line(scaled(from), scaled(outline[(at + 1) % outline.len()]));
        }
    }
    Mask::new(width + 1, height, |coverage| raster.for_each_pixel_2d(coverage))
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
        Shape::Hull(kind, orientation) => crafts::hull(kind, orientation),
        Shape::Deck(kind, orientation) => crafts::deck(kind, orientation),
    }
}
