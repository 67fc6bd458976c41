use super::{CraftKind::*, Orientation::*, *};

fn craft(kind: CraftKind, facing: Orientation, x: i32, y: i32) -> Placement {
    Placement::from_top_left(kind, facing, Coord::new(x, y))
}

fn layout(rules: Rules, crafts: &[Placement]) -> Layout {
    let mut layout = Layout::new(rules);
    crafts.iter().for_each(|&craft| layout.put(craft).unwrap());
    layout
}

fn unstarted(rules: Rules) -> Battle {
    let contestant = |name| Contestant::new(name, "Test", "test");
    Battle::new(rules, contestant("A"), contestant("B"))
}

/// Both sides have a Destroyer at A1-B1 and a Cruiser at A3-C3.
fn battle(rules: Rules) -> Battle {
    let mut battle = unstarted(rules);
    for _ in 0..2 {
        let crafts = [craft(Destroyer, East, 0, 0), craft(Cruiser, East, 0, 2)];
        battle.place(layout(rules, &crafts)).unwrap();
    }
    battle
}

fn shooters(rules: Rules, shots: &[(i32, i32)]) -> String {
    let mut battle = battle(rules);
    for &(x, y) in shots {
        battle.fire(Coord::new(x, y)).unwrap();
    }
    battle.shots().iter().map(|(side, _)| side.number().to_string()).collect()
}

fn drawn(kind: CraftKind, facing: Orientation) -> String {
    let cell = |x, y| if kind.shape(facing).has(x, y) { '#' } else { '.' };
    words::joined((0..5).map(|y| (0..5).map(|x| cell(x, y)).collect::<String>()), " ")
}

#[test]
fn ships_are_not_rotated() {
    assert_eq!(drawn(Destroyer, South), "..... ..#.. ..#.. ..... .....");
    assert_eq!(drawn(Destroyer, East), "..... ..... .##.. ..... .....");
    assert_eq!(drawn(Battleship, West), "..... ..... .#### ..... .....");
}

#[test]
fn aircraft_turn_clockwise() {
    assert_eq!(drawn(Bomber, East), ".##.. ..#.. ####. ..#.. .##..");
    assert_eq!(drawn(Fighter, South), "..#.. ..#.. .###. ..#.. .....");
    assert_eq!(drawn(Transport, West), "...#. ..#.. ##### ..#.. ...#.");
}

#[test]
fn crafts_have_their_sizes_and_spellings() {
    let sizes: Vec<_> = CraftKind::ALL.iter().map(|kind| kind.cell_count()).collect();
    assert_eq!(sizes, [5, 4, 3, 3, 2, 1, 10, 6, 9, 6, 7, 8, 9, 10]);
    assert_eq!("ship.Cruiser".parse(), Ok(Cruiser));
    assert_eq!("aircraft.Bomber".parse(), Ok(Bomber));
    assert!("ship.Bomber".parse::<CraftKind>().is_err());
    assert_eq!("Crusier".parse::<CraftKind>().unwrap_err().suggestion(), Some("Cruiser"));
}

#[test]
fn refusals_come_in_order_and_change_nothing() {
    let cruiser = craft(Cruiser, East, 7, 1);
    let mut layout = layout(Rules::course(), &[cruiser]);
    let before = layout.clone();
    let refusals = [
        (craft(Carrier, East, 6, 1), PlaceError::Outside(Coord::new(10, 1))),
        (craft(Carrier, North, 8, 0), PlaceError::Occupied(Coord::new(8, 1), cruiser)),
        (craft(Boat, North, 6, 2), PlaceError::NextTo(Coord::new(6, 2), cruiser)),
    ];
    for (craft, refusal) in refusals {
        assert_eq!(layout.put(craft), Err(refusal));
        assert_eq!(layout, before);
    }
}

#[test]
fn crafts_touch_across_layers() {
    let boat = |x, y, z| Placement::from_top_left(Boat, North, Coord::new_3d(x, y, z));
    let layout = layout(Rules::course().with_dims(Dims::Three), &[boat(4, 4, 4)]);
    let cells = layout.rules().cells();
    let refused = cells.filter(|c| layout.check(boat(c.x(), c.y(), c.z().unwrap())).is_err());
    assert_eq!(refused.count(), 27);
}

