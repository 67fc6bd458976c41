use std::io::{Cursor, repeat};

use proptest::prelude::*;

use super::*;
use crate::model::{Coord, Dims, Layout, Placement, Rules};

const CLEAN: &str = "put Cruiser NORTH -1 2\nput Boat EAST 3 3\nendput\nshoot 0 3\nshoot 9 1\n";
const WELL_KNOWN: &str = "put Cruiser NORTH -1 2\nput Destroyer EAST 3 3\nput Carrier WEST 6 4\n\
    put Battleship SOUTH 1 0\nendput\nshoot 0 3\nshoot 1 3\nshoot 0 1\nexit\n";

pub(super) fn script(bytes: impl Into<Vec<u8>>) -> Script {
    Script::new(Lines::new(
        "s.txt",
        super::text::decoded(Cursor::new(bytes.into())).unwrap(),
        Limits::SCRIPT,
    ))
}

fn moves(mut script: Script, rules: Rules) -> Result<(Vec<Placement>, Vec<Coord>), ScriptError> {
    let mut layout = Layout::new(rules);
    script.put_crafts(&mut layout)?;
    let shots = std::iter::from_fn(|| script.next_shot(&rules).transpose());
    Ok((layout.crafts().to_vec(), shots.collect::<Result<_, _>>()?))
}

fn report(text: &str, rules: Rules) -> String {
    moves(script(text), rules).unwrap_err().report()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn scripts_play_the_same_however_they_were_saved() {
    let windows_1252 = CLEAN.bytes().map(|byte| match byte {
        b' ' => 0xA0,
        b'-' => 0x96,
        other => other,
    });
    let variants: [Vec<u8>; _] = [
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        format!("\u{feff}{CLEAN}").into(),
        utf16(&CLEAN.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', " \t\n\n  ").into(),
        CLEAN.replace('\n', "# note\n# more\n").into(),
        CLEAN.replace(' ', "\u{a0}\t").into(),
        CLEAN.replace('-', "\u{2212}").replace(" 3", " +3").into(),
        [b"put Cruiser NORTH -1 2 # caf\xe9 \x83\x41", &CLEAN.as_bytes()[22..]].concat(),
        windows_1252.collect(),
        format!("{CLEAN}exit\nnonsense").into(),
    ];
    let expected = moves(script(CLEAN), Rules::course()).unwrap();
    assert_eq!(expected.1, [Coord::new(0, 3), Coord::new(9, 1)]);
    for variant in variants {
        assert_eq!(moves(script(&*variant), Rules::course()).unwrap(), expected, "{variant:?}");
    }
}

#[test]
fn windows_1252_plays_the_same_whichever_of_its_characters_a_script_has() {
    use rand::RngExt;

    let comments = ["", " # año", " # “así” – ¿qué?", " # € ½", " # Größe", "#é"];
    let expected = moves(script(CLEAN), Rules::course()).unwrap();
    let mut random = crate::strategy::generator(&[1]);
    for _ in 0..500 {
        let share = random.random::<f64>().powi(2);
        let retype = |c: char| match c {
            _ if !random.random_bool(share) => c.to_string(),
            ' ' => "\u{a0}".to_owned(),
            '-' => "–".to_owned(),
            '\n' => format!("{}\r\n", comments[random.random_range(0..comments.len())]),
            other => other.to_string(),
        };
        let text: String = CLEAN.chars().map(retype).collect();
        let bytes = encoding_rs::WINDOWS_1252.encode(&text).0;
        assert_eq!(moves(script(bytes), Rules::course()).ok(), Some(expected.clone()), "{text:?}");
    }
}

#[test]
fn faults_name_their_line_cause_and_fix() {
    let boat = "put Boat EAST 0 0\r\n";
    let cases = [
        ("PUT Boat NORTH 5 5", "s.txt:2:1", "did you mean `put`?"),
        ("put Boat north 5 5", "s.txt:2:10", "did you mean `NORTH`?"),
        ("put Crusier NORTH 5 5", "s.txt:2:5", "did you mean `Cruiser`?"),
        ("put Boat NORTH 5", "s.txt:2", "the y coordinate is missing"),
        ("put Boat NORTH 5 5 now", "s.txt:2:20", "extra word `now`"),
        ("put Boat NORTH 5 99999999999", "s.txt:2:18", "too large"),
        ("put Boat NORTH 2147483647 0", "s.txt:2", "outside the board"),
        ("put Boat NORTH 5 5 5", "s.txt:2:16", "a 3D coordinate on a 2D board"),
        ("put Boat NORTH 1 1", "s.txt:2", "(3, 3) is next to the Boat"),
        ("shoot 1 1", "s.txt:2", "`shoot` comes before `endput`"),
        ("endput\nendput", "s.txt:3", "a second `endput`"),
        ("endput\nshoot 3, 4", "s.txt:3:7", "only spaces"),
        ("endput\nshoot 0 11", "s.txt:3:7", "legal with `--size 12`"),
        ("\x1b[2Jx", "s.txt:2", "`\\u{1b}[2Jx`"),
    ];
    for (line, place, words) in cases {
        let report = report(&format!("{boat}{line}"), Rules::course());
        assert!(report.contains(place) && report.contains(words), "{line}:\n{report}");
        assert!(!report.contains('\x1b'));
    }
    assert!(report("# nothing\n", Rules::course()).contains("s.txt:1\n"));
    assert!(report("exit\nput Boat EAST 0 0", Rules::course()).contains("no craft was placed"));
    assert!(report(CLEAN, Rules::classic()).contains("legal with `--fleet Cruiser,Boat`"));
    assert!(report(boat, Rules::course().with_dims(Dims::Three)).contains("with `--dims 2`"));
}

#[test]
fn the_well_known_example_gets_a_picture_and_flags_that_work() {
    insta::assert_snapshot!(report(WELL_KNOWN, Rules::course()));
    let hinted = Rules::course().with_size(11).unwrap().with_touching(true);
    assert_eq!(moves(script(WELL_KNOWN), hinted).unwrap().1.len(), 3);
}

#[test]
fn no_flags_are_offered_for_a_script_that_none_would_save() {
    for tail in ["shoot -1 0", "shot 1 1", "put Boat EAST 0 0"] {
        let text = WELL_KNOWN.replace("exit", tail);
        assert!(!report(&text, Rules::course()).contains("legal with"), "{tail}");
    }
}

#[test]
fn lines_are_limited_to_4_kib() {
    let padded = |length: usize| format!("#{}\n{CLEAN}", "x".repeat(length - 1));
    assert!(moves(script(padded(4096)), Rules::course()).is_ok());
    assert!(report(&padded(4097), Rules::course()).contains("4 KiB"));
    let endless = Script::new(Lines::new("zero", repeat(0), Limits::SCRIPT));
    assert_eq!(moves(endless, Rules::course()).unwrap_err().line(), Some(1));
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(500))]

    #[test]
    fn any_text_is_played_or_refused_without_control_characters(
        text in "((put|shoot|endput|exit|Boat|Bomber|EAST|-?[0-9]{1,11}|\\PC|[\\x00-\\x1f])[ \\n]){0,30}"
    ) {
        let findings = check::check(script(&*text), Rules::course(), Dims::Two);
        prop_assert_eq!(findings.errors.is_empty(), moves(script(text), Rules::course()).is_ok());
        for fault in findings.errors.iter().chain(&findings.warnings) {
            let report = fault.report();
            assert!(report.contains("s.txt:") && !report.contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}
