//! What holds of every match, under any rules.

use std::collections::HashSet;

use battleship::*;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn any_rules() -> impl Strategy<Value = Rules> {
    let hook = CraftKind::from_shape("Hook", "X./X./XX").unwrap();
    let own = Rules::course().with_fleet(&[CraftKind::Ship8, hook, hook, CraftKind::Boat]).unwrap();
    let sets = select(vec![Rules::course(), Rules::classic(), Rules::russian(), own]);
    let turns = select(vec![Turns::Alternate, Turns::Streak, Turns::Salvo, Turns::Burst]);
    let answers = select(vec![Answers::Hit, Answers::Sunk, Answers::Named]);
    let dims = select(vec![Dims::Two, Dims::Two, Dims::Three]);
    let parts = (sets, 9..=12_u8, 9..=12_u8, dims, any::<bool>(), turns, answers);
    parts.prop_map(|(set, width, height, dims, touching, turns, answers)| {
        let board = set.with_rectangle(width, height).unwrap().with_dims(dims);
        board.with_touching(touching).with_turns(turns).with_answers(answers)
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
                    Some(_) if rules.answers() == Answers::Hit => ShotResult::Hit,
                    Some(craft) if craft.cells().all(|c| fired.contains(&c)) => ShotResult::Sunk(craft.kind()),
                    Some(craft) if rules.answers() == Answers::Named => ShotResult::NamedHit(craft.kind()),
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
    fn a_record_holds_the_whole_match(rules in any_rules(), seeds in any::<[i64; 2]>()) {
        let battle = played(rules, seeds).battle().clone();
        let read: Record = Record::from(battle.clone()).to_string().parse().unwrap();
        prop_assert!(*read.battle() == battle);
    }

    #[test]
    fn random_plays_a_salvo_as_it_plays_a_burst(rules in any_rules(), seeds in any::<[i64; 2]>()) {
        let [salvo, burst] = [Turns::Salvo, Turns::Burst].map(|turns| played(rules.with_turns(turns), seeds));
        prop_assert_eq!(salvo.battle().shots(), burst.battle().shots());
    }

    #[test]
    fn every_computer_plays_legally_and_wastes_no_shot(rules in any_rules(), seed: i64) {
        let rules = rules.with_dims(Dims::Two);
        for levels in [[Level::Hunt, Level::Density], [Level::Expert, Level::Admiral]] {
            let [one, two] = levels.map(|level| level.create("P", seed));
            let mut game = Game::new(rules, one, two);
            while game.play_next().unwrap() {}
            prop_assert!(matches!(game.battle().outcome(), Some(Outcome::Won(_))));
            let shots = game.battle().shots();
            let cells: HashSet<_> = shots.iter().map(|(side, shot)| (side.number(), shot.coord())).collect();
            prop_assert_eq!(cells.len(), shots.len());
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
