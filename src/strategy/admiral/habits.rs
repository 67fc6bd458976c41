//! Learns where an opponent hides.
//!
//! Several hypotheses each predict the opponent's placements from a few features. After every game,
//! Bayes' rule shifts probability to the hypotheses that predicted the layout well.

use super::{
    exposure::MovingAverages,
    features::{Classes, Feature, Feature::*},
    values::PlacementValues,
};
use crate::strategy::geometry::{Geometry, IndexedPlacement};

/// The features that a hypothesis uses, each with a pseudo-count. The larger the pseudo-count, the
/// more crafts must be seen before the feature has an effect.
type Features = &'static [(Feature, f32)];

const HYPOTHESES: [Features; 7] = [
    &[(EdgeBand, 0.5), (Orientation, 20.0)],
    &[
        (EdgeBand, 1.0),
        (EdgeDistances, 4.0),
        (KindAndEdgeBand, 4.0),
        (Orientation, 4.0),
        (Layer, 4.0),
    ],
    &[(Left, 1.0), (Right, 1.0), (Top, 1.0), (Bottom, 1.0), (Orientation, 4.0), (Layer, 1.0)],
    &[(EdgeBand, 4.0), (Region, 2.0), (Block, 4.0), (Orientation, 8.0), (Layer, 4.0)],
    &[(EdgeBand, 2.0), (Block, 2.0), (ExactPlacement, 0.5)],
    &[(ExactPlacement, 0.02)],
    &[(EdgeBand, 8.0), (OverallExposure, 2.0), (Exposure, 2.0), (RecentExposure, 2.0)],
];
/// After each game a hypothesis multiplies its counts by its decay. Every hypothesis exists once
/// for each of these: the first suits lasting habits, and the second suits short-lived ones.
const DECAYS: [f32; 2] = [0.995, 0.8];
/// The prior probabilities of the balanced weights and of uniform weights. The hypotheses that
/// learn share the rest equally.
const FIXED_PRIORS: [f64; 2] = [0.4, 0.35];
/// The chance that the opponent changes habits between two games. It keeps every hypothesis from
/// being ruled out for good.
const CHANCE_OF_CHANGE: f64 = 0.005;

#[derive(Debug)]
pub(super) struct Habits {
    classes: Classes,
    /// The weights of an opponent who picks among all layouts alike. The learnt factors multiply them.
    uniform: PlacementValues,
    /// The first hypothesis is the balanced weights, and the second is uniform weights. The others
    /// learn.
    hypotheses: Vec<Hypothesis>,
}

#[derive(Debug)]
struct Hypothesis {
    feature_counts: Vec<FeatureCounts>,
    decay: f32,
    weights: PlacementValues,
    prior_probability: f64,
    probability: f64,
}

/// For each class of one feature, the number of crafts seen in it and the number that the other
/// features predicted.
#[derive(Debug)]
struct FeatureCounts {
    feature: Feature,
    pseudo_count: f32,
    seen: Vec<f32>,
    expected: Vec<f32>,
}

impl Habits {
    pub fn new(
        geometry: &Geometry,
        balanced: &PlacementValues,
        natural: Option<&PlacementValues>,
    ) -> Self {
        let classes = Classes::new(geometry, balanced);
        let uniform = natural.cloned().unwrap_or_else(|| balanced.clone().map(|_| 1.0));
        let hypothesis = |features: Features, decay, weights: &PlacementValues, probability| {
            let counts = |&(feature, pseudo_count): &(Feature, f32)| {
                let none = vec![0.0; classes.count(feature)];
                FeatureCounts { feature, pseudo_count, seen: none.clone(), expected: none }
            };
            let feature_counts = features.iter().map(counts).collect();
            Hypothesis {
                feature_counts,
                decay,
                weights: weights.clone(),
                prior_probability: probability,
                probability,
            }
        };
        let mut hypotheses = vec![
            hypothesis(&[], 1.0, balanced, FIXED_PRIORS[0]),
            hypothesis(&[], 1.0, &uniform, FIXED_PRIORS[1]),
        ];
        let share =
            (1.0 - FIXED_PRIORS[0] - FIXED_PRIORS[1]) / (HYPOTHESES.len() * DECAYS.len()) as f64;
        for features in HYPOTHESES {
            hypotheses.extend(DECAYS.map(|decay| hypothesis(features, decay, &uniform, share)));
        }
        Self { classes, uniform, hypotheses }
    }

