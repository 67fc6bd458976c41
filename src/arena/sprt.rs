//! Wald's sequential probability ratio test (SPRT) of whether one entrant is stronger.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

const ERROR_RATE: f64 = 0.05;

/// A sequential test of whether the first of two entrants is the better one.
///
/// ```
/// // Is it 20 Elo better, or no better at all?
/// let sprt: battleship::arena::Sprt = "0,20".parse()?;
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt(pub(super) f64, pub(super) f64);

/// What a sequential test has found. It is wrong at most 5% of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The first entrant leads by the higher of the test's two bounds.
    Better,
    /// It leads by only the lower.
    NotBetter,
}

impl Sprt {
    /// The log-likelihood ratio of these wins and losses, for "better" against "not better".
    pub(super) fn llr(self, [wins, losses]: [f64; 2]) -> f64 {
        let [low, high] = [self.0, self.1].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        wins * (high / low).ln() + losses * ((1.0 - high) / (1.0 - low)).ln()
    }

    /// How far from 0 the log-likelihood ratio must be for a verdict.
    pub(super) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub(super) fn verdict(llr: f64) -> Option<Verdict> {
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 {
            Verdict::Better
        } else {
            Verdict::NotBetter
        })
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 2000.0);
        let both = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        both.filter(|(low, high)| low < high)
            .map(|(low, high)| Self(low, high))
            .ok_or("write two Elo differences within ±2000, the lower first, like 0,20")
    }
}

#[test]
fn each_verdict_is_wrong_in_at_most_one_run_of_twenty() {
    use rand::RngExt;

    let sprt = Sprt(0.0, 30.0);
    let mut generator = crate::strategy::generator(&[1]);
    for (chance, wrong) in [(0.5, Verdict::Better), (0.543_066, Verdict::NotBetter)] {
        for series in [2, 100] {
            let mut run = || {
                let mut wins = [0.0; 2];
                loop {
                    (0..series)
                        .for_each(|_| wins[usize::from(!generator.random_bool(chance))] += 1.0);
                    if let Some(verdict) = Sprt::verdict(sprt.llr(wins)) {
                        return verdict;
                    }
                }
            };
            let errors = (0..4000).filter(|_| run() == wrong).count();
            // 200, and two standard errors. Judging only after each series makes it a little safer.
            assert!((80..=228).contains(&errors), "{errors} of 4000, in series of {series}");
        }
    }
}
