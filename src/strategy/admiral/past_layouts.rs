//! Remembers the layouts that an opponent has used and may use again.

use std::collections::VecDeque;

use crate::{
    model::ShotResult,
    strategy::geometry::{CellIndex, IndexedPlacement},
};

const MAX_LAYOUTS: usize = 64;
/// The counts are multiplied by this after each game.
const DECAY: f32 = 0.85;
/// Roughly how much likelier a hit or a miss is if an old layout predicts it than if the layout is
/// new.
const HIT_LIKELIHOOD_RATIO: f32 = 2.5;
const MISS_LIKELIHOOD_RATIO: f32 = 1.25;

#[derive(Debug, Default)]
pub(super) struct PastLayouts {
    /// The layouts, newest first. The placements of each are sorted by their origin.
    layouts: VecDeque<Vec<IndexedPlacement>>,
    /// Entry `n` is how often a layout has equalled the one from `n + 1` games earlier. This
    /// detects an opponent who cycles through a few layouts.
    repeat_rates: VecDeque<f32>,
    /// A decaying count of the games in which the opponent reused a layout.
    repeats: f32,
    /// A decaying count of all games.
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

    /// Lists the layouts, newest first.
    pub fn layouts(&self) -> impl Iterator<Item = &[IndexedPlacement]> + Clone {
        self.layouts.iter().map(Vec::as_slice)
    }

    pub fn matching_layouts(&self) -> MatchingLayouts {
        // The constants allow for an opponent who has never repeated a layout but may start to.
        let repeat = (self.repeats + 0.02) / (self.games + 0.5);
        let weight = |rate: &f32| 0.002 + rate * rate * rate;
        let scale = repeat / (1.0 - repeat) / self.repeat_rates.iter().map(weight).sum::<f32>();
        let odds = self.repeat_rates.iter().map(|rate| weight(rate) * scale);
        MatchingLayouts(self.layouts.iter().cloned().zip(odds).collect())
    }
}

/// The old layouts that fit this game's shots so far, each with its odds against a new layout.
#[derive(Clone, Debug)]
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

    /// Calls `add` with each cell of each matching layout, and the chance of that layout.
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
