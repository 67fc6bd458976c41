//! What a simulation found out about one entrant.

use super::{Histogram, sample::Sample};
use crate::model::Forfeit;

/// One entrant's results in a [`Sim`](super::Sim).
#[derive(Clone, Debug, Default)]
pub struct SimResults {
    /// The shots that each cleared board took.
    pub(crate) shots: Histogram,
    /// The same, series by series.
    pub(super) sample: Sample,
    /// Its shots minus the first entrant's, in the games that both finished.
    pub(super) difference: Sample,
    pub(super) forfeits: u64,
    pub(super) first_forfeit: Option<(u64, Forfeit)>,
    pub(crate) seconds: f64,
}

impl SimResults {
    /// The games played, forfeits included.
    pub fn games(&self) -> u64 {
        self.shots.count() + self.forfeits
    }

    /// The games that were forfeited, which the other figures leave out.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The first forfeit, if there was one.
    pub fn first_forfeit(&self) -> Option<&Forfeit> {
        self.first_forfeit.as_ref().map(|(_, forfeit)| forfeit)
    }

    /// The mean shots to clear a board, if any was cleared.
    pub fn mean(&self) -> Option<f64> {
        self.shots.mean()
    }

    /// The standard error of that mean. It needs two boards that took different numbers of shots.
    ///
    /// If a player [learns](crate::Player::learns), the error comes from the spread of the series.
    /// It is then widened by Student's t, so that 1.96 standard errors still make a 95% interval.
    pub fn standard_error(&self) -> Option<f64> {
        self.sample.standard_error().filter(|&error| error > 0.0)
    }

    /// How many more shots it needed than the first entrant, on average over the games that both
    /// finished. `None` for the first entrant itself.
    pub fn difference(&self) -> Option<f64> {
        self.difference.mean()
    }

    /// The standard error of that difference, paired game by game.
    pub fn difference_error(&self) -> Option<f64> {
        // If neither the difference nor its own shots ever vary, one game was just repeated.
        let has_varied = |&error: &f64| error > 0.0 || self.standard_error().is_some();
        self.difference.standard_error().filter(has_varied)
    }

    /// Each number of shots that some board took, in order, with how many took it.
    pub fn histogram(&self) -> impl Iterator<Item = (usize, u64)> {
        self.shots.bars()
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.shots.bars().for_each(|(shots, times)| self.shots.add(shots, times));
        self.sample.merge(other.sample);
        self.difference.merge(other.difference);
        self.forfeits += other.forfeits;
        self.seconds += other.seconds;
        let forfeits = self.first_forfeit.take().into_iter().chain(other.first_forfeit);
        self.first_forfeit = forfeits.min_by_key(|(game, _)| *game);
    }
}
