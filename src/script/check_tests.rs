use super::{
    check::{Findings, check},
    tests::script,
};
use crate::model::{Dims, Rules};

const FLEET: &str = "put Carrier NORTH 6 1\nput Battleship EAST 0 6\nput Cruiser NORTH -1 0\n\
    put Destroyer EAST 3 2\nendput\n";

fn sweep(numbers: std::ops::RangeInclusive<i32>) -> String {
    let row = |y| numbers.clone().map(move |x| format!("shoot {x} {y}\n"));
    numbers.clone().flat_map(row).collect()
}

fn findings(text: impl Into<Vec<u8>>) -> Findings {
    let mut script = script(text);
    let dims = script.dims().unwrap_or(Dims::Two);
    check(script, Rules::course().with_dims(dims), dims)
}

#[test]
fn each_fault_is_reported_once() {
    let text = "put Boat north 0 0\nput Boat EAST 9 9\nshoot 0 0\nshoot 1 1\nshoot 10 0\nfire\n";
    let found = check(script(text), Rules::russian(), Dims::Two);
    let lines: Vec<_> = found.errors.iter().filter_map(|error| error.line()).collect();
    assert_eq!((lines, found.faults), (vec![1, 2, 3, 5, 6], 5));
}

#[test]
fn one_mistake_gets_one_diagnosis() {
    let good = FLEET.to_owned() + &sweep(0..=9);
    let cube = "put Bomber NORTH 0 0 1\nput Boat EAST 0 0 5\nendput\nshoot 0 0 0\nshoot 1 1 1\n";
    for (text, line, words) in [
        (FLEET.to_owned() + &sweep(1..=10), 15, "cells count from 0"),
        (good.replace("endput\n", ""), 5, "comes before `endput`"),
        (good.replace("endput", "end put"), 5, "did you mean `endput`?"),
        (good.replace("endput", "endput // done"), 5, "start a comment with `#`"),
        (good.replace("shoot 0 0", "shoot 0 0//1st"), 6, "start a comment with `#`"),
        (format!("// Ana\n{good}"), 1, "start a comment with `#`"),
        (good.replace("put Cruiser", "shoot 0 0\nput Cruiser"), 3, "comes before `endput`"),
        (format!("Ana Ruiz, group 1 of 2\n{cube}"), 1, "unknown command `Ana`"),
        (good.replacen("shoot", "\u{200e}shoot", 1), 6, "`\\u{200e}shoot`"),
        (good.replacen("Cruiser", "Crui\u{ad}ser", 1), 3, "invisible character U+00AD"),
        (good.replacen("shoot 0", "shoot 0\u{fe0f}", 1), 6, "invisible character U+FE0F"),
        (good.replacen("shoot", "sh\u{43e}ot", 1), 6, "U+043E, not a plain letter"),
        (format!("{{\\rtf1\\ansi\n{}}}", good.replace('\n', "\\\n")), 1, "but an RTF document"),
        (format!("%PDF-1.4{}", " ".repeat(5000)), 1, "but a PDF document"),
        ("Dear teacher,\nI am sorry,\nbut it is late.\n".to_owned(), 1, "not a plain-text script"),
        (good.chars().flat_map(|c| [c, '\0']).collect(), 1, "byte order mark"),
    ] {
        let found = findings(text);
        let reports: Vec<_> = found.errors.iter().map(|error| error.report()).collect();
        assert!(reports.len() == 1 && reports[0].contains(words), "{words}: {reports:#?}");
        assert_eq!((found.errors[0].line(), found.faults, found.hint), (Some(line), 1, None));
    }
    let word = findings(*b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
    assert!(word.errors[0].cause().ends_with("a Word document"));
}

#[test]
fn a_script_for_a_larger_board_is_not_said_to_count_from_1() {
    let found = findings(FLEET.to_owned() + &sweep(0..=10));
    assert_eq!(found.hint.unwrap(), "the whole script is legal with `--size 11`");
    assert_eq!((found.errors.len(), found.faults), (3, 21));
}

#[test]
fn errors_of_one_kind_are_counted_and_hide_no_other() {
    let found = findings(FLEET.to_owned() + &sweep(0..=9).replace("shoot", "shot") + "exot");
    assert_eq!((found.errors.len(), found.faults), (4, 101));
    assert!(found.errors[2].report().contains("the same goes for 97 more lines: 9, 10,"));
    assert!(found.errors[3].report().contains("did you mean `exit`?"));
    assert_eq!(findings((FLEET.to_owned() + &sweep(0..=9)).to_uppercase()).errors.len(), 3);
}

#[test]
fn reading_stops_after_1000_errors() {
    let found = findings("shot 0 0\n".repeat(5000));
    let last = found.errors.last().unwrap();
    assert_eq!(last.to_string(), "s.txt:1001: reading stops here, after 1000 errors");
    assert_eq!((found.errors.len(), found.faults), (4, 1000));
}

#[test]
fn a_legal_script_that_falls_short_gets_a_warning() {
    let shots = |count| sweep(0..=9).split_inclusive('\n').take(count).collect::<String>();
    let warnings = |text: String| {
        let found = findings(text);
        assert!(found.errors.is_empty());
        let causes: Vec<_> = found.warnings.iter().map(|warning| warning.cause()).collect();
        (causes.join("; "), found.can_enter)
    };
    for (tail, expected) in [
        (shots(14).repeat(2) + "exit\nThanks!", ""),
        (shots(13), "it can never sink a fleet of 14 cells: it has only 13 distinct shots"),
        (shots(14).repeat(2) + &shots(1), "15 of the 29 shots repeat an earlier one"),
        (format!("exit\n{}", shots(20)), "20 shots after `exit` will never be fired"),
    ] {
        assert_eq!(warnings(FLEET.to_owned() + &tail), (expected.to_owned(), true));
    }
    let refusal =
        "a tournament would refuse this fleet, which lacks Destroyer and has an extra Boat";
    let other_fleet = FLEET.replace("Destroyer", "Boat") + &shots(14);
    assert_eq!(warnings(other_fleet), (refusal.to_owned(), false));
}
