use super::*;
use crate::{
    model::{Board, CraftKind, Mark, Placement},
    strategy::{
        Aim, Density, Strategy,
        tests::{any_rules, hidden},
    },
    testing::seeded_cases,
};

fn cleared(mut board: Board, mut aim: impl FnMut(&View) -> Option<Coord>) -> Board {
    while !board.is_cleared() {
        let cell = aim(board.view()).unwrap();
        assert_eq!(board.view().mark(cell), Some(Mark::Unseen));
        board.fire(cell);
    }
    board
}

/// Lets `admiral` clear `layout` and learn from it. Returns the number of shots.
fn clear_and_learn(admiral: &mut Admiral, layout: Layout, seed: i64) -> f64 {
    let board = cleared(Board::new(layout), |view| admiral.aim(view, seed));
    let own_shots = board.view().shots().to_vec();
    let fleet = board.layout().crafts().to_vec();
    admiral.end_game();
    admiral.learn(Lesson { own_shots, fleet, ..Lesson::default() });
    board.view().shots().len() as f64
}

/// Draws a classic layout in which `allowed` accepts every craft.
fn layout_where(seed: i64, allowed: impl Fn(Placement, &Layout) -> bool) -> Layout {
    let mut layout = Layout::new(Rules::classic());
    let mut tries = seed << 32..;
    while let Some(&kind) = layout.missing().first() {
        let donor = hidden(Rules::classic(), tries.next().unwrap()).unwrap();
        let craft = *donor.layout().crafts().iter().find(|craft| craft.kind() == kind).unwrap();
        if allowed(craft, &layout) {
            _ = layout.put(craft);
        }
    }
    layout
}

#[test]
fn under_salvo_turns_its_crafts_do_not_touch() {
    let touching_fleets = |name: &str| {
        let rules: Rules = name.parse().unwrap();
        let touches = |&seed: &i64| {
            let (mut own, mut apart) =
                (Layout::new(rules), Layout::new(rules.with_touching(false)));
            Admiral::new(&rules).hide(&mut own, seed).unwrap();
            own.crafts().iter().any(|&craft| apart.put(craft).is_err())
        };
        (0..40).filter(touches).count()
    };
    assert!(touching_fleets("salvo") == 0 && touching_fleets("classic") > 10);
}

fn is_at_edge(cell: Coord) -> bool {
    cell.x() % 9 == 0 || cell.y() % 9 == 0
}

fn along_edge(seed: i64) -> Layout {
    layout_where(seed, |craft, _| craft.cells().all(is_at_edge))
}

fn away_from_edge(seed: i64) -> Layout {
    layout_where(seed, |craft, _| !craft.cells().any(is_at_edge))
}

fn mean(games: std::ops::Range<i64>, shots: impl FnMut(i64) -> f64) -> f64 {
    games.clone().map(shots).sum::<f64>() / games.count() as f64
}

proptest::proptest! {
    #![proptest_config(seeded_cases(30))]

    #[test]
    fn it_plays_any_rules_and_can_join_at_any_point(rules in any_rules(), seed: i64) {
        let mut admiral = Admiral::new(&rules);
        let mut newcomer = Admiral::new(&rules);
        for _ in 0..3 {
            let mut layout = Layout::new(rules);
            admiral.hide(&mut layout, seed).unwrap();
            assert!(layout.missing().is_empty());
            let board = cleared(Board::new(layout), |view| {
                let cell = admiral.aim(view, seed);
                newcomer.end_game();
                assert_eq!(newcomer.aim(view, seed), cell);
                cell
            });
            for learner in [&mut admiral, &mut newcomer] {
                let shots = board.view().shots().to_vec();
                let fleet = board.layout().crafts().to_vec();
                learner.end_game();
                learner.learn(Lesson { own_shots: shots.clone(), incoming: shots, fleet });
            }
        }
    }
}

#[test]
fn it_clears_a_fleet_other_than_the_one_in_the_rules() {
    let rules = Rules::course().with_size(20).unwrap().with_touching(true);
    let mut layout = Layout::new(rules);
    for cell in rules.cells() {
        let kind = [CraftKind::Destroyer, CraftKind::Boat][cell.y() as usize % 2];
        _ = layout.put(Placement::from_top_left(kind, crate::Orientation::East, cell));
    }
    let mut admiral = Admiral::new(&rules);
    assert_eq!(mean(0..3, |seed| clear_and_learn(&mut admiral, layout.clone(), seed)), 400.0);
    assert!(!admiral.remarks().is_empty());
}

