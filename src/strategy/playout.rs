//! Lets `density` finish a board, to measure how many shots that takes.

use super::{
    Aim, Density, Strategy,
    crowded::is_crowded,
    geometry::{Geometry, IndexedPlacement},
    odds::Clues,
};
use crate::model::{Answers, Coord, CraftKind, Layout, Mark, Shot, ShotResult, View};

/// The results of the shots that finish a board. They have every sinking, even if the answers tell none.
pub(crate) type Playout = Vec<ShotResult>;

/// Starting `density` on a position is slow, so the playouts take turns with this many seeds.
const SEEDS: usize = 16;

/// The work of one playout from halfway through a game on the board of `view`, roughly.
pub(crate) fn work(view: &View) -> usize {
    let cells = view.marks().len();
    let kinds = view.fleet().chunk_by(PartialEq::eq).count();
    let is_plain = |kind: &&CraftKind| kind.has_box() && !kind.is_aircraft();
    let (ships, others): (Vec<_>, Vec<_>) = view.fleet().iter().partition(is_plain);
    let size = |kinds: Vec<&CraftKind>| kinds.iter().map(|kind| kind.cell_count()).sum::<usize>();
    let per_hit = if view.rules().touching() { 4 } else { 12 } * kinds;
    let work = cells * (150 + cells.min(2000) * kinds / 4) / 40
        + per_hit * (size(ships) + 8 * size(others));
    // On a full board, wrecks that touch are slow to tell apart.
    let has_unclear_wrecks = view.rules().touching() && is_crowded(view.rules(), view.fleet());
    let work = if has_unclear_wrecks { work * (4 + view.fleet().len()) / 4 } else { work };
    if view.rules().answers() == Answers::Hit { 2 * work } else { work }
}

/// Runs `count` playouts from `view`, against random layouts that fit it. If the board is too
/// crowded to draw any, it uses `real_layout` instead.
pub(crate) fn against_likely_layouts(
    view: &View,
    real_layout: &Layout,
    count: usize,
) -> Vec<Playout> {
    let layouts = Clues::of(view).draw_layouts(count);
    if layouts.len() < count {
        return against(view, real_layout, count);
    }
    let mut starts: Vec<Density> = Vec::new();
    let play = |(placements, number): (&Vec<_>, usize)| {
        if view.rules().answers() == Answers::Hit {
            return finish_afresh(view, placements, number);
        } else if number < SEEDS {
            starts.push(Density::new(view, number as i64));
            starts[number].aim(view);
        }
        finish(starts[number % SEEDS].clone(), view.clone(), placements)
    };
    layouts.iter().zip(0..).map(play).collect()
}

/// Runs `count` playouts from `view` against one layout.
pub(crate) fn against(view: &View, layout: &Layout, count: usize) -> Vec<Playout> {
    let geometry = Geometry::of(view.rules().grid());
    let placements: Vec<_> = layout.crafts().iter().map(|&craft| geometry.indexed(craft)).collect();
    (0..count).map(|number| finish_afresh(view, &placements, number)).collect()
}

fn finish_afresh(view: &View, placements: &[IndexedPlacement], seed: usize) -> Playout {
    let view = match view.rules().answers() {
        Answers::Hit => with_sinkings_told(view, placements),
        _ => view.clone(),
    };
    finish(Density::new(&view, seed as i64), view, placements)
}

fn finish(mut density: Density, mut view: View, placements: &[IndexedPlacement]) -> Playout {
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
