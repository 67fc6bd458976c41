//! Elo ratings from the results of a round robin, by the Bradley–Terry model.

use std::f64::consts::LN_10;

const POINTS_PER_LOGIT: f64 = 400.0 / LN_10;
const Z_95: f64 = 1.96;
/// Each two entrants are credited with this many wins over each other, which keeps a perfect score finite.
const PRIOR_WINS: f64 = 0.5;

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

/// `wins[a][b]` is how often `a` beat `b`. The variance of that count is `design_effect(a, b)` times
/// what independent games would give.
pub(super) fn rate(wins: &[Vec<u64>], design_effect: impl Fn(usize, usize) -> f64) -> Vec<Rating> {
    let count = wins.len();
    let mut strengths = vec![0.0; count];
    let mut covariance = Vec::new();
    let games = |a: usize, b: usize| (wins[a][b] + wins[b][a]) as f64 + 2.0 * PRIOR_WINS;
    let chance = |a: f64, b: f64| 1.0 / (1.0 + f64::exp(b - a));
    let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b);
    // Newton's method on the likelihood. Steps are capped, since a lopsided table could overshoot.
    for _ in 0..500 {
        // The constant pins the average, which the results alone leave free.
        let mut information = vec![vec![1.0 / count as f64; count]; count];
        let mut surplus = vec![0.0; count];
        for (a, b) in pairs.clone() {
            let (games, chance) = (games(a, b), chance(strengths[a], strengths[b]));
            surplus[a] += wins[a][b] as f64 + PRIOR_WINS - games * chance;
            information[a][a] += games * chance * (1.0 - chance);
            information[a][b] -= games * chance * (1.0 - chance);
        }
        covariance = inverse(information);
        let steps: Vec<f64> = covariance
            .iter()
            .map(|row| row.iter().zip(&surplus).map(|(c, s)| c * s).sum())
            .collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths
            .iter_mut()
            .zip(steps)
            .for_each(|(strength, step)| *strength += step / f64::max(longest, 1.0));
        if longest < 1e-9 {
            break;
        }
    }
    // The sandwich estimate: the noise in each pair's score, as far as it moves this rating.
    let variance = |at: usize| {
        let from_pair = |(a, b): (usize, usize)| {
            let chance = chance(strengths[a], strengths[b]);
            let noise = design_effect(a, b) * games(a, b) * chance * (1.0 - chance);
            noise * (covariance[at][a] - covariance[at][b]).powi(2)
        };
        pairs.clone().filter(|(a, b)| a < b).map(from_pair).sum::<f64>().abs()
    };
    let rating = |at: usize| Rating {
        elo: POINTS_PER_LOGIT * strengths[at],
        error: POINTS_PER_LOGIT * Z_95 * variance(at).sqrt(),
    };
    (0..count).map(rating).collect()
}

/// Gauss–Jordan in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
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
mod tests {
    use super::rate;

    fn rounded(wins: &[&[u64]]) -> Vec<(i64, i64)> {
        let ratings = rate(&wins.iter().map(|row| row.to_vec()).collect::<Vec<_>>(), |_, _| 1.0);
        ratings
            .iter()
            .map(|rating| (rating.elo.round() as i64, rating.error.round() as i64))
            .collect()
    }

    #[test]
    fn two_entrants_follow_the_closed_form() {
        // 200·log₁₀(130.5 / 70.5), and 1.96 · (200 / ln 10) · √(1 / 130.5 + 1 / 70.5).
        assert_eq!(rounded(&[&[0, 130], &[70, 0]]), [(53, 25), (-53, 25)]);
        assert_eq!(rounded(&[&[0, 100], &[0, 0]]), [(461, 241), (-461, 241)]);
    }

    #[test]
    fn games_that_depend_on_each_other_widen_the_interval() {
        let error = |effect| rate(&[vec![0, 130], vec![70, 0]], |_, _| effect)[0].error;
        assert!((error(4.0) - 2.0 * error(1.0)).abs() < 1e-9);
    }

    #[test]
    fn strengths_in_the_ratio_4_2_1_are_recovered() {
        let wins: [&[u64]; 3] =
            [&[0, 200_000, 240_000], &[100_000, 0, 200_000], &[60_000, 100_000, 0]];
        assert_eq!(rounded(&wins), [(120, 1), (0, 1), (-120, 1)]);
    }

    #[test]
    fn perfect_scores_and_no_games_stay_finite() {
        let most = 1_000_000_000;
        for wins in [vec![vec![0, most, most], vec![0, 0, most], vec![0; 3]], vec![vec![0; 3]; 3]] {
            let ratings = rate(&wins, |_, _| 1.0);
            assert!(
                ratings.iter().all(|rating| rating.elo.is_finite() && rating.error.is_finite())
            );
            assert!(ratings.is_sorted_by(|a, b| a.elo >= b.elo));
        }
    }
}
