use std::collections::HashMap;

use proptest::proptest;

use super::*;
use crate::{
    model::{Answers, Board, CraftKind::*, Dims, Mark, Rules, ShotResult},
    testing::{self, fleet, seeded_cases},
};

pub(super) fn hidden(rules: Rules, seed: i64) -> Result<Board, NoLayout> {
    let mut layout = Layout::new(rules);
    Placer::complete(&mut layout, &mut generator(&[seed])).map(|()| Board::new(layout))
}

/// Clears the board, checks each shot and returns their number. With `rejoin`, it also checks that
/// a new strategy joining at each position would choose the same shot.
fn shots_to_clear<S: Strategy>(mut board: Board, seed: i64, rejoin: bool) -> usize {
    let mut strategy = S::new(board.view(), seed);
    while !board.is_cleared() {
        let cell = strategy.aim(board.view()).unwrap();
        assert_eq!(board.view().mark(cell), Some(Mark::Unseen), "{}", S::NAME);
        if rejoin {
            assert_eq!(S::new(board.view(), seed).aim(board.view()), Some(cell), "{}", S::NAME);
        }
        board.fire(cell);
    }
    board.view().shots().len()
}

/// Clears the board with salvos of `size` shots, checks each shot and returns the number of salvos.
fn salvos_to_clear(mut board: Board, size: usize, strategy: impl Aim) -> usize {
    let mut shooter = Shooter::new(strategy);
    let mut salvos = 0;
    while !board.is_cleared() {
        let mut view = board.view().clone();
        for _ in 0..size.min(view.unseen().count()) {
            let cell = shooter.aim(&view).unwrap();
            assert!(view.unseen().any(|unseen| unseen == cell));
            view.call(cell);
        }
        view.called().iter().for_each(|&cell| _ = board.fire(cell));
        salvos += 1;
    }
    salvos
}

/// Generates rules whose fleet fits on the board, so a test may require that placing succeeds.
pub(super) fn any_rules() -> impl proptest::strategy::Strategy<Value = Rules> {
    use proptest::strategy::Strategy as _;

    // The placer has no say about a roomy board, so a broken placer cannot filter out its failures.
    testing::any_rules()
        .prop_filter("the fleet must fit", |&rules| is_roomy(rules) || Placer::check(rules).is_ok())
}

/// Whether every craft can have a 5×5 box to itself, with a gap between the boxes.
fn is_roomy(rules: Rules) -> bool {
    let grid = rules.grid();
    let boxes_per_layer = (grid.columns() + 1) / 6 * ((grid.rows() + 1) / 6);
    rules.fleet().iter().all(|kind| kind.has_box())
        && rules.fleet().len() <= boxes_per_layer * grid.layers().div_ceil(2)
}

proptest! {
    #![proptest_config(seeded_cases(80))]

    #[test]
    fn strategies_shoot_only_unseen_cells_and_can_join_at_any_point(rules in any_rules(), seed: i64) {
        let board = hidden(rules, seed).unwrap();
        assert_eq!(board.layout().crafts().len(), rules.fleet().len());
        shots_to_clear::<Hunt>(board.clone(), seed, true);
        shots_to_clear::<Density>(board.clone(), seed, true);
        shots_to_clear::<Expert>(board, seed, true);
    }

    #[test]
    fn a_salvo_has_distinct_unseen_cells(rules in any_rules(), seed: i64) {
        let board = hidden(rules, seed).unwrap();
        salvos_to_clear(board.clone(), 4, Hunt::new(board.view(), seed));
        salvos_to_clear(board.clone(), 4, Density::new(board.view(), seed));
        salvos_to_clear(board.clone(), 4, Expert::new(board.view(), seed));
    }

    #[test]
    fn strategies_take_over_from_a_random_player(rules in any_rules(), seed: i64, shots in 0..60_usize) {
        let mut board = hidden(rules, seed).unwrap();
        let mut generator = generator(&[seed]);
        for _ in 0..shots {
            let index = rand::RngExt::random_range(&mut generator, 0..rules.grid().cell_count());
            board.fire(rules.grid().coord(index));
        }
        shots_to_clear::<Hunt>(board.clone(), seed, false);
        shots_to_clear::<Density>(board.clone(), seed, false);
        shots_to_clear::<Expert>(board, seed, false);
    }
}

