//! Whether an opponent's crafts touch each other more or less often than chance would have it.

use super::chart::Chart;
use crate::strategy::sea::{Place, Sea};

/// How a craft meets another. The closest way counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Contact {
    Apart,
    Corner,
    Side,
}

impl Contact {
    /// How `place` meets a spot on its shore.
    pub fn with(sea: &Sea, place: Place, spot: usize) -> Self {
        let is_side_by_side = |own: usize| [1, sea.row, sea.layer].contains(&own.abs_diff(spot));
        if place.spots().any(is_side_by_side) { Self::Side } else { Self::Corner }
    }
}

/// A factor for a place's weight, by its [`Contact`].
pub(super) type ContactOdds = [f32; 3];

/// The crafts' worth of belief that contact is left to chance.
const PRIOR: f32 = 6.0;
/// What is left of the counts after each game.
const KEPT: f32 = 0.975;

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    seen: [f32; 3],
    expected: [f32; 3],
}

impl Contacts {
    pub fn odds(&self) -> ContactOdds {
        let ratio = |at: usize| (self.seen[at] + PRIOR) / (self.expected[at] + PRIOR);
        [0, 1, 2].map(|at| ratio(at) / ratio(0))
    }

    /// Compares each craft's contact with what it would be if it alone were drawn again from `weights`.
    pub fn learn(&mut self, sea: &Sea, fleet: &[Place], weights: &Chart) {
        let odds = self.odds();
        self.seen.iter_mut().chain(&mut self.expected).for_each(|count| *count *= KEPT);
        // A few crafts tell enough, and a fleet may have hundreds.
        for (at, craft) in fleet.iter().enumerate().take(6) {
            let Some(sheet) = weights.sheet(craft.shape.kind) else { continue };
            // For each spot, how a craft there would meet the others; `None` under one of them.
            let mut nearness = sea.table(Some(Contact::Apart));
            for (_, &other) in fleet.iter().enumerate().filter(|&(other, _)| other != at) {
                for spot in other.shore() {
                    nearness[spot] = nearness[spot].map(|n| n.max(Contact::with(sea, other, spot)));
                }
                other.spots().for_each(|spot| nearness[spot] = None);
            }
            let contact = |place: Place| {
                place.spots().try_fold(Contact::Apart, |near, spot| Some(near.max(nearness[spot]?)))
            };
            let mut masses = [0.0; 3];
            for (place, weight) in sheet.entries() {
                contact(place).into_iter().for_each(|contact| masses[contact as usize] += weight);
            }
            let total: f32 = masses.iter().zip(odds).map(|(mass, odds)| mass * odds).sum();
            if let Some(contact) = contact(*craft) {
                self.seen[contact as usize] += 1.0;
                self.expected.iter_mut().zip(masses).for_each(|(sum, mass)| *sum += mass / total);
            }
        }
    }
}
