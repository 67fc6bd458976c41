//! Lets `density` finish a board, to measure how many shots that takes.

use super::{
    Aim, Density, Strategy,
    evidence::Evidence,
    geometry::{Geometry, IndexedPlacement},
    odds::draw_layouts,
};
use crate::model::{Answers, Coord, Layout, Mark, Shot, ShotResult, View};

/// The results of the shots that finish a board. They have every sinking, even if the answers tell none.
pub(crate) type Playout = Vec<ShotResult>;

/// Runs `count` playouts from `view`, against random layouts that fit it. If the board is too
/// crowded to draw any, it uses `real_layout` instead.
pub(crate) fn against_likely_layouts(
    view: &View,
    real_layout: &Layout,
    count: usize,
) -> Vec<Playout> {
    let layouts = draw_layouts(&Evidence::of(view), count);
    if layouts.is_empty() {
        return against(view, real_layout, count);
    }
    layouts
        .iter()
        .zip(0..)
        .map(|(placements, seed)| finish(view.clone(), placements, seed))
        .collect()
}

/// Runs `count` playouts from `view` against one layout.
pub(crate) fn against(view: &View, layout: &Layout, count: usize) -> Vec<Playout> {
    let geometry = Geometry::of(view.rules().grid());
    let placements: Vec<_> = layout.crafts().iter().map(|&craft| geometry.indexed(craft)).collect();
    (0..).take(count).map(|seed| finish(view.clone(), &placements, seed)).collect()
}

fn finish(mut view: View, placements: &[IndexedPlacement], seed: i64) -> Playout {
    if view.rules().answers() == Answers::Hit {
        view = with_sinkings_told(&view, placements);
    }
    let mut density = Density::new(&view, seed);
    let mut results = Vec::with_capacity(64);
    while !view.afloat().is_empty()
        && let Some(coord) = density.aim(&view)
    {
        results.push(fire(&mut view, placements, coord));
    }
    results
}

/// Without sinkings `density` is a hundred times slower, which is too slow for a review.
fn with_sinkings_told(view: &View, placements: &[IndexedPlacement]) -> View {
    let mut told = View::new(view.rules().with_answers(Answers::Sunk), view.fleet().to_vec());
    for shot in view.shots() {
        if told.mark(shot.coord()) == Some(Mark::Unseen) {
            fire(&mut told, placements, shot.coord());
        }
    }
    told
}

/// Fires at an unseen cell, and adds the answer to `view`.
#[inline]
fn fire(view: &mut View, placements: &[IndexedPlacement], coord: Coord) -> ShotResult {
    let geometry = Geometry::of(view.rules().grid());
    let target = geometry.cell_at(coord);
    let is_unseen =
        |&cell: &usize| geometry.coord(cell).and_then(|own| view.mark(own)) == Some(Mark::Unseen);
    let result = match placements.iter().find(|placement| placement.covers(target)) {
        None => ShotResult::Water,
        Some(placement) => {
            let has_sunk = placement.cells().filter(is_unseen).count() == 1;
            view.rules().answers().for_damage(placement.shape.kind, has_sunk)
        }
    };
    view.learn(Shot::new(coord, result));
    result
}
