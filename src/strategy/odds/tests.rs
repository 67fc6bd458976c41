use std::collections::HashSet;

use proptest::{prelude::*, sample::select};

use super::*;
use crate::{
    model::{Answers, Board, CraftKind::*, Dims, Layout, Rules, Turns},
    strategy::tests::hidden,
    testing::{every_layout, fleet, random_match, seeded_cases},
};

fn empty(rules: Rules) -> Odds {
    Odds::of(&View::new(rules, rules.fleet().to_vec())).unwrap()
}

#[test]
fn known_counts_are_reproduced() {
    let classic = empty(Rules::classic());
    assert_eq!(classic.layouts(), Some(30_093_975_536));
    let covering = |index: usize| (classic.chances[index] * 30_093_975_536.0).round() as u64;
    assert_eq!([0, 9, 99].map(covering), [2_407_483_864; 3]);
    assert_eq!([44, 45, 55].map(covering), [6_428_054_040; 3]);
    assert_eq!(empty(Rules::classic().with_touching(false)).layouts(), Some(3_851_502_784));
    assert_eq!(empty(Rules::classic().with_size(5).unwrap()).layouts(), Some(80_848));
    assert_eq!(empty(Rules::classic().with_size(7).unwrap()).layouts(), Some(124_757_096));
    assert_eq!(
        empty(Rules::classic().with_rectangle(12, 10).unwrap()).layouts(),
        Some(101_832_786_704)
    );
    assert_eq!(empty(Rules::course()).layouts(), Some(80_194_520));
}

fn position(rules: Rules, seed: i64, shots: &[usize]) -> Option<View> {
    let mut board = hidden(rules, seed).ok()?;
    shots.iter().for_each(|&index| _ = board.fire(rules.grid().coord(index)));
    Some(board.view().clone())
}

proptest! {
    #![proptest_config(seeded_cases(100))]

    #[test]
    fn exact_odds_agree_with_brute_force(
        crafts in select(vec![
            "3,2,2", "3,Submarine,1", "5,4,3,2", "Fighter,2,1", "5,5,3,Submarine", "Bomber", "Transport,5",
            "Hook=X./X./XX,Hook,2", "6,Bar=XXX,Dot=X", "Stairs=X../.X./..X,Block=XX/XX,3", "Z=XX./.XX,Z,Z,4",
        ]),
        (width, height) in select(vec![(5, 5), (5, 5), (6, 5), (5, 6)]),
        touching in prop::bool::weighted(0.7),
        answers in select(&Answers::ALL[..]),
        seed: i64,
        shots in prop_oneof![1 => Just(Vec::new()), 6 => prop::collection::vec(0..25_usize, 0..40)],
    ) {
        let board = Rules::course().with_rectangle(width, height).unwrap().with_touching(touching);
        let rules = board.with_answers(answers).with_fleet(&fleet(crafts)).unwrap();
        let all = every_layout(rules);
        match position(rules, seed, &shots) {
            Some(view) => assert_counts(&view, &all),
            None => assert!(all.is_empty(), "the placer refused a fleet that fits"),
        }
    }
}

#[test]
fn the_odds_after_every_turn_of_a_match_agree_with_brute_force() {
    let small = Rules::classic()
        .with_rectangle(6, 5)
        .unwrap()
        .with_fleet(&fleet("Hook=X./XX,3,2"))
        .unwrap();
    for answers in Answers::ALL {
        let all = every_layout(small.with_answers(answers));
        for turns in Turns::ALL {
            let battle =
                random_match(small.with_answers(answers).with_turns(turns), ["Ana", "Ben"]);
            let mut fired = 0;
            for turn in battle.shots().chunk_by(|a, b| a.0 == b.0).take(8) {
                fired += turn.len();
                assert_counts(battle.rewound_to(fired).view(turn[0].0), &all);
            }
        }
    }
}

