//! Elo ratings from the results of a tournament, by the Bradley–Terry model.

use std::{collections::BTreeSet, f64::consts::LN_10};

use super::sample::{Dependence, student_t_95};

const POINTS_PER_LOGIT: f64 = 400.0 / LN_10;
/// Two who meet are credited with this many wins over each other, which keeps a perfect score finite.
const PRIOR_WINS: f64 = 0.5;
const FAIR_SHARE: f64 = 0.05;

/// An entrant's strength in a tournament.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    elo: f64,
    error: f64,
}

impl Rating {
    /// In Elo points, of which only differences have a meaning.
    pub fn elo(self) -> f64 {
        self.elo
    }

    /// Half the width of its 95% interval.
    pub fn error(self) -> f64 {
        self.error
    }
}

/// What two entrants' games against each other tell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub entrants: [usize; 2],
    pub wins: [f64; 2],
    pub dependence: Dependence,
}

/// The strengths that best explain some meetings, which must link all who are in them.
pub(crate) struct Fit {
    /// Those who are in some meeting, in order. The other fields go by a place in this list.
    entrants: Vec<usize>,
    strengths: Vec<f64>,
    covariance: Matrix,
    /// The degrees of freedom behind each one's error.
    degrees: Vec<f64>,
    /// Those whose ratings average 0.
    centre: Vec<usize>,
}

type Matrix = Vec<Vec<f64>>;

impl Fit {
    pub(super) fn new(mut meetings: Vec<Meeting>) -> Self {
        let entrants = Vec::from_iter(
            meetings.iter().flat_map(|meeting| meeting.entrants).collect::<BTreeSet<_>>(),
        );
        for meeting in &mut meetings {
            meeting.entrants =
                meeting.entrants.map(|entrant| entrants.partition_point(|&other| other < entrant));
        }
        let count = entrants.len();
        let (mut strengths, mut inverted) = (vec![0.0; count], Matrix::new());
        // Newton's method on the likelihood. Steps are capped, since a lopsided table could overshoot.
        for _ in 0..500 {
            // The constant pins the average, which the results alone leave free.
            inverted = inverse(information(&meetings, &strengths, 1.0 / count as f64, |_| 1.0));
            let mut surplus = vec![0.0; count];
            for &Meeting { entrants: [a, b], wins, .. } in &meetings {
                let more = wins[0] + PRIOR_WINS - games(wins) * chance(strengths[a], strengths[b]);
                (surplus[a], surplus[b]) = (surplus[a] + more, surplus[b] - more);
            }
            let steps: Vec<f64> = inverted.iter().map(|row| dot(row, &surplus)).collect();
            let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
            strengths
                .iter_mut()
                .zip(steps)
                .for_each(|(strength, step)| *strength += step / f64::max(longest, 1.0));
            if longest < 1e-9 {
                break;
            }
        }
        // The sandwich estimate, which allows for games that depend on each other.
        let noise =
            information(&meetings, &strengths, 0.0, |meeting| meeting.dependence.design_effect);
        let times_transposed = |a: &Matrix, b: &Matrix| {
            a.iter().map(|row| b.iter().map(|other| dot(row, other)).collect()).collect()
        };
        let covariance = times_transposed(&times_transposed(&inverted, &noise), &inverted);
        let degrees = degrees_of_freedom(&meetings, &strengths);
        Self { centre: centre(&meetings, &strengths), entrants, strengths, covariance, degrees }
    }

