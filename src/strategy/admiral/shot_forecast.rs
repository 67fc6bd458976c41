//! Foretelling where an opponent will shoot first, so as to hide elsewhere.
//!
//! The forecast is a least-squares fit to where it has shot and where it has found crafts. The
//! second is what a learner goes by, so the fit sees one coming, and is not led on by its old shots.

use super::{
    exposure::{MovingAverages, exposure, hit_shares},
    values::{PlacementValues, approximate_exp},
};
use crate::model::{Rules, Shot};

const PREDICTORS: usize = 6;
type ByPredictor = [f32; PREDICTORS];

/// What is left of the sums after each game.
const DECAY: f32 = 0.98;
/// The fit before any evidence, and how firmly it is held: most opponents search somewhat as they did before.
const PRIOR_FIT: ByPredictor = [0.0, 0.15, 0.0, 0.0, 0.0, 0.0];
const RIDGE: f32 = 0.03;
/// How steeply a place's weight falls with its exposure.
const AVOIDANCE: f32 = 60.0;
/// The same for a decoy, which seeks exposure. A half-hearted one is found early and misleads little.
const DECOY_AVOIDANCE: f32 = -55.0;
/// A craft of this many cells more than the smallest is a decoy. It would be found soon anywhere, and
/// where it is found it draws a learner's search away from the small ones, on which the game hangs.
const DECOY_MARGIN: usize = 2;

#[derive(Debug)]
pub(super) struct ShotForecast {
    rules: Rules,
    shots: MovingAverages,
    hit_shares: MovingAverages,
    /// Fading sums of each clue's product with each other, and with the exposure that followed.
    moments: [ByPredictor; PREDICTORS],
    outcomes: ByPredictor,
}

impl ShotForecast {
    pub fn new(rules: &Rules) -> Self {
        let (shots, hit_shares) = (MovingAverages::new(rules), MovingAverages::new(rules));
        Self {
            rules: *rules,
            shots,
            hit_shares,
            moments: Default::default(),
            outcomes: [0.0; PREDICTORS],
        }
    }

    fn predictors(&self) -> [&PlacementValues; PREDICTORS] {
        let ([a, b, c], [d, e, f]) = (&self.shots.averages, &self.hit_shares.averages);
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

    /// Tilts `weights` by how soon each place will be found.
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

    /// Ridge regression, by Gauss–Seidel.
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

/// Over all places: each clue's mean product with each other, and with `outcome`.
/// One pass adds to all the sums, so that no addition waits for the one before.
fn mean_products(
    predictors: [&PlacementValues; PREDICTORS],
    outcome: &PlacementValues,
) -> ([ByPredictor; PREDICTORS], ByPredictor) {
    let (mut moments, mut outcomes, mut count) =
        ([[0.0; PREDICTORS]; PREDICTORS], [0.0; PREDICTORS], 0.0);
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