#[test]
fn without_lessons_it_finds_crafts_along_the_edge_quickly() {
    // `density` needs 52 shots. The bound is about three standard errors above the true mean.
    let shots = mean(0..500, |seed| {
        clear_and_learn(&mut Admiral::new(&Rules::classic()), along_edge(seed), seed)
    });
    assert!(shots < 47.8, "{shots}");
}

#[test]
fn without_lessons_it_finds_a_craft_walled_in_by_others_quickly() {
    use crate::Orientation::{East, North};

    // The other ships wall the Destroyer into a corner.
    let placements = [(5, 3, East), (8, 5, North), (6, 4, North), (9, 4, North), (9, 8, North)];
    let mut layout = Layout::new(Rules::classic());
    for (kind, (x, y, orientation)) in layout.missing().into_iter().zip(placements) {
        layout.put(Placement::from_top_left(kind, orientation, Coord::new(x, y))).unwrap();
    }
    let shots = mean(0..200, |seed| {
        clear_and_learn(&mut Admiral::new(&Rules::classic()), layout.clone(), seed)
    });
    assert!(shots < 51.5, "{shots}");
}

#[test]
fn it_learns_a_habit_and_notices_when_that_changes() {
    let mut admiral = Admiral::new(&Rules::classic());
    let mut play = |games, hide: fn(i64) -> Layout| {
        mean(games, |at| clear_and_learn(&mut admiral, hide(at), at))
    };
    assert!(play(0..60, along_edge) < 28.0);
    play(60..65, away_from_edge);
    assert!(play(65..100, away_from_edge) < 37.0);
}

#[test]
fn it_learns_a_rotation_of_layouts() {
    let mut admiral = Admiral::new(&Rules::classic());
    let mut play = |games| {
        mean(games, |at| clear_and_learn(&mut admiral, layout_where(at % 3, |_, _| true), at))
    };
    play(0..12);
    assert!(play(12..24) < 17.5);
}

#[test]
fn it_learns_that_crafts_lie_apart() {
    let geometry = Geometry::of(Rules::classic().grid());
    let mut admiral = Admiral::new(&Rules::classic());
    let is_apart = |craft, others: &Layout| {
        others
            .crafts()
            .iter()
            .all(|&other| !geometry.indexed(other).clashes(geometry.indexed(craft), false))
    };
    let shots = mean(0..200, |at| clear_and_learn(&mut admiral, layout_where(at, is_apart), at));
    assert!(shots < 41.5, "{shots}");
}

#[test]
fn it_learns_to_hide_from_a_search() {
    let mut admiral = Admiral::new(&Rules::classic());
    let shots = mean(0..150, |seed| {
        let mut layout = Layout::new(Rules::classic());
        admiral.hide(&mut layout, seed).unwrap();
        let board = Board::new(layout);
        let mut density = Density::new(board.view(), seed);
        let incoming = cleared(board, |view| density.aim(view)).view().shots().to_vec();
        let shots = incoming.len() as f64;
        admiral.learn(Lesson { incoming, ..Lesson::default() });
        shots
    });
    assert!(shots > 50.0, "{shots}");
}

#[test]
fn remarks_go_only_as_far_as_the_evidence() {
    let after = |games: std::ops::Range<i64>, hide: fn(i64) -> Layout| {
        let mut admiral = Admiral::new(&Rules::classic());
        for seed in games {
            admiral.learn(Lesson { fleet: hide(seed).crafts().to_vec(), ..Lesson::default() });
        }
        admiral.remarks()
    };
    assert_eq!(after(0..2, along_edge)[0], "You put 10 of your last 10 ships on the edge.");
    assert_eq!(
        after(0..12, away_from_edge)[0],
        "You put 50 of your last 50 ships away from the edge."
    );
    let uniform = |seed| hidden(Rules::classic(), seed).unwrap().layout().clone();
    let remarked = (0..100).filter(|at| !after(at * 5..at * 5 + 5, uniform).is_empty()).count();
    assert!(remarked <= 12, "{remarked} of 100 opponents without a habit were told of one");
}

#[test]
fn training_gives_more_weight_to_a_small_craft_at_the_edge() {
    let mut rounds = Vec::new();
    let table = train_admiral(Rules::classic(), 200, |round, _| rounds.push(round)).unwrap();
    assert!(rounds.into_iter().eq(0..24));
    let [along_edge, .., in_middle] = table[1].map(|row| row.iter().sum::<u16>());
    assert!(along_edge > in_middle, "{table:?}");
    assert!(train_admiral(Rules::course().with_size(5).unwrap(), 1, |_, _| {}).is_err());
}