#[test]
fn a_required_fleet_must_be_exact() {
    let rules = Rules::course().with_fleet(&[Boat, Cruiser]).unwrap();
    let mut layout = layout(rules, &[craft(Boat, North, 0, 0)]);
    assert_eq!(layout.put(craft(Boat, North, 5, 5)), Err(PlaceError::NotInFleet(Boat)));
    assert_eq!(unstarted(rules).place(layout), Err(FleetError::Incomplete(vec![Cruiser])));
    assert_eq!(unstarted(rules).place(Layout::new(rules)), Err(FleetError::Empty));
}

#[test]
fn a_sinking_marks_the_craft_and_its_shore() {
    let mut board = battle(Rules::course()).board(Side::One).clone();
    let results = [(0, 0), (0, 0), (5, 5), (5, 5), (1, 0)]
        .map(|(x, y)| board.fire(Coord::new(x, y)).unwrap().result().to_string());
    assert_eq!(results, ["hit", "repeat", "water", "water", "sunk Destroyer"]);
    let symbols: String = board.view().marks()[..20].iter().map(|mark| mark.symbol()).collect();
    assert_eq!(symbols, "ΩΩ ???????   ???????");
}

#[test]
fn where_crafts_touch_only_spectators_see_a_whole_wreck() {
    let mut board = battle(Rules::course().with_touching(true)).board(Side::One).clone();
    board.fire(Coord::new(0, 0));
    board.fire(Coord::new(1, 0));
    assert_eq!(board.view().marks()[..3], [Mark::Hit, Mark::Sunk(Destroyer), Mark::Unseen]);
    let view = std::borrow::Cow::Borrowed(board.view());
    assert_eq!(
        SeenBoard { view, crafts: board.sunk_crafts().collect() }.marks()[..2],
        [Mark::Sunk(Destroyer); 2]
    );
}

#[test]
fn fleets_that_answer_alike_give_identical_views() {
    let rules = Rules::course().with_touching(true);
    let views = [
        [craft(Destroyer, East, 1, 0), craft(Cruiser, North, 0, 0)],
        [craft(Cruiser, North, 2, 0), craft(Destroyer, East, 0, 0)],
    ]
    .map(|crafts| {
        let mut board = Board::new(layout(rules, &crafts));
        for x in [0, 2, 1] {
            board.fire(Coord::new(x, 0));
        }
        board.view().clone()
    });
    assert_eq!(views[0], views[1]);
}

#[test]
fn turns_pass_as_the_rules_say() {
    let shots = [(0, 0), (1, 0), (9, 9), (0, 0), (0, 0), (9, 9), (9, 9)];
    let under = |turns| shooters(Rules::course().with_turns(turns), &shots);
    assert_eq!(under(Turns::Alternate), "1212121");
    assert_eq!(under(Turns::Streak), "1112212", "a repeat ends a streak");
    assert_eq!(under(Turns::Salvo), "1121121", "player 2 has one craft left");
}

#[test]
fn refused_shots_change_nothing() {
    assert_eq!(unstarted(Rules::course()).fire(Coord::new(0, 0)), Err(FireError::NotStarted));
    let mut battle = battle(Rules::course().with_turns(Turns::Streak));
    let before = battle.clone();
    for coord in [Coord::new(10, 0), Coord::new(0, -1), Coord::new_3d(0, 0, 0)] {
        assert_eq!(battle.fire(coord), Err(FireError::Outside(coord)));
    }
    assert_eq!(battle, before);
    for (x, y) in [(0, 0), (1, 0), (0, 2), (1, 2), (2, 2)] {
        battle.fire(Coord::new(x, y)).unwrap();
    }
    assert_eq!(battle.outcome(), Some(&Outcome::Won(Side::One)));
    assert_eq!(battle.fire(Coord::new(5, 5)), Err(FireError::Ended));
}

#[test]
fn the_text_tells_of_the_start_and_of_a_forfeit() {
    let mut battle = unstarted(Rules::course());
    assert!(battle.to_string().starts_with("=== GAME NOT STARTED ===\n"));
    battle.forfeit(Side::One, Forfeit::new(ForfeitReason::Timeout, "late\x1b"));
    let text = battle.to_string();
    assert!(text.starts_with("=== GAME ENDED ===\n"));
    assert!(text.ends_with("shots: 0\nA (Test) forfeits: timeout: late\\u{1b}\nB (Test) wins"));
}