    /// Learns from one of the opponent's layouts. `own_shots` must already include the game against
    /// that layout.
    pub fn learn(&mut self, layout: &[IndexedPlacement], own_shots: &MovingAverages) {
        for hypothesis in &mut self.hypotheses {
            // A few crafts are enough evidence, and a product of hundreds of weights would
            // overflow.
            let weights =
                layout.iter().take(32).filter_map(|&placement| hypothesis.weights.get(placement));
            hypothesis.probability *=
                weights.map(|weight| f64::from(weight) + 1e-3).product::<f64>();
            hypothesis.count(layout, &self.classes);
        }
        self.classes.classify_by_exposure(own_shots);
        let total: f64 = self.hypotheses.iter().map(|hypothesis| hypothesis.probability).sum();
        for hypothesis in &mut self.hypotheses {
            hypothesis.probability = hypothesis.probability / total * (1.0 - CHANCE_OF_CHANGE)
                + hypothesis.prior_probability * CHANCE_OF_CHANGE;
            hypothesis.update_weights(&self.classes, &self.uniform);
        }
    }

    /// Returns the mean of the hypotheses' weights, each counted by its probability.
    pub fn weights(&self) -> PlacementValues {
        let mut blend = self.hypotheses[0].weights.clone();
        blend.combine(&self.hypotheses[0].weights, |_, _| 0.0);
        for hypothesis in &self.hypotheses {
            blend.combine(&hypothesis.weights, |sum, weight| {
                sum + hypothesis.probability as f32 * weight
            });
        }
        blend
    }

    /// How much to randomise the search, from 0 to 1. Randomness pays only against an opponent who
    /// hides as well as possible, so it follows the probability of the balanced weights.
    pub fn randomness(&self) -> f32 {
        (self.hypotheses[0].probability * self.hypotheses[0].probability) as f32
    }
}

impl FeatureCounts {
    fn factors(&self) -> Vec<f32> {
        let factor = |(seen, expected): (&f32, &f32)| {
            (seen + self.pseudo_count) / (expected + self.pseudo_count)
        };
        self.seen.iter().zip(&self.expected).map(factor).collect()
    }
}

impl Hypothesis {
    fn count(&mut self, layout: &[IndexedPlacement], classes: &Classes) {
        for counts in &mut self.feature_counts {
            let factors = counts.factors();
            let mut classes = classes.of(counts.feature);
            let mut predicted = vec![0.0; factors.len()];
            counts.seen.iter_mut().for_each(|seen| *seen *= self.decay);
            for kind_values in &self.weights.by_kind {
                let own;
                (own, classes) = classes.split_at(kind_values.values.len());
                let mut share = 0.0;
                for &craft in layout.iter().filter(|craft| craft.shape.kind == kind_values.kind) {
                    counts.seen[own[kind_values.index(craft)] as usize] += 1.0;
                    share += 1.0 / own.len() as f32;
                }
                for (&class, weight) in own.iter().zip(&kind_values.values) {
                    predicted[class as usize] += share * weight;
                }
            }
            for ((expected, predicted), factor) in
                counts.expected.iter_mut().zip(predicted).zip(factors)
            {
                *expected = *expected * self.decay + predicted / factor;
            }
        }
    }

    fn update_weights(&mut self, classes: &Classes, uniform: &PlacementValues) {
        if !self.feature_counts.is_empty() {
            self.weights.combine(uniform, |_, uniform| uniform);
        }
        for counts in &self.feature_counts {
            let factors = counts.factors();
            let mut classes = classes.of(counts.feature).iter();
            for kind_values in &mut self.weights.by_kind {
                for (weight, &class) in kind_values.values.iter_mut().zip(&mut classes) {
                    *weight *= factors[class as usize];
                }
            }
        }
        self.weights = self.weights.clone().normalised();
    }
}
