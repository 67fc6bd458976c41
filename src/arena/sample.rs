//! The mean of a per-game value, and its standard error.
//!
//! A learner's games in one series depend on each other, so its error comes from the spread of
//! whole series. Series with identical moves form one *group*, which counts once.

use std::collections::HashMap;

/// The half-width of a normal 95% interval, in standard errors.
pub(super) const Z_95: f64 = 1.96;
/// With fewer groups, their spread is too uncertain to use.
const MIN_GROUPS: f64 = 4.5;
/// With too few groups, we assume this correlation between a learner's games in one series. Two
/// bots that keep their fleets through a series measure about 0.08.
pub(super) const ASSUMED_CORRELATION: f64 = 0.1;
/// Series can have equal results by luck, which must not make the error 0.
const MIN_DESIGN_EFFECT: f64 = 0.1;

/// The sums over one series.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Series {
    pub games: u64,
    pub sum: i64,
    pub squares: i64,
    /// A checksum of its moves if a learner played, and otherwise `None`.
    pub checksum: Option<i64>,
    pub repeats_two_games: bool,
}

impl Series {
    pub fn of(values: impl IntoIterator<Item = i64>, checksum: Option<i64>) -> Self {
        let mut series = Self { checksum, ..Self::default() };
        for value in values {
            series.games += 1;
            series.sum += value;
            series.squares += value * value;
        }
        series
    }
}

/// How much less information some games give than the same number of independent games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dependence {
    /// How often a game was played, on average. It is 1 if no series repeated another.
    pub copies: f64,
    /// The variance of the mean, divided by its value if the distinct games were independent.
    pub design_effect: f64,
    /// Infinite unless the design effect was measured.
    pub degrees_of_freedom: f64,
}

impl Dependence {
    pub const NONE: Self =
        Self { copies: 1.0, design_effect: 1.0, degrees_of_freedom: f64::INFINITY };

    /// The design effect, raised to allow for the uncertainty in measuring it.
    pub fn widened_design_effect(self) -> f64 {
        self.design_effect * (student_t_95(self.degrees_of_freedom) / Z_95).powi(2)
    }
}

/// The sums are exact integers, so the order in which threads add to them makes no difference.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    games: u64,
    sum: i128,
    squares: i128,
    /// `None` until a learner has played.
    groups: Option<Box<Groups>>,
}

#[derive(Clone, Debug, Default)]
struct Groups {
    /// For each group: one of its series, and how many series it has.
    by_checksum: HashMap<i64, (Series, u64)>,
    series: u64,
    /// Sums over the groups of games², sum², and games × sum.
    games_squared: i128,
    sums_squared: i128,
    products: i128,
    /// The ordered pairs of games that are copies in two series. A game also pairs with itself.
    copied_pairs: i128,
    /// The ordered pairs of games that are repeats within one series.
    repeated_pairs: i128,
}

impl Groups {
    fn add(&mut self, checksum: i64, series: Series, copies: u64) {
        let known = &mut self.by_checksum.entry(checksum).or_insert((series, 0)).1;
        let growth = i128::from(copies) * i128::from(2 * *known + copies);
        *known += copies;
        let (games, sum) = (i128::from(series.games), i128::from(series.sum));
        self.series += copies;
        self.games_squared += growth * games * games;
        self.sums_squared += growth * sum * sum;
        self.products += growth * games * sum;
        self.copied_pairs += growth * games;
        if series.repeats_two_games {
            self.repeated_pairs += growth * games * (games / 2 - 1).max(0);
        }
    }
}

