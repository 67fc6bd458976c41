//! Paints the cells of both boards.

use super::{
    canvas::{Canvas, Colour},
    page_layout::PageLayout,
    shapes::{Shape, ShapeCache},
};
use crate::model::{BySide, CraftKind, Mark, Orientation, Placement, Scene, SeenBoard, Side};

pub(super) const UNSEEN: &[(Shape, Colour)] = &[(Shape::Tile, Colour::Unseen)];
pub(super) const MISS: &[(Shape, Colour)] = &[(Shape::Ring, Colour::Pale)];
pub(super) const KNOWN_WATER: &[(Shape, Colour)] = &[(Shape::Dot, Colour::Unseen)];
pub(super) const HIT: &[(Shape, Colour)] =
    &[(Shape::Burst, Colour::Hit), (Shape::Spark, Colour::Highlight)];
pub(super) const SUNK: &[(Shape, Colour)] = &[(Shape::Cross, Colour::WreckCross)];
pub(super) const LAST_SHOT: &[(Shape, Colour)] = &[(Shape::Border, Colour::Highlight)];

/// Everything that decides how a cell is painted.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Appearance {
    mark: Mark,
    was_shot: bool,
    is_last_shot: bool,
    shows_craft: bool,
}

pub(super) struct Boards<'a> {
    page: &'a PageLayout,
    shape_cache: ShapeCache,
    /// How each cell is currently painted. The lists are empty before the first frame.
    appearances: BySide<Vec<Appearance>>,
    was_shot: BySide<Vec<bool>>,
    shots_seen: usize,
}

impl<'a> Boards<'a> {
    pub fn new(page: &'a PageLayout) -> Self {
        let was_shot = BySide::from_fn(|_| vec![false; page.grid.cell_count()]);
        Self {
            page,
            shape_cache: ShapeCache::default(),
            appearances: BySide::default(),
            was_shot,
            shots_seen: 0,
        }
    }

    /// Repaints the cells that have changed since the previous call.
    pub fn paint(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let grid = self.page.grid;
        for (shooter, shot) in &scene.shots[self.shots_seen..] {
            self.was_shot[shooter.opponent()][shot.index(grid)] = true;
        }
        self.shots_seen = scene.shots.len();
        let last_shot =
            scene.shots.last().map(|(shooter, shot)| (shooter.opponent(), shot.index(grid)));

        for side in Side::BOTH {
            let board = &scene.boards[side];
            let mut has_visible_craft = vec![false; grid.cell_count()];
            board.cells_of(|_| true).for_each(|(index, _)| has_visible_craft[index] = true);
            let appearance = |(index, &mark): (usize, &Mark)| Appearance {
                mark,
                was_shot: self.was_shot[side][index],
                is_last_shot: last_shot == Some((side, index)),
                shows_craft: matches!(mark, Mark::Sunk(_)) || has_visible_craft[index],
            };
            let appearances: Vec<Appearance> =
                board.marks().iter().enumerate().map(appearance).collect();
            let old = std::mem::replace(&mut self.appearances[side], appearances);
            let mut stale = Vec::new();
            for (index, appearance) in self.appearances[side].iter().enumerate() {
                match old.get(index) {
                    Some(old) if old == appearance => {}
                    Some(_) if appearance.shows_craft => stale.extend(self.with_adjacent(index)),
                    _ => stale.push(index),
                }
            }
            stale.sort_unstable();
            stale.dedup();
            stale.into_iter().for_each(|index| self.paint_cell(canvas, board, side, index));
        }
    }

    /// Lists a cell and the four beside it. The drawing of a swept wing can reach into those.
    fn with_adjacent(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let grid = self.page.grid;
        let steps = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
        steps.filter_map(move |(dx, dy)| grid.index(grid.coord(index).offset(dx, dy)))
    }

    fn paint_cell(&mut self, canvas: &mut Canvas, board: &SeenBoard<'_>, side: Side, index: usize) {
        let square = self.page.square(side, index);
        let appearance = self.appearances[side][index];
        canvas.fill(square, Colour::Board);
        let (under, over): (&[_], &[_]) = match appearance.mark {
            Mark::Unseen | Mark::Craft(_) => (UNSEEN, &[]),
            Mark::Water if appearance.was_shot => (MISS, &[]),
            Mark::Water => (KNOWN_WATER, &[]),
            Mark::Hit => (&[], HIT),
            Mark::Sunk(_) => (&[], SUNK),
        };
        self.shape_cache.draw_in(canvas, square, under);

        let layer = self.page.layer(side, self.page.grid.position(index).2).corner();
        let cell = self.page.cell;
        let mut drawn = Vec::new();
        for near in
            self.with_adjacent(index).filter(|&near| self.appearances[side][near].shows_craft)
        {
            // If the viewer knows only the cell that sank a craft, draw that cell as a one-cell
            // wreck.
            let at = self.page.grid.coord(near);
            let single_cell = || Placement::from_top_left(CraftKind::Boat, Orientation::East, at);
            let craft = board.craft_at(at).unwrap_or_else(single_cell);
            if drawn.contains(&craft) {
                continue;
            }
            drawn.push(craft);
            let kind = craft.kind();
            let orientation = craft.orientation();
            let corner = craft.corner();
            let at = (
                layer.0 + corner.x() as isize * cell as isize,
                layer.1 + corner.y() as isize * cell as isize,
            );
            if matches!(self.appearances[side][near].mark, Mark::Sunk(_)) {
                self.shape_cache.draw(
                    canvas,
                    Shape::Hull(kind, orientation),
                    cell,
                    at,
                    Colour::Wreck,
                    square,
                );
            } else {
                self.shape_cache.draw(
                    canvas,
                    Shape::Hull(kind, orientation),
                    cell,
                    at,
                    Colour::Hull,
                    square,
                );
                self.shape_cache.draw(
                    canvas,
                    Shape::Deck(kind, orientation),
                    cell,
                    at,
                    Colour::Deck,
                    square,
                );
            }
        }

        self.shape_cache.draw_in(canvas, square, over);
        if appearance.is_last_shot {
            self.shape_cache.draw_in(canvas, square, LAST_SHOT);
        }
    }
}
