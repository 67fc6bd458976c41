//! How one player did over a match.

use super::grade::{Grade, Graded};
use crate::model::{Side, words::joined};

const MAX_COSTLIEST: usize = 3;

/// How well a fleet was hidden, measured by the mean number of shots that `density` needs to sink
/// it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hiding {
    /// The mean for the player's layout.
    pub shots: f64,
    /// The mean for random layouts of the same fleet.
    pub average: f64,
}

/// How one player did over a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Performance {
    /// A score from 0 to 100, or `None` if the player fired no shot.
    pub accuracy: Option<f64>,
    /// The number of hits minus the number that the shots' chances predicted.
    pub luck: f64,
    /// How many shots got each of [`Grade::ALL`].
    pub grades: [usize; Grade::ALL.len()],
    /// The indices of up to three shots that were graded worse than good, the worst first.
    pub costliest: Vec<usize>,
    /// `None` if the match ended before both fleets were placed.
    pub hiding: Option<Hiding>,
}

impl Performance {
    /// How many shots got each grade, such as "30 best, 2 mistakes".
    pub(crate) fn grades_in_words(&self) -> String {
        let given = Grade::ALL.iter().zip(self.grades).filter(|&(_, count)| count > 0);
        joined(given.map(|(grade, count)| grade.counted(count)), ", ")
    }

    pub(super) fn of(shots: &[Graded], side: Side, hiding: Option<Hiding>) -> Self {
        let own = || shots.iter().filter(|shot| shot.by == side);
        let count = own().count();
        let cost = own().map(|shot| shot.cost).sum::<f64>();
        let is_poor = |&at: &usize| shots[at].by == side && shots[at].grade > Grade::Good;
        let mut costliest: Vec<_> = (0..shots.len()).filter(is_poor).collect();
        // If two shots have the same cost, the worse is the one that passed up the likelier hit.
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
