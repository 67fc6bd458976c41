//! Predicts where an opponent will shoot first, so that `admiral` can hide elsewhere.
//!
//! The forecast is a least-squares fit. Its predictors are where the opponent has shot and where it
//! has hit crafts. An opponent that learns will aim where it has hit before, so the hits let the
//! fit predict a change that the old shots alone would not show.

use super::{
    exposure::{MovingAverages, exposure, hit_shares},
    values::{PlacementValues, approximate_exp},
};
use crate::model::{Rules, Shot};

const PREDICTORS: usize = 6;
type ByPredictor = [f32; PREDICTORS];

/// The sums are multiplied by this after each game.
const DECAY: f32 = 0.98;
/// The coefficients before any game. They assume that an opponent searches somewhat as it did
/// before.
const PRIOR_FIT: ByPredictor = [0.0, 0.15, 0.0, 0.0, 0.0, 0.0];
/// How strongly the fit is pulled towards [`PRIOR_FIT`].
const RIDGE: f32 = 0.03;
/// How steeply a placement's weight falls as its predicted exposure rises.
const AVOIDANCE: f32 = 60.0;
/// The same for a decoy, which prefers exposed placements. The preference must be strong, or the
/// decoy is found early without misleading the opponent.
const DECOY_AVOIDANCE: f32 = -55.0;
/// A craft is a decoy if it has at least this many cells more than the smallest. It would be found
/// soon wherever it lay. Finding it draws a learning opponent away from the small crafts, which
/// decide the game.
const DECOY_MARGIN: usize = 2;

#[derive(Debug)]
pub(super) struct ShotForecast {
    rules: Rules,
    shots: MovingAverages,
    hit_shares: MovingAverages,
    /// Decaying sums of the product of each pair of predictors.
    moments: [ByPredictor; PREDICTORS],
    /// Decaying sums of the product of each predictor with the exposure in the next game.
    outcomes: ByPredictor,
}

impl ShotForecast {
    pub fn new(rules: &Rules) -> Self {
        let shots = MovingAverages::new(rules);
        let hit_shares = MovingAverages::new(rules);
        Self {
            rules: *rules,
            shots,
            hit_shares,
            moments: Default::default(),
            outcomes: [0.0; PREDICTORS],
        }
    }

    fn predictors(&self) -> [&PlacementValues; PREDICTORS] {
        let [a, b, c] = &self.shots.averages;
        let [d, e, f] = &self.hit_shares.averages;
        [a, b, c, d, e, f]
    }

    pub fn learn(&mut self, incoming: &[Shot]) {
        let latest = exposure(&self.rules, incoming);
        let (moments, outcomes) = mean_products(self.predictors(), &latest);
        let sums = self.moments.iter_mut().flatten().chain(&mut self.outcomes);
        let new_terms = moments.iter().flatten().chain(&outcomes);
        sums.zip(new_terms).for_each(|(sum, new)| *sum = *sum * DECAY + new);
        self.shots.learn(&latest);
        self.hit_shares.learn(&hit_shares(&self.rules, incoming));
    }

    /// Adjusts `weights` by how early the opponent is expected to hit each placement.
    pub fn adjust_hiding(&self, weights: &mut PlacementValues) {
        let mut forecast = PlacementValues::new(&self.rules, |_| 0.0);
        for (predictor, factor) in self.predictors().into_iter().zip(self.fit()) {
            forecast.combine(predictor, |sum, predictor| sum + factor * predictor);
        }
        let smallest = self.rules.fleet().iter().map(|kind| kind.cell_count()).min().unwrap_or(0);
        for kind_values in &mut forecast.by_kind {
            let is_decoy = kind_values.kind.cell_count() >= smallest + DECOY_MARGIN;
            let avoidance = if is_decoy { DECOY_AVOIDANCE } else { AVOIDANCE };
            kind_values.values.iter_mut().for_each(|exposure| *exposure *= -avoidance);
        }
        weights.combine(&forecast, |weight, exponent| weight * approximate_exp(exponent));
    }

    /// Solves the ridge regression by Gauss–Seidel iteration.
    fn fit(&self) -> ByPredictor {
        let mut factors = [0.0; PREDICTORS];
        for at in (0..30).flat_map(|_| 0..PREDICTORS) {
            factors[at] = 0.0;
            let explained: f32 = self.moments[at].iter().zip(factors).map(|(m, f)| m * f).sum();
            factors[at] = (self.outcomes[at] + RIDGE * PRIOR_FIT[at] - explained)
                / (self.moments[at][at] + RIDGE);
        }
        factors
    }
}

/// Returns the mean product of each pair of predictors, and of each predictor with `outcome`, over
/// all placements. It updates all the sums in one pass, so that the processor can overlap the
/// additions.
fn mean_products(
    predictors: [&PlacementValues; PREDICTORS],
    outcome: &PlacementValues,
) -> ([ByPredictor; PREDICTORS], ByPredictor) {
    let mut moments = [[0.0; PREDICTORS]; PREDICTORS];
    let mut outcomes = [0.0; PREDICTORS];
    let mut count = 0.0;
    for (kind, kind_values) in outcome.by_kind.iter().enumerate() {
        let predictors = predictors.map(|predictor| &predictor.by_kind[kind].values[..]);
        for (at, &outcome) in kind_values.values.iter().enumerate() {
            let predictors = predictors.map(|values| values[at]);
            let add = |sums: &mut ByPredictor, factor: f32| {
                sums.iter_mut()
                    .zip(predictors)
                    .for_each(|(sum, predictor)| *sum += factor * predictor);
            };
            moments.iter_mut().zip(predictors).for_each(|(sums, predictor)| add(sums, predictor));
            add(&mut outcomes, outcome);
            count += 1.0;
        }
    }
    let means = |sums: ByPredictor| sums.map(|sum| sum / count);
    (moments.map(means), means(outcomes))
}
