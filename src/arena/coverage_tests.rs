//! Checks that error bars and verdicts have their stated confidence, for every kind of player. Each
//! test simulates thousands of runs with the default games and series.

use rand::RngExt;

use super::{
    Sprt, Standings, Tournament, Verdict,
    sample::{Sample, Series, Z_95},
    schedule::{Format, Schedule},
    series,
    series_result::{Score, SeriesResult},
};
use crate::{
    model::Rules,
    strategy::{Generator, generator},
};

const RUNS: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Built-in players that keep nothing from game to game.
    Memoryless,
    /// Bots that keep nothing either, which the referee cannot know.
    Independent,
    /// It gains through each series, by an amount that differs between series.
    Learning,
    /// It keeps one fleet for a series, which shifts its chance of winning by up to this much.
    Stubborn(f64),
    /// Both ignore their seeds, so every series is the same.
    FixedSeed,
}

const KINDS: [Kind; 6] = [
    Kind::Memoryless,
    Kind::Independent,
    Kind::Learning,
    Kind::Stubborn(0.2),
    Kind::Stubborn(0.35),
    Kind::FixedSeed,
];

impl Kind {
    /// How much better than its average a player does in each game of a series, and the series' checksum.
    fn series(self, length: u64, random: &mut Generator) -> (Vec<f64>, Option<i64>) {
        let luck: f64 = random.random_range(-1.0..1.0);
        let edge = |game: u64| match self {
            Self::Learning => 0.1 * luck + 0.3 * ((game as f64 + 0.5) / length as f64 - 0.5),
            Self::Stubborn(most) => most * luck,
            _ => 0.0,
        };
        ((0..length).map(edge).collect(), (self != Self::Memoryless).then(|| random.random()))
    }

    /// Resets the generator to `first` for a player that ignores its seed.
    fn rewind(self, random: &mut Generator, first: &Generator) {
        if self == Self::FixedSeed {
            *random = first.clone();
        }
    }

    fn result(self, chance: f64, length: u64, random: &mut Generator) -> SeriesResult {
        let (edges, checksum) = self.series(length, random);
        let wins =
            edges.iter().filter(|&edge| random.random::<f64>() < chance + edge).count() as u64;
        let scores = [wins, length - wins].map(|wins| Score { wins, ..Score::default() });
        SeriesResult {
            scores,
            has_learner: checksum.is_some(),
            checksum,
            ..SeriesResult::default()
        }
    }
}

fn default_format(games: u64) -> Format {
    Tournament::new(Rules::classic()).unwrap().with_games(games).format(None)
}

fn chance_of(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

fn play(kind: Kind, elos: &[f64], format: Format, random: &mut Generator) -> Standings {
    let schedule = Schedule::new(elos.len(), format);
    let mut standings = Standings::new(elos.len(), schedule.pairs().iter().copied());
    for &[a, b] in schedule.pairs() {
        let first = random.clone();
        for _ in 0..format.games / format.series {
            kind.rewind(random, &first);
            standings
                .add([a, b], &kind.result(chance_of(elos[a] - elos[b]), format.series, random));
        }
    }
    standings
}

#[track_caller]
fn assert_cover(what: &str, mut is_covered: impl FnMut(Kind, &mut Generator) -> bool) {
    let shares = KINDS.map(|kind| {
        let mut random = generator(&[1]);
        let covered = (0..RUNS).filter(|_| is_covered(kind, &mut random)).count();
        (kind, 100.0 * covered as f64 / RUNS as f64)
    });
    println!("{what}: {shares:?}");
    assert!(shares.iter().all(|(_, share)| (93.0..=97.0).contains(share)), "{what}: {shares:?}");
}

#[test]
fn the_interval_of_a_lead_covers_it() {
    for games in [100, 1000] {
        let format = default_format(games);
        assert_cover(&format!("{games} games"), |kind, random| {
            let lead = random.random_range(0.0..100.0);
            let found = play(kind, &[lead, 0.0], format, random).fit().difference(0, 1);
            (found.elo() - lead).abs() <= found.error()
        });
    }
}

#[test]
fn the_interval_of_a_rating_in_a_field_covers_it() {
    let format = default_format(100);
    assert_cover("five entrants", |kind, random| {
        let elos = [40.0, 20.0, 0.0, -20.0, -40.0];
        let ranking = play(kind, &elos, format, random).ranking();
        let (_, rating) = ranking.into_iter().find(|&(entrant, _)| entrant == 1).unwrap();
        (rating.elo() - elos[1]).abs() <= rating.error()
    });
}

#[test]
fn the_interval_of_a_mean_covers_it() {
    let length = series::default_length(1000);
    assert_cover("sim", |kind, random| {
        let mut sample = Sample::default();
        let first = random.clone();
        for _ in 0..1000 / length {
            kind.rewind(random, &first);
            let (edges, checksum) = kind.series(length, random);
            let shots =
                |edge: &f64| (45.0 - 30.0 * edge + random.random_range(-15.0..15.0)).round();
            sample.add(Series::of(edges.iter().map(shots).map(|shots| shots as i64), checksum));
        }
        (sample.mean().unwrap() - 45.0).abs() <= Z_95 * sample.standard_error().unwrap()
    });
}

#[test]
fn a_sequential_test_seldom_calls_one_of_two_equals_better() {
    const TESTS: usize = 1000;
    let sprt = Sprt(0.0, 60.0);
    let length = default_format(100_000).series;
    for kind in KINDS {
        let mut random = generator(&[2]);
        let mut verdict = || {
            let mut standings = Standings::new(2, [[0, 1]].into_iter());
            let first = random.clone();
            loop {
                kind.rewind(&mut random, &first);
                standings.add([0, 1], &kind.result(0.5, length, &mut random));
                let verdict = Sprt::verdict(sprt.llr(standings.independent_wins()));
                if verdict.is_some() || standings.is_exhausted() {
                    return verdict;
                }
            }
        };
        let errors = (0..TESTS).filter(|_| verdict() == Some(Verdict::Better)).count();
        println!("{kind:?}: {errors}");
        // 5%, and two standard errors.
        assert!(errors <= 64, "{errors} of {TESTS} for {kind:?}");
    }
}
