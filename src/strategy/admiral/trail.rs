//! Where one side's shots have tended to fall.

use super::chart::Chart;
use crate::{
    model::{Rules, Shot},
    strategy::sea::{Place, Sea},
};

/// For each view, the least that the latest game counts for. The first is that of an opponent who never forgets.
const PACES: [f32; 3] = [0.0, 0.06, 0.25];

/// For each place, its mean *exposure* less that of its kind: over all games, the last dozens, and the last few.
#[derive(Debug)]
pub(super) struct Trail {
    pub views: [Chart; PACES.len()],
    games: f32,
}

impl Trail {
    pub fn new(rules: &Rules) -> Self {
        Self { views: PACES.map(|_| Chart::new(rules, |_| 0.0)), games: 0.0 }
    }

    pub fn learn(&mut self, latest: &Chart) {
        self.games += 1.0;
        for (view, pace) in self.views.iter_mut().zip(PACES) {
            let pace = pace.max(1.0 / self.games);
            view.combine(latest, |old, new| old + pace * (new - old));
        }
    }
}

/// How soon `shots` would have found a craft in each place: from 1 at once, to 0 if never.
pub(super) fn exposure(rules: &Rules, shots: &[Shot]) -> Chart {
    let sea = Sea::of(rules.grid());
    let (mut earliness, cells) = (sea.table(0.0), sea.spots.len() as f32);
    for (turn, shot) in shots.iter().enumerate().rev() {
        earliness[sea.spot(shot.coord())] = 1.0 - turn as f32 / cells;
    }
    Chart::new(rules, |place| place.spots().map(|spot| earliness[spot]).fold(0.0, f32::max))
        .centred()
}

/// The share of each place's cells in which `shots` found a craft.
pub(super) fn finds(rules: &Rules, shots: &[Shot]) -> Chart {
    let sea = Sea::of(rules.grid());
    let mut found = sea.table(0.0);
    let hits = shots.iter().filter(|shot| shot.result().is_damage());
    hits.for_each(|shot| found[sea.spot(shot.coord())] = 1.0);
    let cells_found = |place: Place| place.spots().map(|spot| found[spot]).sum::<f32>();
    Chart::new(rules, |place| cells_found(place) / place.shape.cells.len() as f32).centred()
}
