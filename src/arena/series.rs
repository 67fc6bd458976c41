//! Games that one pair of players play in order, and the error bars that follow from that.

use std::ops::{AddAssign, Range};

/// The games in a series, unless told otherwise.
pub(crate) const DEFAULT_LENGTH: u64 = 100;
/// With fewer series, their spread is itself too uncertain to go by.
pub(crate) const ENOUGH_SERIES: u64 = 10;
/// Until then, how much a sequential test takes a learner's games in one series to be correlated.
/// Among our own learners it is under 0.005.
pub(super) const FEARED_CORRELATION: f64 = 0.02;

/// Those of `games` that make up series number `series`, from 0. The last may be short.
pub(super) fn games_of(series: u64, length: u64, games: u64) -> Range<u64> {
    let first = series * length;
    first..first.saturating_add(length).min(games)
}

/// A whole number for each game, summed series by series.
///
/// The sums are exact, so the order in which threads add to them does not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    games: i128,
    sum: i128,
    squares: i128,
    series: u64,
    /// Over the series: the square of each one's games, of its sum, and their product.
    series_games_squared: i128,
    series_sums_squared: i128,
    series_products: i128,
    /// Whether a player in it may have learnt from one game for the next.
    has_learner: bool,
}

impl Sample {
    /// The sample of one series.
    pub fn of_series(values: impl IntoIterator<Item = i64>, has_learner: bool) -> Self {
        let (mut games, mut sum, mut squares) = (0, 0, 0);
        for value in values.into_iter().map(i128::from) {
            (games, sum, squares) = (games + 1, sum + value, squares + value * value);
        }
        Self::of_sums(games, sum, squares, has_learner)
    }

    /// The sample of one series, with 1 for each of `wins` and 0 for its other games.
    pub fn of_wins(wins: u64, games: u64, has_learner: bool) -> Self {
        Self::of_sums(games.into(), wins.into(), wins.into(), has_learner)
    }

    fn of_sums(games: i128, sum: i128, squares: i128, has_learner: bool) -> Self {
        Self {
            games,
            sum,
            squares,
            series: u64::from(games > 0),
            series_games_squared: games * games,
            series_sums_squared: sum * sum,
            series_products: games * sum,
            has_learner,
        }
    }

    pub fn mean(&self) -> Option<f64> {
        (self.games > 0).then(|| self.sum as f64 / self.games as f64)
    }

    /// The standard error of the mean, which takes two games.
    pub fn standard_error(&self) -> Option<f64> {
        self.variance_by_series().or(self.variance_by_games()).map(f64::sqrt)
    }

    /// Whether the error comes from the spread of the series, and not of the games.
    pub fn goes_by_series(&self) -> bool {
        self.has_learner && self.series >= ENOUGH_SERIES
    }

    /// Whether the error takes games to be independent that may not be.
    pub fn assumes_independence(&self) -> bool {
        self.has_learner && !self.goes_by_series() && self.games > self.series.into()
    }

    /// The variance of the mean, as a multiple of what independent games would give.
    pub fn design_effect(&self) -> f64 {
        match (self.variance_by_series(), self.variance_by_games()) {
            (Some(by_series), Some(by_games)) if by_games > 0.0 => by_series / by_games,
            _ => 1.0,
        }
    }

    /// The design effect for a verdict, which cannot be taken back: it errs on the high side.
    pub fn cautious_design_effect(&self) -> f64 {
        if !self.assumes_independence() {
            return self.design_effect().max(1.0);
        }
        let games_in_a_series = self.series_games_squared as f64 / self.games as f64;
        1.0 + (games_in_a_series - 1.0) * FEARED_CORRELATION
    }

    fn variance_by_games(&self) -> Option<f64> {
        let (mean, games) = (self.mean()?, self.games as f64);
        let scatter = (self.squares as f64 - mean * self.sum as f64).max(0.0);
        (games > 1.0).then(|| scatter / (games - 1.0) / games)
    }

    /// Each series counts by how far its sum is from what its games would bring on average.
    fn variance_by_series(&self) -> Option<f64> {
        let mean = self.mean().filter(|_| self.goes_by_series())?;
        let scatter = self.series_sums_squared as f64 - 2.0 * mean * self.series_products as f64
            + mean * mean * self.series_games_squared as f64;
        let (series, games) = (self.series as f64, self.games as f64);
        Some(scatter.max(0.0) * series / (series - 1.0) / (games * games))
    }
}

impl AddAssign for Sample {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.sum += other.sum;
        self.squares += other.squares;
        self.series += other.series;
        self.series_games_squared += other.series_games_squared;
        self.series_sums_squared += other.series_sums_squared;
        self.series_products += other.series_products;
        self.has_learner |= other.has_learner;
    }
}

#[cfg(test)]
mod tests {
    use super::Sample;

    /// Series of four equal games: 0, then 2, then 0, and so on.
    fn lopsided(series: i64, has_learner: bool) -> Sample {
        let mut sample = Sample::default();
        (0..series).for_each(|at| sample += Sample::of_series([at % 2 * 2; 4], has_learner));
        sample
    }

    #[test]
    fn only_a_learners_error_comes_from_its_series() {
        let variance = |sample: Sample| sample.standard_error().unwrap().powi(2);
        assert!((variance(lopsided(10, true)) - 1.0 / 9.0).abs() < 1e-12);
        assert!((variance(lopsided(10, false)) - 1.0 / 39.0).abs() < 1e-12);
        assert!((lopsided(10, true).design_effect() - 39.0 / 9.0).abs() < 1e-12);
        assert!((variance(lopsided(8, true)) - 1.0 / 31.0).abs() < 1e-12);
        let doubts = [(8, true), (10, true), (8, false)]
            .map(|(series, has_learner)| lopsided(series, has_learner).assumes_independence());
        assert_eq!(doubts, [true, false, false]);
    }
}