impl Sample {
    pub fn add(&mut self, series: Series) {
        self.games += series.games;
        self.sum += i128::from(series.sum);
        self.squares += i128::from(series.squares);
        if let Some(checksum) = series.checksum.filter(|_| series.games > 0) {
            self.groups.get_or_insert_default().add(checksum, series, 1);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.sum += other.sum;
        self.squares += other.squares;
        for (checksum, (series, copies)) in other.groups.into_iter().flat_map(|it| it.by_checksum) {
            self.groups.get_or_insert_default().add(checksum, series, copies);
        }
    }

    pub fn mean(&self) -> Option<f64> {
        (self.games > 0).then(|| self.sum as f64 / self.games as f64)
    }

    /// The standard error of the mean. It needs at least two games. If it comes from few series, it
    /// is widened by Student's t, so that 1.96 standard errors always make a 95% interval.
    pub fn standard_error(&self) -> Option<f64> {
        let dependence = self.dependence();
        let factor = dependence.copies * dependence.widened_design_effect();
        Some((self.variance_by_games()? * factor).sqrt())
    }

    /// How many series a learner played, and how many of them were distinct.
    pub fn series_and_groups(&self) -> Option<(u64, u64)> {
        self.groups.as_ref().map(|groups| (groups.series, groups.by_checksum.len() as u64))
    }

    pub fn dependence(&self) -> Dependence {
        let Some(groups) = &self.groups else { return Dependence::NONE };
        let games = self.games as f64;
        let copies = groups.copied_pairs as f64 / games;
        // The effective number of groups, which is lower if their sizes differ.
        let count = games * games / groups.games_squared as f64;
        let measured = self.measured_design_effect(groups, count).map(|effect| effect / copies);
        if count >= MIN_GROUPS {
            let design_effect = measured.unwrap_or(1.0).max(MIN_DESIGN_EFFECT);
            return Dependence { copies, design_effect, degrees_of_freedom: count - 1.0 };
        }
        // If series repeat, the players make no random choice per series, such as a fleet to keep.
        let correlation = if copies > 1.0 { 0.0 } else { ASSUMED_CORRELATION };
        let repeated = groups.repeated_pairs as f64;
        let others = (groups.games_squared - groups.copied_pairs) as f64 - repeated;
        let assumed = 1.0 + (repeated + correlation * others) / groups.copied_pairs as f64;
        Dependence {
            copies,
            design_effect: measured.unwrap_or(0.0).max(assumed),
            ..Dependence::NONE
        }
    }

    fn variance_by_games(&self) -> Option<f64> {
        let mean = self.mean()?;
        let games = self.games as f64;
        let scatter = (self.squares as f64 - mean * self.sum as f64).max(0.0);
        (games > 1.0).then(|| scatter / (games - 1.0) / games)
    }

    /// Estimates the design effect from how far each group's sum is from its expected value.
    fn measured_design_effect(&self, groups: &Groups, count: f64) -> Option<f64> {
        let by_games =
            self.variance_by_games().filter(|&variance| variance > 0.0 && count > 1.5)?;
        let mean = self.mean()?;
        let games = self.games as f64;
        let scatter = groups.sums_squared as f64 - 2.0 * mean * groups.products as f64
            + mean * mean * groups.games_squared as f64;
        Some(scatter.max(0.0) * count / (count - 1.0) / (games * games) / by_games)
    }
}

/// The half-width of a 95% interval in estimated standard errors, by Fisher's series in 1 / `degrees`.
/// From 2 degrees of freedom on, it is within 1% of the tables.
pub(super) fn student_t_95(degrees: f64) -> f64 {
    const TERMS: [f64; 5] = [Z_95, 2.3723, 2.8225, 2.5558, 1.5895];
    TERMS.iter().rev().fold(0.0, |sum, term| term + sum / degrees)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Series of four equal games: 0, then 2, then 0, and so on.
    fn lopsided(series: i64, checksum: impl Fn(i64) -> Option<i64>) -> Sample {
        let mut sample = Sample::default();
        (0..series).for_each(|at| sample.add(Series::of([at % 2 * 2; 4], checksum(at))));
        sample
    }

    fn assert_close(value: f64, wanted: f64) {
        assert!((value / wanted - 1.0).abs() < 2e-3, "{value} is not {wanted}");
    }

    #[test]
    fn students_t_is_that_of_the_tables() {
        for (degrees, t) in [(3.0, 3.182), (4.0, 2.776), (9.0, 2.262), (f64::INFINITY, 1.96)] {
            assert_close(student_t_95(degrees), t);
        }
    }

    #[test]
    fn only_a_learners_error_comes_from_its_series() {
        assert_close(lopsided(10, |_| None).standard_error().unwrap(), (1.0_f64 / 39.0).sqrt());
        assert_close(lopsided(10, Some).standard_error().unwrap(), 2.262 / 1.96 / 3.0);
    }

    #[test]
    fn series_that_repeat_count_once() {
        let mut thrice = lopsided(10, Some);
        thrice.merge(lopsided(20, |at| Some(at % 10)));
        assert_close(thrice.standard_error().unwrap(), 2.262 / 1.96 / 3.0);
        assert_eq!(thrice.series_and_groups(), Some((30, 10)));
    }

    #[test]
    fn a_single_series_is_assumed_to_be_correlated() {
        let mut sample = Sample::default();
        sample.add(Series::of((0..100).map(|game| game % 2), Some(1)));
        assert_close(sample.dependence().design_effect, 1.0 + 99.0 * ASSUMED_CORRELATION);
    }
}
