//! Lets `density` finish a board, to measure how many shots that takes.

use super::{
    Aim, Density, Strategy,
    evidence::Evidence,
    geometry::{Geometry, IndexedPlacement},
    odds::draw_layouts,
};
use crate::model::{Answers, Layout, Mark, Shot, ShotResult, View};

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
    let geometry = Geometry::of(view.rules().grid());
    let mut density = Density::new(&view, seed);
    let answers = view.rules().answers();
    let mut results = Vec::with_capacity(64);
    while !view.afloat().is_empty()
        && let Some(coord) = density.aim(&view)
    {
        let target = geometry.cell_at(coord);
        let is_unseen = |&cell: &usize| {
            geometry.coord(cell).and_then(|own| view.mark(own)) == Some(Mark::Unseen)
        };
        let [told, result] = match placements.iter().find(|placement| placement.covers(target)) {
            None => [ShotResult::Water; 2],
            Some(placement) => {
                let has_sunk = placement.cells().filter(is_unseen).count() == 1;
                [answers, Answers::Sunk].map(|own| own.for_damage(placement.shape.kind, has_sunk))
            }
        };
        view.learn(Shot::new(coord, told));
        results.push(result);
    }
    results
}
