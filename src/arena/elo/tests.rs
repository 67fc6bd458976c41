use rand::RngExt;

use super::*;
use crate::strategy::generator;

fn fit(results: &[([usize; 2], [u64; 2])], design_effect: f64) -> Fit {
    Fit::new(
        results
            .iter()
            .map(|&(entrants, wins)| Meeting {
                entrants,
                wins: wins.map(|wins| wins as f64),
                dependence: Dependence { design_effect, ..Dependence::NONE },
            })
            .collect(),
    )
}

fn rounded(rating: Rating) -> (i64, i64) {
    (rating.elo.round() as i64, rating.error.round() as i64)
}

fn ranked(results: &[([usize; 2], [u64; 2])]) -> Vec<(i64, i64)> {
    fit(results, 1.0).ranking().into_iter().map(|(_, rating)| rounded(rating)).collect()
}

#[test]
fn two_entrants_follow_the_closed_form() {
    // 200·log₁₀(130.5 / 70.5), and 1.96 · (200 / ln 10) · √(1 / 130.5 + 1 / 70.5).
    assert_eq!(ranked(&[([0, 1], [130, 70])]), [(53, 25), (-53, 25)]);
    // The error of a perfect score is (400 / ln 10) · asinh(0.98 · √(1 / 100.5 + 1 / 0.5)).
    assert_eq!(ranked(&[([0, 1], [100, 0])]), [(461, 197), (-461, 197)]);
    assert_eq!(rounded(fit(&[([2, 5], [130, 70])], 1.0).difference(5, 2)), (-107, 50));
    assert_eq!(rounded(fit(&[([0, 1], [130, 70])], 4.0).difference(0, 1)), (107, 99));
}

#[test]
fn strengths_in_the_ratio_4_2_1_are_recovered() {
    let results =
        [([0, 1], [200_000, 100_000]), ([0, 2], [240_000, 60_000]), ([1, 2], [200_000, 100_000])];
    assert_eq!(ranked(&results), [(120, 1), (0, 1), (-120, 1)]);
}

#[test]
fn a_winless_entrant_blurs_nobody_else() {
    let results = [([0, 1], [0, 1000]), ([0, 2], [0, 1000]), ([1, 2], [314, 686])];
    assert_eq!(ranked(&results)[..2], [(68, 12), (-68, 12)]);
}

#[test]
fn perfect_scores_and_no_games_stay_finite() {
    for wins in [1_000_000_000, 0] {
        let ranking = fit(&[[0, 1], [0, 2], [1, 2]].map(|pair| (pair, [wins, 0])), 1.0).ranking();
        assert!(
            ranking.iter().all(|(_, rating)| rating.elo.is_finite() && rating.error.is_finite())
        );
        assert!(ranking.is_sorted_by_key(|&(entrant, _)| entrant));
    }
}

#[test]
fn intervals_cover_the_true_value_in_19_runs_of_20() {
    const RUNS: usize = 2000;
    let (truth, mut generator) = ([120.0, 0.0, -120.0, -1300.0], generator(&[1]));
    let mut covered = [0; 4];
    for _ in 0..RUNS {
        let mut play = |[a, b]: [usize; 2]| {
            let chance = chance(truth[a] / POINTS_PER_LOGIT, truth[b] / POINTS_PER_LOGIT);
            let wins = (0..100).filter(|_| generator.random_bool(chance)).count() as u64;
            ([a, b], [wins, 100 - wins])
        };
        let fit = fit(&[[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(&mut play), 1.0);
        let ratings = fit
            .ranking()
            .into_iter()
            .filter(|&(entrant, _)| entrant < 3)
            .map(|(entrant, rating)| (entrant, rating, truth[entrant]));
        for (at, rating, due) in ratings.chain([(3, fit.difference(0, 1), 120.0)]) {
            covered[at] += usize::from((rating.elo - due).abs() <= rating.error);
        }
    }
    assert!(
        covered.iter().all(|count| (RUNS * 93 / 100..=RUNS * 97 / 100).contains(count)),
        "{covered:?}"
    );
}
