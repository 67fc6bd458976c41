//! Elo ratings from the results of a tournament, by the Bradley–Terry model.

use std::{collections::BTreeSet, f64::consts::LN_10};

use super::sample::{Dependence, student_t_95};

const POINTS_PER_LOGIT: f64 = 400.0 / LN_10;
/// Each side of a pair is credited with this many extra wins, so a perfect score stays finite.
const PRIOR_WINS: f64 = 0.5;
const FAIR_SHARE: f64 = 0.05;

/// An entrant's strength in a tournament.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    elo: f64,
    error: f64,
}

impl Rating {
    /// The rating in Elo points. Only differences between ratings are meaningful.
    pub fn elo(self) -> f64 {
        self.elo
    }

    /// Half the width of its 95% interval.
    pub fn error(self) -> f64 {
        self.error
    }
}

/// The results of two entrants against each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub entrants: [usize; 2],
    pub wins: [f64; 2],
    pub dependence: Dependence,
}

/// The maximum-likelihood strengths. The meetings must connect all of their entrants.
pub(crate) struct Fit {
    /// The entrants who are in a meeting, sorted. The other fields are indexed like this list.
    entrants: Vec<usize>,
    strengths: Vec<f64>,
    covariance: Matrix,
    /// The degrees of freedom behind each one's error.
    degrees: Vec<f64>,
    /// The entrants whose ratings average 0.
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
        let mut strengths = vec![0.0; count];
        let mut inverted = Matrix::new();
        // Newton's method on the likelihood. Steps are capped, since a lopsided table could overshoot.
        for _ in 0..500 {
            // The results fix only differences, so the constant pins the average.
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
        // Round first, so that tied entrants keep their order.
        ranking.sort_by_key(|(_, rating)| -(rating.elo * 1000.0).round() as i64);
        ranking
    }

    /// The rating of `a` minus that of `b`. Its error does not depend on the centre.
    pub fn difference(&self, a: usize, b: usize) -> Rating {
        let [a, b] = [a, b].map(|entrant| self.entrants.partition_point(|&other| other < entrant));
        self.lead(a, &[b], self.degrees[a].min(self.degrees[b]))
    }

    /// The lead of the entrant at index `at` over the average of `others`.
    fn lead(&self, at: usize, others: &[usize], degrees: f64) -> Rating {
        let average =
            |row: &[f64]| others.iter().map(|&other| row[other]).sum::<f64>() / others.len() as f64;
        let among_others =
            others.iter().map(|&other| average(&self.covariance[other])).sum::<f64>()
                / others.len() as f64;
        let variance = self.covariance[at][at] - 2.0 * average(&self.covariance[at]) + among_others;
        let plain_error = student_t_95(degrees) * variance.abs().sqrt();
        // An entrant among `others` leads their average by only this share of its real lead.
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

/// The Fisher information, with each meeting scaled by `weight`, plus `constant` everywhere.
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

/// Satterthwaite's degrees of freedom for each entrant, over its meetings. An assumed design effect
/// adds no uncertainty. A measured one adds less, the more series it was measured on.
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

/// The entrants to centre the ratings on. Draw an edge from A to B if A wins over [`FAIR_SHARE`] of
/// their games. The centre is the largest strongly connected group (in a tie the strongest), or
/// everyone if there is none. An outsider's rating is very uncertain, and would widen every error.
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
