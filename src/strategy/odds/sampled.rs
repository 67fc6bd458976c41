//! Estimates the odds from random layouts, when there are too many layouts to count.

use super::{
    constraints::Constraints,
    method::{CraftOdds, Method},
    repair,
    sampler::Sampler,
};
use crate::strategy::geometry::IndexedPlacement;

/// Sampling stops once no cell's error is over this.
const WANTED_ERROR: f64 = 0.005;
/// The error is checked after each batch of this much work.
const BATCH_WORK: usize = 400_000;
/// With fewer effective samples than this, a biased search gives better odds than the noisy weights do.
const MIN_SAMPLES: f64 = 10.0;
/// With fewer than this, the samples cannot tell their own error.
const ENOUGH_SAMPLES: f64 = 100.0;
/// Samples differ in weight, so [`draw_layouts`] takes at least this many for each layout that it
/// returns.
const MIN_SAMPLES_PER_LAYOUT: usize = 2;
/// The work that [`draw_layouts`] may spend on further samples for each layout, when a few outweigh the rest.
const DRAWING_WORK_PER_LAYOUT: usize = 2000;

/// The sum of some samples' weights, and the sum of their squares.
#[derive(Clone, Copy, Default)]
struct Sums {
    weights: f64,
    squares: f64,
}

impl Sums {
    #[inline]
    fn add(&mut self, more: Self) {
        self.weights += more.weights;
        self.squares += more.squares;
    }

    #[inline]
    fn of(weight: f64) -> Self {
        Self { weights: weight, squares: weight * weight }
    }

    /// The number of equally weighted samples that would be as informative.
    fn effective_size(self) -> f64 {
        self.weights * self.weights / self.squares.max(f64::MIN_POSITIVE)
    }
}

struct Samples {
    all: Sums,
    /// For each of the room's placements, the samples that use it.
    by_placement: Vec<Sums>,
}

/// Returns `None` if it finds no layout.
pub(super) fn estimate(constraints: &Constraints, max_work: usize) -> Option<CraftOdds> {
    let mut sampler = Sampler::new(constraints, true);
    let mut samples = Samples::new(&sampler);
    let mut error = 1.0;
    while error > WANTED_ERROR && sampler.room.work < max_work {
        samples.gather(&mut sampler, BATCH_WORK.min(max_work));
        error = samples.error(constraints, &sampler);
        if samples.all.effective_size() < MIN_SAMPLES * sampler.room.work as f64 / max_work as f64 {
            break;
        }
    }
    let is_hopeless = samples.all.effective_size() < MIN_SAMPLES;
    let repaired = is_hopeless.then(|| repair::rough_odds(constraints, max_work)).flatten();
    repaired.or_else(|| samples.into_odds(constraints, &sampler, error))
}

impl Samples {
    fn new(sampler: &Sampler<'_>) -> Self {
        let by_placement = vec![Sums::default(); sampler.room.placements.len()];
        Self { all: Sums::default(), by_placement }
    }

    /// Samples until it has done `work` more work.
    fn gather(&mut self, sampler: &mut Sampler<'_>, work: usize) {
        let end = sampler.room.work + work;
        while sampler.room.work < end {
            if let Some(sample) = sampler.sample().map(Sums::of) {
                self.all.add(sample);
                sampler.room.chosen.iter().for_each(|&index| self.by_placement[index].add(sample));
            }
        }
    }

    /// A bound on every cell's error at once, with 95% confidence. It is 1 if there are too few samples.
    fn error(&self, constraints: &Constraints, sampler: &Sampler<'_>) -> f64 {
        let size = self.all.effective_size();
        if size < ENOUGH_SAMPLES {
            return 1.0;
        }
        let mut by_cell = constraints.geometry.per_cell(Sums::default());
        for index in sampler.room.indices() {
            let cells = sampler.room.placements[index].cells();
            cells.for_each(|cell| by_cell[cell].add(self.by_placement[index]));
        }
        let variance = |cell: &Sums| {
            let chance = cell.weights / self.all.weights;
            (1.0 - 2.0 * chance) * cell.squares + chance * chance * self.all.squares
        };
        let deviations: Vec<_> = by_cell
            .iter()
            .map(variance)
            .filter(|&own| own > 0.0)
            .map(|own| own.sqrt() / self.all.weights)
            .collect();
        let largest = deviations.iter().copied().fold(0.0, f64::max);
        let chance_of_more =
            |error: f64| deviations.iter().map(|own| two_tails(error / own)).sum::<f64>();
        let mut errors = (40..100).map(|twentieths| largest * f64::from(twentieths) / 20.0);
        let error = errors.find(|&error| chance_of_more(error) <= 0.05).unwrap_or(5.0 * largest);
        // The second term allows for a cell that no sample happened to cover.
        (error + 8.0 / size).min(1.0)
    }

    fn into_odds(
        self,
        constraints: &Constraints,
        sampler: &Sampler<'_>,
        error: f64,
    ) -> Option<CraftOdds> {
        let chance = |index: usize| {
            (sampler.room.placements[index], self.by_placement[index].weights / self.all.weights)
        };
        let method = if error < 1.0 { Method::Sampled } else { Method::Rough };
        let chances =
            || sampler.room.indices().map(chance).chain(constraints.certainties()).collect();
        (self.all.weights > 0.0).then(|| CraftOdds { chances: chances(), method, error })
    }
}

/// The chance that a normal variable is over `deviations` from its mean. This is formula 26.2.19 of
/// Abramowitz and Stegun, which needs no `exp` and so rounds the same everywhere.
fn two_tails(deviations: f64) -> f64 {
    let terms = [5.383e-6, 4.88906e-5, 3.80036e-5, 3.2776263e-3, 2.11410061e-2, 4.9867347e-2, 1.0];
    let base = terms.iter().fold(0.0, |sum, term| sum * deviations + term);
    (0..4).fold(base, |power: f64, _| power * power).recip()
}

/// Whether a few random tries find a layout.
pub(super) fn finds_a_layout_quickly(constraints: &Constraints) -> bool {
    let mut sampler = Sampler::new(constraints, false);
    (0..1000).any(|_| sampler.sample().is_some())
}

/// Draws `count` layouts. Each appears roughly in proportion to its probability. The result is empty
/// if the board is too crowded for sampling to find a layout.
pub(super) fn draw_layouts(constraints: &Constraints, count: usize) -> Vec<Vec<IndexedPlacement>> {
    let mut sampler = Sampler::new(constraints, count >= 100);
    let mut samples = Vec::new();
    let mut sums = Sums::default();
    for tried in 0.. {
        let are_varied = sums.effective_size() >= count as f64;
        if tried >= MIN_SAMPLES_PER_LAYOUT * count
            && (are_varied || sampler.room.work > DRAWING_WORK_PER_LAYOUT * count)
        {
            break;
        }
        // Like positions then get like layouts, which steadies a review from one shot to the next.
        sampler.reseed(tried);
        if let Some(weight) = sampler.sample() {
            sums.add(Sums::of(weight));
            samples.push((sums.weights, sampler.layout()));
        }
    }
    let at_even_steps = (0..count).map(|at| (at as f64 + 0.5) / count as f64 * sums.weights);
    let picks = at_even_steps.map(|mark| samples.partition_point(|(sum, _)| *sum < mark));
    picks.filter_map(|pick| Some(samples.get(pick)?.1.clone())).collect()
}

#[test]
fn two_tails_has_the_values_of_the_tables() {
    for (deviations, chance) in [(0.0, 1.0), (1.959964, 0.05), (3.290527, 0.001)] {
        assert!((two_tails(deviations) - chance).abs() < 1e-6);
    }
}
