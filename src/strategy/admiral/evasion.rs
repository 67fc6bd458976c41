//! Foretelling where an opponent will shoot first, so as to hide elsewhere.
//!
//! The forecast is a least-squares fit to where it has shot and where it has found crafts. The
//! second is what a learner goes by, so the fit sees one coming, and is not led on by its old shots.

use super::{
    chart::{Chart, growth},
    trail::{Trail, exposure, finds},
};
use crate::model::{Rules, Shot};

const CLUES: usize = 6;
type ByClue = [f32; CLUES];

/// What is left of the sums after each game.
const KEPT: f32 = 0.98;
/// The fit before any evidence, and how firmly it is held: most opponents search somewhat as they did before.
const FIRST_FIT: ByClue = [0.0, 0.15, 0.0, 0.0, 0.0, 0.0];
const RIDGE: f32 = 0.03;
/// How steeply a place's weight falls with its exposure.
const SHYNESS: f32 = 60.0;
/// The same for a decoy, which seeks exposure. A half-hearted one is found early and misleads little.
const DECOY_SHYNESS: f32 = -55.0;
/// A craft of this many cells more than the smallest is a decoy. It would be found soon anywhere, and
/// where it is found it draws a learner's search away from the small ones, on which the game hangs.
const DECOY_MARGIN: usize = 2;

#[derive(Debug)]
pub(super) struct Evasion {
    rules: Rules,
    shots: Trail,
    finds: Trail,
    /// Fading sums of each clue's product with each other, and with the exposure that followed.
    moments: [ByClue; CLUES],
    outcomes: ByClue,
}

impl Evasion {
    pub fn new(rules: &Rules) -> Self {
        let (shots, finds) = (Trail::new(rules), Trail::new(rules));
        Self { rules: *rules, shots, finds, moments: Default::default(), outcomes: [0.0; CLUES] }
    }

    fn clues(&self) -> [&Chart; CLUES] {
        let ([a, b, c], [d, e, f]) = (&self.shots.views, &self.finds.views);
        [a, b, c, d, e, f]
    }

    pub fn learn(&mut self, incoming: &[Shot]) {
        let latest = exposure(&self.rules, incoming);
        let (moments, outcomes) = mean_products(self.clues(), &latest);
        let sums = self.moments.iter_mut().flatten().chain(&mut self.outcomes);
        let news = moments.iter().flatten().chain(&outcomes);
        sums.zip(news).for_each(|(sum, new)| *sum = *sum * KEPT + new);
        self.shots.learn(&latest);
        self.finds.learn(&finds(&self.rules, incoming));
    }

    /// Tilts `weights` by how soon each place will be found.
    pub fn tilt(&self, weights: &mut Chart) {
        let mut forecast = Chart::new(&self.rules, |_| 0.0);
        for (clue, factor) in self.clues().into_iter().zip(self.fit()) {
            forecast.combine(clue, |sum, clue| sum + factor * clue);
        }
        let smallest = self.rules.fleet().iter().map(|kind| kind.cell_count()).min().unwrap_or(0);
        for sheet in &mut forecast.sheets {
            let is_decoy = sheet.kind.cell_count() >= smallest + DECOY_MARGIN;
            let shyness = if is_decoy { DECOY_SHYNESS } else { SHYNESS };
            sheet.values.iter_mut().for_each(|exposure| *exposure *= -shyness);
        }
        weights.combine(&forecast, |weight, exponent| weight * growth(exponent));
    }

    /// Ridge regression, by Gauss–Seidel.
    fn fit(&self) -> ByClue {
        let mut factors = [0.0; CLUES];
        for at in (0..30).flat_map(|_| 0..CLUES) {
            factors[at] = 0.0;
            let explained: f32 = self.moments[at].iter().zip(factors).map(|(m, f)| m * f).sum();
            factors[at] = (self.outcomes[at] + RIDGE * FIRST_FIT[at] - explained)
                / (self.moments[at][at] + RIDGE);
        }
        factors
    }
}

/// Over all places: each clue's mean product with each other, and with `outcome`.
/// One pass adds to all the sums, so that no addition waits for the one before.
fn mean_products(clues: [&Chart; CLUES], outcome: &Chart) -> ([ByClue; CLUES], ByClue) {
    let (mut moments, mut outcomes, mut places) = ([[0.0; CLUES]; CLUES], [0.0; CLUES], 0.0);
    for (kind, sheet) in outcome.sheets.iter().enumerate() {
        let clues = clues.map(|clue| &clue.sheets[kind].values[..]);
        for (place, &outcome) in sheet.values.iter().enumerate() {
            let clues = clues.map(|values| values[place]);
            let add = |sums: &mut ByClue, factor: f32| {
                sums.iter_mut().zip(clues).for_each(|(sum, clue)| *sum += factor * clue);
            };
            moments.iter_mut().zip(clues).for_each(|(sums, clue)| add(sums, clue));
            add(&mut outcomes, outcome);
            places += 1.0;
        }
    }
    let means = |sums: ByClue| sums.map(|sum| sum / places);
    (moments.map(means), means(outcomes))
}
