//! What the unit tests of several modules share.

use proptest::test_runner::{Config, RngSeed};

use crate::{
    game::Game,
    model::{Battle, Rules},
    player::PlayerSpec,
};

/// Property tests try the same cases on every run.
pub fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// `random:1` against `random:2`, played to the end.
pub fn random_match(rules: Rules, names: [&str; 2]) -> Battle {
    let player = |spec: &str, name| spec.parse::<PlayerSpec>().unwrap().create(name).unwrap();
    let mut game = Game::new(rules, player("1", names[0]), player("2", names[1]));
    while game.play_next().unwrap() {}
    game.battle().clone()
}