#[test]
fn each_strategy_is_about_as_strong_as_documented() {
    fn mean<S: Strategy>(games: usize) -> f64 {
        let shots = (0..games as i64)
            .map(|seed| shots_to_clear::<S>(hidden(Rules::classic(), seed).unwrap(), !seed, false));
        shots.sum::<usize>() as f64 / games as f64
    }
    // Each bound is about three standard errors above the true mean.
    assert!(mean::<Hunt>(4000) < 51.0);
    assert!(mean::<Density>(4000) < 44.6);
    assert!(mean::<Expert>(300) < 45.3);
}

#[test]
fn density_closes_a_gap_between_hits_before_it_tries_their_ends() {
    let aim = |hits: &[&str]| {
        let shots = hits.iter().map(|cell| (cell.parse().unwrap(), crate::ShotResult::Hit));
        let view = View::from_shots(Rules::classic(), shots).unwrap();
        Density::new(&view, 1).aim(&view).unwrap().label()
    };
    assert_eq!(aim(&["C5", "E5"]), "D5");
    assert_eq!(aim(&["E3", "E4", "E6"]), "E5");
    assert_eq!(aim(&["A5", "B5"]), "C5");
    assert_eq!(aim(&["E9", "E10"]), "E8");
}

#[test]
fn a_salvo_chosen_as_a_set_beats_the_likeliest_cells() {
    let by_likeliest_cells = |mut board: Board| {
        let mut salvos = 0;
        while !board.is_cleared() {
            let odds = Odds::estimate(board.view(), &evidence::Evidence::of(board.view()));
            let mut cells: Vec<_> = board.view().unseen().collect();
            cells.sort_by(|&a, &b| odds.chance(b).partial_cmp(&odds.chance(a)).unwrap());
            cells.iter().take(5).for_each(|&cell| _ = board.fire(cell));
            salvos += 1;
        }
        salvos
    };
    let advantage = |seed| {
        let board = hidden(Rules::classic(), seed).unwrap();
        let as_a_set = salvos_to_clear(board.clone(), 5, Density::new(board.view(), !seed));
        f64::from(by_likeliest_cells(board)) - as_a_set as f64
    };
    // The true advantage is about 0.3 salvos, and this mean has a standard error of about 0.07.
    let mean = (0..1500).map(advantage).sum::<f64>() / 1500.0;
    assert!(mean > 0.0, "{mean}");
}

#[test]
fn a_strategy_needs_fewer_shots_the_more_the_answers_tell() {
    fn means<S: Strategy>(games: i64) -> [f64; 3] {
        Answers::ALL.map(|answers| {
            let board = |seed| hidden(Rules::classic().with_answers(answers), seed).unwrap();
            let shots = (0..games).map(|seed| shots_to_clear::<S>(board(seed), !seed, false));
            shots.sum::<usize>() as f64 / games as f64
        })
    }
    for [hit, sunk, named] in [means::<Hunt>(6000), means::<Density>(2000)] {
        assert!(hit > sunk + 3.0 && sunk > named, "{hit} {sunk} {named}");
    }
}

#[test]
fn a_named_hit_rules_out_the_other_crafts() {
    let rules = Rules::classic().with_answers(Answers::Named);
    let shots = [("A1", ShotResult::NamedHit(Destroyer)), ("B1", ShotResult::NamedHit(Carrier))];
    let view = View::from_shots(rules, shots.map(|(cell, result)| (cell.parse().unwrap(), result)))
        .unwrap();
    assert_eq!(Odds::of(&view).unwrap().chance("A2".parse().unwrap()), Some(1.0));
    assert_eq!(Expert::new(&view, 1).aim(&view).unwrap().label(), "A2");
}

