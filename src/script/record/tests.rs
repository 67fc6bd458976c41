use std::io::Cursor;

use super::*;
use crate::{
    model::{Contestant, Forfeit, ForfeitReason, Rules, Side},
    script::{Lines, ScriptError},
};

/// The first release wrote this record. Never edit it, because it tests that old records still
/// open.
const VERSION_1: &str = include_str!("../../../tests/fixtures/version-1.record");

fn read(text: impl Into<Vec<u8>>) -> Result<Record, ScriptError> {
    Record::read(Lines::new("r", Cursor::new(text.into()), LIMITS))
}

fn written(battle: &Battle) -> String {
    RecordWriter::default().new_lines(battle)
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let battle = read(VERSION_1).unwrap().into_battle();
    assert!(battle.to_string().ends_with("shots: 67\nZoë \"#1\" (PlayerFile) wins"));
    assert_eq!(written(&battle), VERSION_1);
    assert_eq!(
        read(format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))).unwrap().into_battle(),
        battle
    );
}

#[test]
fn a_record_torn_at_any_byte_keeps_its_whole_moves() {
    let heading = VERSION_1.find("# the fleet").unwrap();
    for length in 0..VERSION_1.len() {
        let torn = &VERSION_1.as_bytes()[..length];
        let whole_lines =
            torn.split_inclusive(|&b| b == b'\n').filter(|line| line.ends_with(b"\n"));
        let shots = whole_lines.filter(|line| line.starts_with(b"shoot")).count();
        match read(torn) {
            Ok(record) => {
                assert_eq!((record.battle().shots().len(), length >= heading), (shots, true))
            }
            Err(error) => assert!(length < heading && error.line().is_some(), "{error}"),
        }
    }
}

#[test]
fn forfeits_and_stand_ins_come_back_as_they_were() {
    let whole = read(VERSION_1).unwrap().into_battle();
    let who = |name| Contestant::new(name, "PlayerBot", "exec:bot # \"x\"");
    let mut substituted = whole.rewound_to(5);
    substituted.substitute(Side::Two, &who("late\n"));
    for (_, shot) in &whole.shots()[5..9] {
        substituted.fire(shot.coord()).unwrap();
    }
    for mut battle in [Battle::new(Rules::russian(), who("A"), who("B")), substituted] {
        battle.forfeit(Side::Two, Forfeit::new(ForfeitReason::Malformed, "it sent `# \"hi\"`"));
        assert_eq!(read(written(&battle)).unwrap().into_battle(), battle);
        assert_eq!(battle.rewound_to(usize::MAX), battle);
    }
}

#[test]
fn an_end_line_needs_no_newline_if_it_is_whole() {
    let mut forfeited = read(VERSION_1).unwrap().into_battle().rewound_to(12);
    forfeited.forfeit(Side::One, Forfeit::new(ForfeitReason::Malformed, "it sent \"hi\""));
    for text in [VERSION_1.to_owned(), written(&forfeited)] {
        let pasted = read(text.trim_end()).unwrap();
        assert!(pasted.has_ending && pasted.torn_line.is_none());
        assert_eq!(written(pasted.battle()), text);
        for length in text.rfind("\nend ").unwrap() + 2..text.len() - 1 {
            let torn = read(&text[..length]).unwrap();
            assert_eq!((torn.has_ending, torn.torn_line), (false, Some(text.lines().count())));
        }
    }
}

#[test]
fn notes_are_comments_that_come_back() {
    let notes = vec![Note::UsedHints(Side::One), Note::WasRemote(Side::Two)];
    let text = read(VERSION_1).unwrap().with_notes(notes.clone()).to_string();
    let comments = "# player 1 used hints\n# player 2 was on another machine\n";
    assert_eq!(text.replace(comments, ""), VERSION_1);
    assert_eq!(read(text.replace('\n', "\r\n")).unwrap().notes, notes);
}

#[test]
fn damage_is_named_with_its_line() {
    let first_shot = VERSION_1.lines().find(|line| line.starts_with("shoot")).unwrap();
    let cases = [
        ("record 1", "record 3", "r:1: a version 3 record needs a newer battleship"),
        ("battleship record", "put Boat", "r:1: this is not a record"),
        (
            "battleship",
            "My match\n\nbattleship",
            "r:1: this line is in the way of the record, which starts on line 3",
        ),
        ("size=10", "size=40", "r:2: bad `size`: a board's side is 5 to 20"),
        ("turns=alternate ", "", "r:2: `turns=` is due"),
        ("\"kind\"", "kind", "r:3: damaged JSON"),
        ("player 2", "player 1", "r:4: the line of player 2 is due"),
        ("Carrier EAST 4", "Carrier EAST 9", "r:6: cannot place the Carrier"),
        (first_shot, "shoot 10 0", "r:17: the shot at (10, 0) is outside"),
        (first_shot, "", "r:84: this ending does not follow"),
        ("winner=1", "winner=2", "r:84: this ending does not follow"),
        ("end won", "shoot 0 0\nend won", "r:84: the match has ended"),
        ("shots=67\n", "shots=67\nshoot 0 0\n", "r:85: the record goes on"),
    ];
    for (old, new, message) in cases {
        let error = read(VERSION_1.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
