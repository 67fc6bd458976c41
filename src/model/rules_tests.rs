//! Boards, fleets and rule sets as users write them.

use proptest::proptest;

use super::{CraftKind::*, *};
use crate::testing::{any_rules, fleet, seeded_cases};

fn cells(kind: CraftKind, facing: Orientation) -> String {
    let craft = Placement::new(kind, facing, Coord::new(1, 3));
    words::joined(craft.cells().map(Coord::label), " ")
}

#[test]
fn a_fleet_is_read_from_names_lengths_and_shapes() {
    assert_eq!(*fleet("5,4,3,3,2,1"), [Carrier, Battleship, Cruiser, Cruiser, Destroyer, Boat]);
    assert_eq!(*fleet("6, 7 ,SHIP8 ship.Ship9,10,"), [Ship6, Ship7, Ship8, Ship9, Ship10]);
    for text in
        ["carrier,Hook=X./X./XX,Hook", "5, Hook = x/x/xx, hook", "5,hook,Hook=.../.X./.X./.XX/"]
    {
        assert_eq!(fleet(text).to_string(), "Carrier,Hook=X./X./XX,Hook", "{text}");
    }
    assert_eq!(fleet("Galeo\u{301}n=XX,GALEÓN").to_string(), "Galeón=XX,Galeón");
}

#[test]
fn a_bad_fleet_is_refused_with_its_cause() {
    for (text, cause) in [
        ("Hook=X.X", "the shape `Hook` is in more than one piece"),
        ("Hook=X//X", "the shape `Hook` is in more than one piece"),
        ("Hook=XX,Hook=XXX", "the name `Hook` is used for two shapes"),
        ("Hook=XX,HOOK=XX/X", "the name `HOOK` is used for two shapes"),
        ("cruiser=XX", "the shape `cruiser` has the name of a built-in craft"),
        ("Hook=XXXXXXXXXXX", "the shape `Hook` does not fit in 10×10"),
        ("Hook=../..", "the shape `Hook` has no `X`"),
        ("Hook=#./##", "the shape `Hook` must be rows of `X` and `.`"),
        ("<b>=XX", "the shape `<b>` needs a name of up to 20 letters"),
        ("X./XX", "the shape `X./XX` needs a name"),
        ("11", "a ship's length is 1 to 10, not `11`"),
        ("Hook=XX,Hok", "unknown craft `Hok`; did you mean `Hook`?"),
    ] {
        let refusal = text.parse::<Fleet>().unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_shape_turns_clockwise_and_has_no_box() {
    let hook = fleet("Hook=X./X./XX")[0];
    let turned = Orientation::ALL.map(|facing| cells(hook, facing));
    assert_eq!(turned, ["B4 B5 B6 C6", "B4 C4 D4 B5", "B4 C4 C5 C6", "D4 B5 C5 D5"]);
    assert_eq!(cells(Ship6, Orientation::West), "B4 C4 D4 E4 F4 G4");
    assert_eq!(cells(Destroyer, Orientation::East), "C6 D6");
}

#[test]
fn the_rule_sets_are_as_documented() {
    let line = |name: &str| {
        let rules: Rules = name.parse().unwrap();
        let lengths = rules.fleet().iter().map(|kind| kind.cell_count());
        format!("{} {}", rules.settings(), words::joined(lengths, ""))
    };
    assert_eq!(line("hasbro"), "size=10 dims=2 touching=yes turns=alternate answers=named 54332");
    assert_eq!(line("salvo"), "size=10 dims=2 touching=yes turns=salvo 54332");
    assert_eq!(line("gamepigeon-8"), "size=8 dims=2 touching=no turns=streak 4333222");
    assert_eq!(line("gamepigeon-9"), "size=9 dims=2 touching=no turns=streak 44433333");
    for set in RuleSet::ALL {
        assert_eq!(RuleSet::closest_to(&set.rules()).name, set.name);
    }
}

#[test]
fn a_size_is_a_side_or_columns_and_rows() {
    for text in ["10x14", "10X14", "10×14", " 10 x 14 "] {
        assert_eq!(text.parse::<Size>().unwrap(), Size { width: 10, height: 14 });
    }
    let refusal = |text: &str| text.parse::<Size>().unwrap_err().to_string();
    assert_eq!(refusal("10x21"), "a board's side is 5 to 20, not 21");
    assert_eq!(refusal("5x5x5"), "`5x5x5` is not a size; write it like 10 or 12x10");
    let cube = Rules::course().with_dims(Dims::Three);
    assert_eq!(cube.with_rectangle(10, 14), Err(RulesError::RectangleIn3d));
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn rules_are_read_back_from_json_and_from_options(rules in any_rules()) {
        let json = serde_json::to_string(&rules).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
        if rules.fleet().iter().all(|&kind| rules.grid().has_room_for(kind)) {
            let options = RuleOptions::write(&rules);
            let read = RuleOptions::read(|name| options.get(name).map(String::as_str)).unwrap();
            assert_eq!(read.rules(), Ok(rules));
        }
    }
}