#[test]
fn crafts_too_tall_for_a_mask_are_counted_exactly() {
    let crafts = fleet("Mast=X./X./X./X./X./X./X./X./XX,8");
    for touching in [true, false] {
        let board = Rules::course().with_rectangle(16, 9).unwrap().with_touching(touching);
        let rules = board.with_fleet(&crafts).unwrap();
        let all = every_layout(rules);
        assert_counts(&position(rules, 1, &[]).unwrap(), &all);
        assert_counts(&position(rules, 1, &(0..144).step_by(7).collect::<Vec<_>>()).unwrap(), &all);
    }
}

/// Asserts that the odds of `view` agree with the layouts in `all` that fit its shots.
fn assert_counts(view: &View, all: &[Layout]) {
    let fits = |layout: &&Layout| {
        let mut board = Board::new((*layout).clone());
        view.shots().iter().all(|&shot| board.fire(shot.coord()) == Some(shot))
    };
    let layouts: Vec<_> = all.iter().filter(fits).collect();
    let clues = Clues::of(view);
    let swept = clues.sweep(FULL_WORK, |_| 1.0).map(|sweep| CraftOdds::of_sweep(&sweep));
    assert!(swept.is_some() || view.marks().len() > 30);
    for odds in
        swept.map(|own| Odds::of_crafts(&clues, &own)).into_iter().chain([Odds::of(view).unwrap()])
    {
        assert_eq!(odds.layouts(), Some(layouts.len() as u128));
        for (index, chance) in odds.chances.iter().enumerate() {
            let covering = layouts.iter().filter(|layout| layout.owner(index).is_some()).count();
            assert!((chance - covering as f64 / layouts.len() as f64).abs() < 1e-12);
        }
    }
}

#[test]
fn five_ships_counted_by_lines_agree_with_brute_force() {
    let fleet = [Carrier, Battleship, Battleship, Destroyer, Boat];
    let rules = Rules::classic().with_size(5).unwrap().with_fleet(&fleet).unwrap();
    for answers in [Answers::Hit, Answers::Named] {
        let fleet = [Ship6, Carrier, Carrier, Battleship, Cruiser];
        let rules =
            rules.with_rectangle(5, 6).unwrap().with_answers(answers).with_fleet(&fleet).unwrap();
        assert_counts(&position(rules, 1, &[3, 12]).unwrap(), &every_layout(rules));
    }
    let all = every_layout(rules);
    let mut hits_seen = HashSet::new();
    for seed in 0..15 {
        let shots: Vec<_> = (0..seed % 5).map(|at| (3 * seed + at * (1 + seed % 2)) % 25).collect();
        let view = position(rules, seed as i64, &shots).unwrap();
        hits_seen.extend((view.afloat().len() == 5).then(|| view.hits()));
        assert_counts(&view, &all);
    }
    assert!((0..=lines::MAX_HITS).all(|hits| hits_seen.contains(&hits)));
}

#[test]
fn estimated_odds_are_close_to_sampled_ones_where_there_is_room() {
    let rules = Rules::course().with_dims(Dims::Three);
    let view = position(rules, 3, &(0..150).map(|at| at * 37 % 1000).collect::<Vec<_>>()).unwrap();
    let odds = Odds::of(&view).unwrap();
    let estimate = Odds::estimate(&view, &Evidence::of(&view));
    assert!(view.hits() > 0);
    let total = |odds: &Odds| odds.chances.iter().sum::<f64>();
    assert!((total(&estimate) - total(&odds)).abs() < 1e-3);
    let errors = odds.chances.iter().zip(&estimate.chances).map(|(a, b)| (a - b).abs());
    let worst = errors.fold(0.0, f64::max);
    assert!(worst < 0.1, "{worst}");
}

