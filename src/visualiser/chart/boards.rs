//! Painting the cells of both boards.

use super::{
    art::{Art, Shape},
    canvas::{Canvas, Ink},
    plan::Plan,
};
use crate::model::{BySide, CraftKind, Mark, Orientation, Placement, Scene, Side, Waters};

pub(super) const UNSEEN: &[(Shape, Ink)] = &[(Shape::Tile, Ink::Fog)];
pub(super) const MISS: &[(Shape, Ink)] = &[(Shape::Ring, Ink::Foam)];
pub(super) const CLEAR: &[(Shape, Ink)] = &[(Shape::Dot, Ink::Fog)];
pub(super) const HIT: &[(Shape, Ink)] = &[(Shape::Burst, Ink::Flame), (Shape::Spark, Ink::Gold)];
pub(super) const SUNK: &[(Shape, Ink)] = &[(Shape::Cross, Ink::Rust)];
pub(super) const LAST_SHOT: &[(Shape, Ink)] = &[(Shape::Sights, Ink::Gold)];

/// All that decides how a cell looks.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    mark: Mark,
    was_shot: bool,
    is_last_shot: bool,
    shows_craft: bool,
}

pub(super) struct Boards<'a> {
    plan: &'a Plan,
    art: Art,
    /// What the canvas has; empty before the first painting.
    looks: BySide<Vec<Look>>,
    was_shot: BySide<Vec<bool>>,
    shots_seen: usize,
}

impl<'a> Boards<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let was_shot = BySide::from_fn(|_| vec![false; plan.grid.cell_count()]);
        Self { plan, art: Art::default(), looks: BySide::default(), was_shot, shots_seen: 0 }
    }

    /// Repaints the cells that differ from the last call's.
    pub fn paint(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let grid = self.plan.grid;
        for (shooter, shot) in &scene.shots[self.shots_seen..] {
            self.was_shot[shooter.opponent()][shot.index(grid)] = true;
        }
        self.shots_seen = scene.shots.len();
        let last_shot =
            scene.shots.last().map(|(shooter, shot)| (shooter.opponent(), shot.index(grid)));

        for side in Side::BOTH {
            let waters = &scene.waters[side];
            let mut is_in_sight = vec![false; grid.cell_count()];
            waters.cells_of(|_| true).for_each(|(index, _)| is_in_sight[index] = true);
            let look = |(index, &mark): (usize, &Mark)| Look {
                mark,
                was_shot: self.was_shot[side][index],
                is_last_shot: last_shot == Some((side, index)),
                shows_craft: matches!(mark, Mark::Sunk(_)) || is_in_sight[index],
            };
            let looks: Vec<Look> = waters.marks().iter().enumerate().map(look).collect();
            let old = std::mem::replace(&mut self.looks[side], looks);
            let mut stale = Vec::new();
            for (index, look) in self.looks[side].iter().enumerate() {
                match old.get(index) {
                    Some(old) if old == look => {}
                    Some(_) if look.shows_craft => stale.extend(self.with_adjacent(index)),
                    _ => stale.push(index),
                }
            }
            stale.sort_unstable();
            stale.dedup();
            stale.into_iter().for_each(|index| self.paint_cell(canvas, waters, side, index));
        }
    }

    /// A cell and the four beside it, which a swept wing may reach into.
    fn with_adjacent(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let grid = self.plan.grid;
        let steps = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
        steps.filter_map(move |(dx, dy)| grid.index(grid.coord(index).offset(dx, dy)))
    }

    fn paint_cell(&mut self, canvas: &mut Canvas, waters: &Waters<'_>, side: Side, index: usize) {
        let (square, look) = (self.plan.square(side, index), self.looks[side][index]);
        canvas.fill(square, Ink::Sea);
        let (under, over): (&[_], &[_]) = match look.mark {
            Mark::Unseen | Mark::Craft(_) => (UNSEEN, &[]),
            Mark::Water if look.was_shot => (MISS, &[]),
            Mark::Water => (CLEAR, &[]),
            Mark::Hit => (&[], HIT),
            Mark::Sunk(_) => (&[], SUNK),
        };
        self.art.draw_in(canvas, square, under);

        let layer = self.plan.layer(side, self.plan.grid.position(index).2).corner();
        let cell = self.plan.cell;
        let mut drawn = Vec::new();
        for near in self.with_adjacent(index).filter(|&near| self.looks[side][near].shows_craft) {
            // Where only the cell that sank a craft is known, the wreck is that cell.
            let at = self.plan.grid.coord(near);
            let lone = || Placement::from_top_left(CraftKind::Boat, Orientation::East, at);
            let craft = waters.craft_at(at).unwrap_or_else(lone);
            if drawn.contains(&craft) {
                continue;
            }
            drawn.push(craft);
            let (kind, facing, corner) = (craft.kind(), craft.orientation(), craft.corner());
            let at = (
                layer.0 + corner.x() as isize * cell as isize,
                layer.1 + corner.y() as isize * cell as isize,
            );
            if matches!(self.looks[side][near].mark, Mark::Sunk(_)) {
                self.art.draw(canvas, Shape::Hull(kind, facing), cell, at, Ink::Wreck, square);
            } else {
                self.art.draw(canvas, Shape::Hull(kind, facing), cell, at, Ink::Steel, square);
                self.art.draw(canvas, Shape::Deck(kind, facing), cell, at, Ink::Deck, square);
            }
        }

        self.art.draw_in(canvas, square, over);
        if look.is_last_shot {
            self.art.draw_in(canvas, square, LAST_SHOT);
        }
    }
}
