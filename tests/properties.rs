//! What holds of every match, under any rules.

use std::collections::HashSet;

use battleship::*;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn any_rules() -> impl Strategy<Value = Rules> {
    let sets = select(vec![Rules::course(), Rules::classic(), Rules::russian()]);
    let turns = select(vec![Turns::Alternate, Turns::Streak, Turns::Salvo]);
    let dims = select(vec![Dims::Two, Dims::Two, Dims::Three]);
    (sets, 9..=12_u8, dims, any::<bool>(), turns).prop_map(|(set, size, dims, touching, turns)| {
        set.with_size(size).unwrap().with_dims(dims).with_touching(touching).with_turns(turns)
    })
}

fn played(rules: Rules, seeds: [i64; 2]) -> Game {
    let [one, two] =
        seeds.map(|seed| seed.to_string().parse::<PlayerSpec>().unwrap().create("P").unwrap());
    let mut game = Game::new(rules, one, two);
    while game.play_next().unwrap() {}
    game
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn results_agree_with_the_hidden_fleet(rules in any_rules(), seeds in any::<[i64; 2]>()) {
        let game = played(rules, seeds);
        let battle = game.battle();
        for side in Side::BOTH {
            let crafts = battle.layout(side.opponent()).crafts();
            let mut fired = HashSet::new();
            for shot in battle.view(side).shots() {
                let is_new = fired.insert(shot.coord());
                let expected = match crafts.iter().find(|craft| craft.cells().any(|c| c == shot.coord())) {
                    None => ShotResult::Water,
                    Some(_) if !is_new => ShotResult::Repeat,
                    Some(craft) if craft.cells().all(|c| fired.contains(&c)) => ShotResult::Sunk(craft.kind()),
                    Some(_) => ShotResult::Hit,
                };
                prop_assert_eq!(shot.result(), expected);
            }
            let mut cells = crafts.iter().flat_map(|craft| craft.cells());
            prop_assert!(cells.clone().all(|cell| battle.view(side).mark(cell) != Some(Mark::Water)));
            let has_won = battle.outcome() == Some(&Outcome::Won(side));
            prop_assert_eq!(has_won, cells.all(|cell| fired.contains(&cell)));
        }
    }

    #[test]
    fn playing_on_after_the_end_changes_nothing(rules in any_rules(), seeds in any::<[i64; 2]>()) {
        let mut game = played(rules, seeds);
        let ended = game.battle().clone();
        prop_assert_eq!(game.last_shooter(), ended.outcome().map(Outcome::winner));
        prop_assert!(!game.play_next().unwrap());
        prop_assert!(*game.battle() == ended);
    }
}
