//! What a simulation found out about one entrant.

use super::{Histogram, series::Sample};
use crate::model::Forfeit;

/// One entrant's results in a [`Sim`](super::Sim).
#[derive(Clone, Debug, Default)]
pub struct Clearings {
    /// The shots that each cleared board took.
    pub(crate) shots: Histogram,
    /// The same, series by series.
    pub(crate) sample: Sample,
    /// Its shots less the first entrant's, in the games that both finished.
    pub(crate) difference: Sample,
    pub(super) forfeits: u64,
    /// The lowest-numbered game that was forfeited, and why.
    pub(super) first_forfeit: Option<(u64, Forfeit)>,
    pub(crate) seconds: f64,
}

impl Clearings {
    /// The games played, forfeits included.
    pub fn games(&self) -> u64 {
        self.shots.count() + self.forfeits
    }

    /// The games that were forfeited, which the other figures leave out.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// Why the first of them was.
    pub fn first_forfeit(&self) -> Option<&Forfeit> {
        self.first_forfeit.as_ref().map(|(_, forfeit)| forfeit)
    }

    /// The mean shots to clear a board, if any was cleared.
    pub fn mean(&self) -> Option<f64> {
        self.shots.mean()
    }

    /// The standard error of that mean, which takes two cleared boards. Where a player
    /// [learns](crate::Player::learns) and there are ten series or more, it comes from the series.
    pub fn standard_error(&self) -> Option<f64> {
        match self.sample.goes_by_series() {
            true => self.sample.standard_error(),
            false => self.shots.standard_error(),
        }
    }

    /// How many more shots it needed than the first entrant, on average over the games that both
    /// finished. `None` for the first entrant itself.
    pub fn difference(&self) -> Option<f64> {
        self.difference.mean()
    }

    /// The standard error of that difference, paired game by game.
    pub fn difference_error(&self) -> Option<f64> {
        self.difference.standard_error()
    }

    /// Each number of shots that some board took, in order, with how many took it.
    pub fn histogram(&self) -> impl Iterator<Item = (usize, u64)> {
        self.shots.bars()
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.shots.bars().for_each(|(shots, times)| self.shots.add(shots, times));
        self.sample += other.sample;
        self.difference += other.difference;
        self.forfeits += other.forfeits;
        self.seconds += other.seconds;
        let forfeits = self.first_forfeit.take().into_iter().chain(other.first_forfeit);
        self.first_forfeit = forfeits.min_by_key(|(game, _)| *game);
    }
}