    /// Each entrant with its rating, best first.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        let mut ranking: Vec<_> = self
            .entrants
            .iter()
            .enumerate()
            .map(|(at, &entrant)| (entrant, self.lead(at, &self.centre, self.degrees[at])))
            .collect();
        // Rounded, so that equals keep their order.
        ranking.sort_by_key(|(_, rating)| -(rating.elo * 1000.0).round() as i64);
        ranking
    }

    /// The rating of `a` less that of `b`, with an error that does not depend on the centre.
    pub fn difference(&self, a: usize, b: usize) -> Rating {
        let [a, b] = [a, b].map(|entrant| self.entrants.partition_point(|&other| other < entrant));
        self.lead(a, &[b], self.degrees[a].min(self.degrees[b]))
    }

    /// Over the average of `others`.
    fn lead(&self, at: usize, others: &[usize], degrees: f64) -> Rating {
        let average =
            |row: &[f64]| others.iter().map(|&other| row[other]).sum::<f64>() / others.len() as f64;
        let among_others =
            others.iter().map(|&other| average(&self.covariance[other])).sum::<f64>()
                / others.len() as f64;
        let variance = self.covariance[at][at] - 2.0 * average(&self.covariance[at]) + among_others;
        let plain_error = student_t_95(degrees) * variance.abs().sqrt();
        // An entrant who is one of the `others` leads their average by only this share of its lead over the rest.
        let share = 1.0 - f64::from(others.contains(&at)) / others.len() as f64;
        // This is Wilson's interval on the scale of log odds. The plain one is too wide for few games.
        let error = 2.0 * share * (plain_error / (2.0 * share)).asinh();
        Rating {
            elo: POINTS_PER_LOGIT * (self.strengths[at] - average(&self.strengths)),
            error: POINTS_PER_LOGIT * error,
        }
    }
}

fn games(wins: [f64; 2]) -> f64 {
    wins[0] + wins[1] + 2.0 * PRIOR_WINS
}

fn chance(strength: f64, opponents: f64) -> f64 {
    1.0 / (1.0 + f64::exp(opponents - strength))
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Fisher's information, with each meeting's share times its `weight`, and `constant` added throughout.
fn information(
    meetings: &[Meeting],
    strengths: &[f64],
    constant: f64,
    weight: impl Fn(&Meeting) -> f64,
) -> Matrix {
    let mut matrix = vec![vec![constant; strengths.len()]; strengths.len()];
    for meeting @ &Meeting { entrants: [a, b], wins, .. } in meetings {
        let chance = chance(strengths[a], strengths[b]);
        let share = weight(meeting) * games(wins) * chance * (1.0 - chance);
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            matrix[row][column] += sign * share;
        }
    }
    matrix
}

/// For each entrant, Satterthwaite's degrees of freedom over its meetings. An assumed design effect
/// brings no doubt of its own, and a measured one less for each series behind it.
fn degrees_of_freedom(meetings: &[Meeting], strengths: &[f64]) -> Vec<f64> {
    let mut sums = vec![(0.0, 0.0); strengths.len()];
    for &Meeting { entrants: [a, b], wins, dependence } in meetings {
        let chance = chance(strengths[a], strengths[b]);
        let weight = games(wins) * chance * (1.0 - chance);
        for entrant in [a, b] {
            sums[entrant].0 += weight;
            sums[entrant].1 += weight * weight / dependence.degrees_of_freedom;
        }
    }
    let degrees = |(weight, doubt): (f64, f64)| match doubt {
        0.0 => f64::INFINITY,
        _ => weight * weight / doubt,
    };
    sums.into_iter().map(degrees).collect()
}

/// The largest group in which each wins a fair share against another, who does against a third, and
/// so round; of equals, the strongest. Without any, everyone. How far an entrant outside it is from
/// the rest is hardly known, and that doubt must not spread to them.
fn centre(meetings: &[Meeting], strengths: &[f64]) -> Vec<usize> {
    let count = strengths.len();
    let mut reaches = vec![vec![false; count]; count];
    for &Meeting { entrants: [a, b], wins, .. } in meetings {
        [reaches[a][b], reaches[b][a]] = wins.map(|own| own > FAIR_SHARE * (wins[0] + wins[1]));
    }
    for via in 0..count {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(reach, onward)| *reach |= onward);
        }
    }
    let group = |a: usize| Vec::from_iter((0..count).filter(|&b| reaches[a][b] && reaches[b][a]));
    let groups = (0..count).map(|at| (group(at), strengths[at]));
    let best = groups
        .max_by(|(a, first), (b, second)| a.len().cmp(&b.len()).then(first.total_cmp(second)));
    best.map(|(group, _)| group)
        .filter(|group| !group.is_empty())
        .unwrap_or_else(|| (0..count).collect())
}

/// Gauss–Jordan in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for at in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[at][at], 1.0);
        matrix[at].iter_mut().for_each(|entry| *entry /= pivot);
        let pivot_row = matrix[at].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(other, _)| other != at) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
    }
    matrix
}

#[cfg(test)]
mod tests;
