//! Whole fleets that an opponent has used, and may use again.

use std::collections::VecDeque;

use crate::{model::ShotResult, strategy::sea::Place};

const FLEETS_KEPT: usize = 64;
/// What is left of the counts after each game.
const KEPT: f32 = 0.85;
/// Roughly how much likelier a hit, and a miss, is under a fleet that foretold it than under none.
const SURPRISE_OF_HIT: f32 = 2.5;
const SURPRISE_OF_MISS: f32 = 1.25;

#[derive(Debug, Default)]
pub(super) struct Recall {
    /// The newest first, each in the order of its spots.
    fleets: VecDeque<Vec<Place>>,
    /// By age: how well the fleet of that many games before has foretold the next, which finds a rotation.
    echoes: VecDeque<f32>,
    /// Fading counts of the games whose fleet was an old one, and of all games.
    repeats: f32,
    games: f32,
}

impl Recall {
    pub fn learn(&mut self, mut fleet: Vec<Place>) {
        fleet.sort_by_key(|place| place.origin);
        for (echo, old) in self.echoes.iter_mut().zip(&self.fleets) {
            *echo = *echo * KEPT + f32::from(*old == fleet) * (1.0 - KEPT);
        }
        self.repeats = self.repeats * KEPT + f32::from(self.fleets.contains(&fleet));
        self.games = self.games * KEPT + 1.0;
        self.fleets.push_front(fleet);
        self.fleets.truncate(FLEETS_KEPT);
        self.echoes.resize(self.fleets.len(), 0.0);
    }

    /// The newest first.
    pub fn fleets(&self) -> impl Iterator<Item = &[Place]> + Clone {
        self.fleets.iter().map(Vec::as_slice)
    }

    pub fn suspects(&self) -> Suspects {
        // Even one who has never repeated a fleet may begin to.
        let repeat = (self.repeats + 0.02) / (self.games + 0.5);
        let weight = |echo: &f32| 0.002 + echo * echo * echo;
        let scale = repeat / (1.0 - repeat) / self.echoes.iter().map(weight).sum::<f32>();
        let odds = self.echoes.iter().map(|echo| weight(echo) * scale);
        Suspects(self.fleets.iter().cloned().zip(odds).collect())
    }
}

/// The old fleets that fit this game's answers so far, each with its odds against a new fleet.
#[derive(Debug)]
pub(super) struct Suspects(Vec<(Vec<Place>, f32)>);

impl Suspects {
    pub fn read(&mut self, spot: usize, result: ShotResult) {
        self.0.retain_mut(|(fleet, odds)| {
            let is_hit = fleet.iter().any(|place| place.covers(spot));
            *odds = (*odds * if is_hit { SURPRISE_OF_HIT } else { SURPRISE_OF_MISS }).min(1e9);
            is_hit == (result != ShotResult::Water)
        });
    }

    /// Calls `add` with each suspect's spots and chance.
    pub fn chances(&self, mut add: impl FnMut(usize, f32)) {
        let total = 1.0 + self.0.iter().map(|(_, odds)| odds).sum::<f32>();
        for (fleet, odds) in &self.0 {
            fleet.iter().flat_map(|place| place.spots()).for_each(|spot| add(spot, odds / total));
        }
    }
}
