use std::collections::HashMap;

use proptest::{
    prelude::{any, prop},
    proptest,
    sample::select,
};

use super::*;
use crate::{
    model::{Board, CraftKind, CraftKind::*, Dims, Mark, Rules},
    testing::seeded_cases,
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

/// Generates rules whose fleet fits on the board, so a test may require that placing succeeds.
pub(super) fn any_rules() -> impl proptest::strategy::Strategy<Value = Rules> {
    use proptest::strategy::Strategy as _;

    let fleet = prop::collection::vec(select(CraftKind::ALL), 1..9);
    let dims = select(vec![Dims::Two, Dims::Two, Dims::Three]);
    let rules =
        (fleet, 5..=11_u8, dims, any::<bool>()).prop_map(|(fleet, size, dims, touching)| {
            let size = if dims == Dims::Three { size.min(7) } else { size };
            let board = Rules::course().with_size(size).unwrap().with_dims(dims);
            board.with_touching(touching).with_fleet(&fleet).unwrap()
        });
    // The placer has no say about a roomy board, so a broken placer cannot filter out its failures.
    rules
        .prop_filter("the fleet must fit", |&rules| is_roomy(rules) || Placer::check(rules).is_ok())
}

/// Whether every craft can have a 5×5 box to itself, with a gap between the boxes.
fn is_roomy(rules: Rules) -> bool {
    let boxes_per_layer = ((rules.grid().side() + 1) / 6).pow(2);
    rules.fleet().len() <= boxes_per_layer * rules.grid().layers().div_ceil(2)
}

proptest! {
    #![proptest_config(seeded_cases(40))]

    #[test]
    fn strategies_shoot_only_unseen_cells_and_can_join_at_any_point(rules in any_rules(), seed: i64) {
        let board = hidden(rules, seed).unwrap();
        assert_eq!(board.layout().crafts().len(), rules.fleet().len());
        shots_to_clear::<Hunt>(board.clone(), seed, true);
        shots_to_clear::<Density>(board.clone(), seed, true);
        shots_to_clear::<Expert>(board, seed, true);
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
fn expert_beats_density_among_boats_that_lie_apart() {
    let advantage = |seed| {
        let board = hidden(Rules::russian(), seed).unwrap();
        shots_to_clear::<Density>(board.clone(), !seed, false) as f64
            - shots_to_clear::<Expert>(board, !seed, false) as f64
    };
    // The true advantage is 1.1 shots, and this mean has a standard error of about 0.2.
    assert!((0..1500).map(advantage).sum::<f64>() / 1500.0 > 0.5);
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
    let legal = odds::tests::every_layout(rules).len();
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
