//! Where an opponent hides: rival theories, each trusted as far as it has foretold the fleets.

use super::{
    chart::Chart,
    trail::Trail,
    traits::{Classes, Trait, Trait::*},
};
use crate::strategy::sea::{Place, Sea};

/// The traits that a theory goes by, each with the crafts' worth of belief that it does not matter.
type Traits = &'static [(Trait, f32)];

const THEORIES: [Traits; 7] = [
    &[(Shore, 0.5), (Facing, 20.0)],
    &[(Shore, 1.0), (Depths, 4.0), (KindAndShore, 4.0), (Facing, 4.0), (Layer, 4.0)],
    &[(Left, 1.0), (Right, 1.0), (Top, 1.0), (Bottom, 1.0), (Facing, 4.0), (Layer, 1.0)],
    &[(Shore, 4.0), (Region, 2.0), (Block, 4.0), (Facing, 8.0), (Layer, 4.0)],
    &[(Shore, 2.0), (Block, 2.0), (Berth, 0.5)],
    &[(Berth, 0.02)],
    &[(Shore, 8.0), (LastingExposure, 2.0), (Exposure, 2.0), (RecentExposure, 2.0)],
];
/// What is left of a theory's counts after each game. Each is held twice: for lasting habits, and for passing ones.
const KEPT: [f32; 2] = [0.995, 0.8];
/// The trust, before any game, in the balanced weights and in uniform ones. The theories share the rest.
const FIRST_TRUST: [f64; 2] = [0.4, 0.35];
/// The chance that the opponent changes its ways between two games, so that no theory is ever ruled out.
const CHANGE: f64 = 0.005;

#[derive(Debug)]
pub(super) struct Habits {
    classes: Classes,
    /// The balanced weights, uniform ones, and then those that learn.
    theories: Vec<Theory>,
}

#[derive(Debug)]
struct Theory {
    tallies: Vec<Tally>,
    kept: f32,
    weights: Chart,
    first_trust: f64,
    trust: f64,
}

/// For each class of one trait, the crafts seen there, and those that the other traits led one to expect.
#[derive(Debug)]
struct Tally {
    by: Trait,
    prior: f32,
    seen: Vec<f32>,
    expected: Vec<f32>,
}

impl Habits {
    pub fn new(sea: &Sea, balanced: &Chart) -> Self {
        let (classes, mut uniform) = (Classes::new(sea, balanced), balanced.clone());
        uniform.combine(balanced, |_, _| 1.0);
        let theory = |traits: Traits, kept, weights: &Chart, trust| {
            let tally = |&(by, prior): &(Trait, f32)| {
                let none = vec![0.0; classes.count(by)];
                Tally { by, prior, seen: none.clone(), expected: none }
            };
            let tallies = traits.iter().map(tally).collect();
            Theory { tallies, kept, weights: weights.clone(), first_trust: trust, trust }
        };
        let mut theories = vec![
            theory(&[], 1.0, balanced, FIRST_TRUST[0]),
            theory(&[], 1.0, &uniform, FIRST_TRUST[1]),
        ];
        let share = (1.0 - FIRST_TRUST[0] - FIRST_TRUST[1]) / (THEORIES.len() * KEPT.len()) as f64;
        for traits in THEORIES {
            theories.extend(KEPT.map(|kept| theory(traits, kept, &uniform, share)));
        }
        Self { classes, theories }
    }

    /// `own_shots` must include the game in which `fleet` was met.
    pub fn learn(&mut self, fleet: &[Place], own_shots: &Trail) {
        for theory in &mut self.theories {
            // A few crafts tell enough, and the product of hundreds would overflow.
            let weights = fleet.iter().take(32).filter_map(|&place| theory.weights.get(place));
            theory.trust *= weights.map(|weight| f64::from(weight) + 1e-3).product::<f64>();
            theory.count(fleet, &self.classes);
        }
        self.classes.follow(own_shots);
        let total: f64 = self.theories.iter().map(|theory| theory.trust).sum();
        for theory in &mut self.theories {
            theory.trust = theory.trust / total * (1.0 - CHANGE) + theory.first_trust * CHANGE;
            theory.reweigh(&self.classes);
        }
    }

    /// The weights of all the theories, blended by trust.
    pub fn weights(&self) -> Chart {
        let mut blend = self.theories[0].weights.clone();
        blend.combine(&self.theories[0].weights, |_, _| 0.0);
        for theory in &self.theories {
            blend.combine(&theory.weights, |sum, weight| sum + theory.trust as f32 * weight);
        }
        blend
    }

    /// From 0 to 1. Chance in the search pays only against one who hides as well as can be, so this
    /// goes by the trust in the balanced weights.
    pub fn wariness(&self) -> f32 {
        (self.theories[0].trust * self.theories[0].trust) as f32
    }
}

impl Tally {
    fn factors(&self) -> Vec<f32> {
        let factor = |(seen, expected): (&f32, &f32)| (seen + self.prior) / (expected + self.prior);
        self.seen.iter().zip(&self.expected).map(factor).collect()
    }
}

impl Theory {
    fn count(&mut self, fleet: &[Place], classes: &Classes) {
        for tally in &mut self.tallies {
            let (factors, mut classes) = (tally.factors(), classes.by(tally.by));
            let mut foretold = vec![0.0; factors.len()];
            tally.seen.iter_mut().for_each(|seen| *seen *= self.kept);
            for sheet in &self.weights.sheets {
                let own;
                (own, classes) = classes.split_at(sheet.values.len());
                let mut share = 0.0;
                for &craft in fleet.iter().filter(|craft| craft.shape.kind == sheet.kind) {
                    tally.seen[own[sheet.index(craft)] as usize] += 1.0;
                    share += 1.0 / own.len() as f32;
                }
                for (&class, weight) in own.iter().zip(&sheet.values) {
                    foretold[class as usize] += share * weight;
                }
            }
            for ((expected, foretold), factor) in
                tally.expected.iter_mut().zip(foretold).zip(factors)
            {
                *expected = *expected * self.kept + foretold / factor;
            }
        }
    }

    fn reweigh(&mut self, classes: &Classes) {
        for (at, tally) in self.tallies.iter().enumerate() {
            let (factors, mut classes) = (tally.factors(), classes.by(tally.by).iter());
            for sheet in &mut self.weights.sheets {
                for (weight, &class) in sheet.values.iter_mut().zip(&mut classes) {
                    *weight = if at == 0 { 1.0 } else { *weight } * factors[class as usize];
                }
            }
        }
        self.weights = self.weights.clone().normalised();
    }
}