#[test]
fn sampled_odds_are_within_their_error_of_exact_ones() {
    let twins = Rules::course().with_fleet(&[Fighter, Cruiser, Cruiser, Boat]).unwrap();
    let cube = Rules::course().with_dims(Dims::Three).with_size(12).unwrap();
    let named = ["gamepigeon-8", "russian"].map(|name| name.parse().unwrap());
    let (mut tried, mut missed) = (0, 0);
    for rules in [Rules::classic(), twins, named[0], named[1], cube.with_fleet(&[Carrier]).unwrap()]
    {
        for seed in 0..8 {
            let shots: Vec<_> = (0..24).map(|at| at * 37 % 64).collect();
            let clues = Clues::of(&position(rules, seed, &shots).unwrap());
            let exact = CraftOdds::of(&clues, FULL_WORK).unwrap();
            let sampled = CraftOdds::sampled(&clues, 800_000).unwrap();
            assert!(exact.error == 0.0 && sampled.error < 0.2, "{}", sampled.error);
            let pairs = exact.by_cell(&clues).into_iter().zip(sampled.by_cell(&clues));
            missed += usize::from(pairs.map(|(a, b)| (a - b).abs()).any(|gap| gap > sampled.error));
            tried += 1;
        }
    }
    assert!(20 * missed <= tried, "{missed} of {tried}");
}

#[test]
fn the_phone_games_are_counted_from_their_first_shot() {
    for (name, layouts) in [("gamepigeon-8", 382_820_608), ("gamepigeon-9", 213_723_152)] {
        let rules: Rules = name.parse().unwrap();
        assert_eq!(empty(rules).layouts(), Some(layouts));
        let opening = crate::strategy::crowded::Opening::of(&rules).unwrap();
        assert!(opening.sweep.is_some(), "the players must be able to count {name} too");
    }
    let russian = Clues::new(Rules::russian(), Rules::russian().fleet());
    assert_eq!(russian.sweep(usize::MAX, |_| 1.0).unwrap().total(), 1_855_545_978_831_780.0);
}

#[test]
fn a_sweep_numbers_every_layout_once_and_heeds_weights() {
    let rules = Rules::course()
        .with_rectangle(6, 5)
        .unwrap()
        .with_fleet(&fleet("3,Hook=X./XX,2,2"))
        .unwrap();
    let all = every_layout(rules);
    let clues = Clues::new(rules, rules.fleet());
    let sweep = clues.sweep(usize::MAX, |_| 1.0).unwrap();
    let marks = |rank: usize| {
        let mut layout = Layout::new(rules);
        let crafts = sweep.layout(rank as f64);
        crafts.into_iter().for_each(|own| layout.put(clues.geometry.to_model(own)).unwrap());
        layout.marks()
    };
    assert_eq!(sweep.total(), all.len() as f64);
    let numbered: HashSet<_> = (0..all.len()).map(marks).collect();
    assert_eq!(numbered, all.iter().map(Layout::marks).collect());

    let corner = clues.geometry.cells[0];
    let weighted = clues.sweep(usize::MAX, |own| if own.covers(corner) { 3.0 } else { 1.0 });
    let in_corner = all.iter().filter(|layout| layout.owner(0).is_some()).count();
    assert_eq!(weighted.unwrap().total(), (all.len() + 2 * in_corner) as f64);
}

#[test]
fn a_fleet_too_crowded_for_chance_still_gets_odds() {
    let rules = Rules::russian().with_size(7).unwrap();
    for shots in [&[][..], &[0, 8, 16, 24, 32]] {
        let odds = Odds::of(&position(rules, 1, shots).unwrap()).unwrap();
        assert!((odds.chances.iter().sum::<f64>() - 20.0).abs() < 1e-9);
    }
}

#[test]
fn a_fleet_with_one_layout_is_certain() {
    let odds = empty(Rules::course().with_size(9).unwrap().with_fleet(&[Boat; 25]).unwrap());
    assert_eq!(odds.chances[..10], [1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0]);
}

#[test]
fn a_full_board_is_certain_however_many_hits_are_open() {
    let rules = Rules::classic().with_fleet(&[Carrier; 20]).unwrap();
    let view = position(rules, 2, &(0..45).map(|at| at * 37 % 100).collect::<Vec<_>>()).unwrap();
    assert_eq!(Odds::of(&view).unwrap().chances, [1.0; 100]);
}