#[test]
fn a_craft_that_is_longer_than_the_board_is_refused() {
    let rules = Rules::classic().with_rectangle(8, 9).unwrap().with_fleet(&fleet("10,2")).unwrap();
    assert_eq!(
        hidden(rules, 1).unwrap_err().to_string(),
        "the fleet does not fit on a 8×9 board; `--size 10` works"
    );
    assert!(Odds::of(&View::from_shots(rules, []).unwrap()).is_none());
}

#[test]
fn expert_beats_density_on_a_crowded_board() {
    let advantage = |seed| {
        let board = hidden("gamepigeon-8".parse().unwrap(), seed).unwrap();
        shots_to_clear::<Density>(board.clone(), !seed, false) as f64
            - shots_to_clear::<Expert>(board, !seed, false) as f64
    };
    // The true advantage is 2.5 shots, and this mean has a standard error of about 0.5.
    assert!((0..40).map(advantage).sum::<f64>() / 40.0 > 1.0);
}

#[test]
fn a_scripts_fleet_may_be_larger_than_any_required_one() {
    let mut layout = Layout::new(Rules::course().with_size(12).unwrap().with_touching(true));
    for cell in layout.rules().cells() {
        let kind = [Destroyer, Cruiser, Boat][(cell.x() * cell.y()) as usize % 3];
        _ = layout.put(crate::Placement::from_top_left(kind, crate::Orientation::East, cell));
    }
    assert!(layout.crafts().len() > 60);
    let board = Board::new(layout);
    shots_to_clear::<Hunt>(board.clone(), 1, false);
    shots_to_clear::<Density>(board.clone(), 1, false);
    shots_to_clear::<Expert>(board, 1, false);
}

#[test]
fn tight_fleets_are_placed_and_impossible_ones_refused() {
    let sized = |rules: Rules, size| rules.with_size(size).unwrap();
    for rules in [
        sized(Rules::russian(), 7),
        sized(Rules::course(), 6).with_dims(Dims::Three),
        sized(Rules::course(), 9).with_fleet(&[Boat; 25]).unwrap(),
        Rules::classic().with_fleet(&[Carrier; 20]).unwrap(),
    ] {
        let layouts = [1, 2].map(|seed| hidden(rules, seed).unwrap().layout().clone());
        assert!(layouts.iter().all(|layout| layout.missing().is_empty()));
    }
    let refusal = |rules| hidden(rules, 1).unwrap_err().to_string();
    assert_eq!(
        refusal(sized(Rules::course(), 5)),
        "the fleet does not fit on a 5×5 board; `--size 6` works"
    );
    assert_eq!(
        refusal(sized(Rules::russian(), 6)),
        "the fleet does not fit on a 6×6 board; `--size 7` works"
    );
}

#[test]
fn sampled_layouts_are_uniform_over_all_legal_ones() {
    let rules =
        Rules::course().with_size(5).unwrap().with_fleet(&[Carrier, Cruiser, Destroyer]).unwrap();
    let legal = testing::every_layout(rules).len();
    let mut placer = Placer::new(&Layout::new(rules));
    let mut generator = generator(&[1]);
    assert!(placer.can_be_uniform());
    const EACH: usize = 200;
    let mut seen = HashMap::new();
    for _ in 0..EACH * legal {
        *seen.entry(placer.layout(&mut generator, true).unwrap().marks()).or_insert(0.0) += 1.0;
    }
    assert_eq!(seen.len(), legal);
    let chi_squared: f64 =
        seen.values().map(|count: &f64| (count - EACH as f64).powi(2) / EACH as f64).sum();
    let mean = legal as f64;
    let deviation = (2.0 * legal as f64).sqrt();
    assert!(chi_squared < mean + 4.0 * deviation, "{chi_squared} for {legal} layouts");
}
