//! Having `density` finish a board, to see how long that takes.

use super::{
    Density, Strategy,
    evidence::Evidence,
    odds::draw_fleets,
    sea::{Place, Sea},
};
use crate::model::{Layout, Mark, ShotResult, View};

/// The answers to the shots that finish a board.
pub(crate) type Playout = Vec<ShotResult>;

/// `count` playouts from `view`, against the fleets that fit it. Where the board is too crowded to
/// draw any, they are against `truth`.
pub(crate) fn against_likely_fleets(view: &View, truth: &Layout, count: usize) -> Vec<Playout> {
    let fleets = draw_fleets(&Evidence::of(view), count);
    if fleets.is_empty() {
        return against(view, truth, count);
    }
    fleets.iter().zip(0..).map(|(fleet, seed)| finish(view.clone(), fleet, seed)).collect()
}

/// `count` playouts from `view`, against one fleet.
pub(crate) fn against(view: &View, layout: &Layout, count: usize) -> Vec<Playout> {
    let sea = Sea::of(view.rules().grid());
    let fleet: Vec<_> = layout.crafts().iter().map(|&craft| sea.place(craft)).collect();
    (0..).take(count).map(|seed| finish(view.clone(), &fleet, seed)).collect()
}

fn finish(mut view: View, fleet: &[Place], seed: i64) -> Playout {
    let (sea, mut density) = (Sea::of(view.rules().grid()), Density::new(&view, seed));
    let mut answers = Vec::with_capacity(64);
    while !view.afloat().is_empty()
        && let Some(cell) = density.aim(&view)
    {
        let target = sea.spot(cell);
        let is_whole =
            |&spot: &usize| sea.coord(spot).and_then(|own| view.mark(own)) == Some(Mark::Unseen);
        let answer = match fleet.iter().find(|place| place.covers(target)) {
            None => ShotResult::Water,
            Some(place) if place.spots().filter(is_whole).count() > 1 => ShotResult::Hit,
            Some(place) => ShotResult::Sunk(place.shape.kind),
        };
        view.add_shot(cell, answer).expect("the fleet fits the view");
        answers.push(answer);
    }
    answers
}
