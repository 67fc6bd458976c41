//! Whole fleets that an opponent has used, and may use again.

use std::collections::VecDeque;

use crate::{
    model::ShotResult,
    strategy::geometry::{CellIndex, IndexedPlacement},
};

const MAX_LAYOUTS: usize = 64;
/// What is left of the counts after each game.
const DECAY: f32 = 0.85;
/// Roughly how much likelier a hit, and a miss, is under a fleet that foretold it than under none.
const HIT_LIKELIHOOD_RATIO: f32 = 2.5;
const MISS_LIKELIHOOD_RATIO: f32 = 1.25;

#[derive(Debug, Default)]
pub(super) struct PastLayouts {
    /// The newest first, each in the order of its spots.
    layouts: VecDeque<Vec<IndexedPlacement>>,
    /// By age: how well the fleet of that many games before has foretold the next, which finds a rotation.
    repeat_rates: VecDeque<f32>,
    /// Fading counts of the games whose fleet was an old one, and of all games.
    repeats: f32,
    games: f32,
}

impl PastLayouts {
    pub fn learn(&mut self, mut layout: Vec<IndexedPlacement>) {
        layout.sort_by_key(|placement| placement.origin);
        for (rate, old) in self.repeat_rates.iter_mut().zip(&self.layouts) {
            *rate = *rate * DECAY + f32::from(*old == layout) * (1.0 - DECAY);
        }
        self.repeats = self.repeats * DECAY + f32::from(self.layouts.contains(&layout));
        self.games = self.games * DECAY + 1.0;
        self.layouts.push_front(layout);
        self.layouts.truncate(MAX_LAYOUTS);
        self.repeat_rates.resize(self.layouts.len(), 0.0);
    }

    /// The newest first.
    pub fn layouts(&self) -> impl Iterator<Item = &[IndexedPlacement]> + Clone {
        self.layouts.iter().map(Vec::as_slice)
    }

    pub fn matching_layouts(&self) -> MatchingLayouts {
        // Even one who has never repeated a fleet may begin to.
        let repeat = (self.repeats + 0.02) / (self.games + 0.5);
        let weight = |rate: &f32| 0.002 + rate * rate * rate;
        let scale = repeat / (1.0 - repeat) / self.repeat_rates.iter().map(weight).sum::<f32>();
        let odds = self.repeat_rates.iter().map(|rate| weight(rate) * scale);
        MatchingLayouts(self.layouts.iter().cloned().zip(odds).collect())
    }
}

/// The old fleets that fit this game's answers so far, each with its odds against a new fleet.
#[derive(Debug)]
pub(super) struct MatchingLayouts(Vec<(Vec<IndexedPlacement>, f32)>);

impl MatchingLayouts {
    pub fn read(&mut self, cell: CellIndex, result: ShotResult) {
        self.0.retain_mut(|(layout, odds)| {
            let is_hit = layout.iter().any(|placement| placement.covers(cell));
            *odds = (*odds * if is_hit { HIT_LIKELIHOOD_RATIO } else { MISS_LIKELIHOOD_RATIO })
                .min(1e9);
            is_hit == (result != ShotResult::Water)
        });
    }

    /// Calls `add` with each suspect's spots and chance.
    pub fn chances(&self, mut add: impl FnMut(usize, f32)) {
        let total = 1.0 + self.0.iter().map(|(_, odds)| odds).sum::<f32>();
        for (layout, odds) in &self.0 {
            layout
                .iter()
                .flat_map(|placement| placement.cells())
                .for_each(|cell| add(cell, odds / total));
        }
    }
}
