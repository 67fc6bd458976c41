use proptest::{prelude::*, sample::select};

use super::*;
use crate::{
    model::{CraftKind, ForfeitReason, Outcome, Rules, Turns},
    testing::seeded_cases,
};

fn table(rules: Rules) -> Table {
    Table::new(Battle::new(rules, Contestant::person("Ana"), Contestant::person("Ben")), [1, 2])
}

fn small() -> Rules {
    Rules::course()
        .with_size(5)
        .unwrap()
        .with_fleet(&[CraftKind::Destroyer, CraftKind::Boat])
        .unwrap()
}

#[test]
fn both_sides_draft_at_once_and_either_may_finish_first() {
    for [first, second] in [Side::BOTH, [Side::Two, Side::One]] {
        let mut table = table(small());
        for text in ["put Boat EAST A1", "auto"] {
            assert!(Side::BOTH.into_iter().all(|side| table.play(side, text).is_ok()));
        }
        table.play(first, "endput").unwrap();
        assert!(!table.awaits(first) && table.awaits(second));
        assert!(matches!(table.play(first, "undo"), Err(Refused::Untimely(_))));
        assert!(matches!(table.play(first, "A1"), Err(Refused::Untimely(_))));
        table.play(second, "endput").unwrap();
        assert_eq!(table.play(Side::Two, "A1"), Err(FireError::OutOfTurn.into()));
        assert_eq!(table.fire(Side::Two, Coord::new(0, 0)), Err(FireError::OutOfTurn));
        assert_eq!(table.play(Side::One, "A1").unwrap(), "shoot 0 0");
        assert_eq!(table.battle().view(Side::One).afloat(), [CraftKind::Destroyer]);
    }
}

#[test]
fn a_side_may_resign_at_any_time_before_the_end() {
    let mut table = table(small());
    table.play(Side::Two, "resign").unwrap();
    let Some(Outcome::Forfeited(Side::Two, forfeit)) = table.battle().outcome() else { panic!() };
    assert_eq!(forfeit.reason(), ForfeitReason::Resigned);
    assert_eq!(table.play(Side::One, "resign"), Err(FireError::Ended.into()));
}

#[test]
fn one_move_replaces_a_whole_fleet() {
    let mut table = table(Rules::classic());
    let fleet =
        |table: &Table| table.scene(Viewer::Seat(Side::One)).boards[Side::One].crafts.clone();
    let puts = table.play(Side::One, "auto").unwrap();
    let first = fleet(&table);
    table.play(Side::One, "clear; auto").unwrap();
    assert!(fleet(&table).len() == 5 && fleet(&table) != first);
    table.play(Side::One, &format!("clear; {puts}")).unwrap();
    assert_eq!(fleet(&table), first);
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn a_refusal_changes_nothing_and_an_accepted_move_replays_without_its_seed(
        turns in select(vec![Turns::Alternate, Turns::Streak, Turns::Salvo, Turns::Burst]),
        moves in prop::collection::vec((
            select(Side::BOTH.to_vec()),
            "(auto|endput|auto|endput|undo|(clear; )?(auto|put (Boat|Destroyer|Carrier) EAST [A-F][1-5](; put Boat EAST C3)?)|[A-F][1-5]|[A-E][1-5]|[A-E][1-5])",
        ), 0..300),
    ) {
        let mut table = table(small().with_turns(turns));
        let mut twin = Table::new(table.battle().clone(), [3, 4]);
        for (side, text) in moves {
            let (before, was_due) = (table.clone(), table.awaits(side));
            match table.play(side, &text) {
                Ok(stored) => prop_assert!(was_due && twin.play(side, &stored).is_ok()),
                Err(_) => prop_assert_eq!(&table, &before),
            }
            prop_assert_eq!(table.scene(Viewer::Seat(side)), twin.scene(Viewer::Seat(side)));
        }
    }
}
