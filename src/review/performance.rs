//! How one player did over a match.

use super::grade::{Grade, Graded};
use crate::model::Side;

const MAX_COSTLIEST: usize = 3;

/// The mean shots that `density` needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hiding {
    /// For this fleet.
    pub shots: f64,
    /// For the same crafts placed at random.
    pub average: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Performance {
    /// From 0 to 100. `None` without a shot.
    pub accuracy: Option<f64>,
    /// The hits, less the sum of the shots' chances.
    pub luck: f64,
    /// How many shots got each of [`Grade::ALL`].
    pub grades: [usize; Grade::ALL.len()],
    /// The numbers, from 0, of up to three shots that were worse than good. The worst is first.
    pub costliest: Vec<usize>,
    /// `None` if the match ended before both fleets were placed.
    pub hiding: Option<Hiding>,
}

impl Performance {
    pub(super) fn of(shots: &[Graded], side: Side, hiding: Option<Hiding>) -> Self {
        let own = || shots.iter().filter(|shot| shot.by == side);
        let (count, cost) = (own().count(), own().map(|shot| shot.cost).sum::<f64>());
        let is_poor = |&at: &usize| shots[at].by == side && shots[at].grade > Grade::Good;
        let mut costliest: Vec<_> = (0..shots.len()).filter(is_poor).collect();
        // Of two shots that were equally poor, the worse passed up the likelier hit.
        let harm = |at: usize| (shots[at].cost, shots[at].best_chance);
        costliest.sort_by(|&a, &b| harm(b).partial_cmp(&harm(a)).expect("they are numbers"));
        costliest.truncate(MAX_COSTLIEST);
        let surprise = |shot: &Graded| f64::from(shot.shot.result().is_damage()) - shot.chance;
        Self {
            accuracy: (count > 0).then(|| 100.0 * (1.0 - cost / count as f64)),
            luck: own().map(surprise).fold(0.0, |luck, more| luck + more),
            grades: Grade::ALL.map(|grade| own().filter(|shot| shot.grade == grade).count()),
            costliest,
            hiding,
        }
    }
}
