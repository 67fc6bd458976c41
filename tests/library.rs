//! The library as a researcher uses it, beyond what its documentation's examples show.

mod common;

use battleship::{arena::*, *};
use common::Desk;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

struct Stuck;

impl Player for Stuck {
    fn name(&self) -> &str {
        "stuck"
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        *layout = Layouts::new(*layout.rules()).unwrap().draw(1);
        Ok(Reply::Move(()))
    }

    fn next_shot(&mut self, _: &View) -> Result<Reply<Coord>, PlayerError> {
        Ok(Reply::Move(Coord::new(0, 0)))
    }
}

#[test]
fn players_that_loop_are_stopped_in_a_tournament() {
    let entrants = [(); 2].map(|()| Entrant::new("stuck", || Stuck));
    let tournament = Tournament::new(Rules::course()).unwrap().with_games(4);
    let standings = tournament.run(&Arena::new(1), &entrants).unwrap();
    assert_eq!([0, 1].map(|entrant| standings.forfeits(entrant)), [2, 2]);
    assert!(tournament.run(&Arena::new(1), &[]).unwrap().ranking().is_empty());
}

#[test]
fn the_arena_gives_what_the_command_line_does() {
    let entrants =
        ["hunt", "density:3"].map(|spec| Entrant::from_spec(&spec.parse().unwrap()).unwrap());
    let (desk, arena) = (Desk::new(), Arena::new(5).with_threads(3));
    let results = Sim::new(Rules::course()).unwrap().with_games(50).run(&arena, &entrants).unwrap();
    let printed = desk.run("sim hunt density:3 --games 50 --seed 5 --json").json();
    assert_eq!(printed["results"][1]["mean"].as_f64(), results[1].mean());
    assert_eq!(results[1].histogram().map(|(_, boards)| boards).sum::<u64>(), 50);
    let standings = Tournament::new(Rules::course()).unwrap().run(&arena, &entrants).unwrap();
    let printed = desk.run("tournament hunt density:3 --seed 5 --json").json();
    assert_eq!(printed["pairs"][0]["wins_a"], standings.wins(0, 1));
}

#[test]
fn answers_that_cannot_be_are_named() {
    let refusal = |shots: &[(&str, ShotResult)]| {
        let shots = shots.iter().map(|&(cell, result)| (cell.parse().unwrap(), result));
        View::from_shots(Rules::classic(), shots).unwrap_err().to_string()
    };
    let sunk = ShotResult::Sunk;
    assert_eq!(refusal(&[("K1", ShotResult::Hit)]), "K1 is outside the board");
    assert_eq!(refusal(&[("A1", sunk(CraftKind::Boat))]), "no Boat can have sunk at A1");
    assert_eq!(
        refusal(&[("A1", ShotResult::Hit), ("B2", sunk(CraftKind::Destroyer))]),
        "no Destroyer can have sunk at B2"
    );
    assert_eq!(
        refusal(&[("A1", ShotResult::Repeat)]),
        "the answer `repeat` does not fit what is known of A1"
    );
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_view_that_can_be_built_gets_odds_or_none_and_a_shot(
        touching: bool,
        answers in prop::collection::vec((0..5, 0..5, select(vec![
            ShotResult::Water, ShotResult::Hit, ShotResult::Hit, ShotResult::Sunk(CraftKind::Destroyer), ShotResult::Sunk(CraftKind::Cruiser),
        ])), 0..30),
    ) {
        let fleet = [CraftKind::Cruiser, CraftKind::Destroyer, CraftKind::Destroyer];
        let rules = Rules::course().with_size(6).unwrap().with_fleet(&fleet).unwrap();
        let mut view = View::from_shots(rules.with_touching(touching), []).unwrap();
        for (x, y, result) in answers {
            let before = view.clone();
            prop_assert!(view.add_shot(Coord::new(x, y), result).is_ok() || view == before);
        }
        if let Some(odds) = Odds::of(&view) {
            let cells: f64 = rules.cells().filter_map(|cell| odds.chance(cell)).sum();
            prop_assert!((cells - 7.0).abs() < 1e-6, "{cells}");
        }
        for level in ["hunt:1", "density:1", "expert:1", "admiral:1"] {
            let shot = level.parse::<PlayerSpec>().unwrap().create("").unwrap().next_shot(&view).unwrap();
            prop_assert!(matches!(shot, Reply::Move(cell) if rules.contains(cell)));
        }
    }
}
