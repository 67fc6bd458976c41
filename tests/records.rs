//! Recording, replaying and resuming a match.

mod common;

use std::io::Write;

use common::{Desk, pictures, wait_until};

/// `record` up to and with its `shots`th shot.
fn cut_after(record: &str, shots: usize) -> &str {
    let (at, _) = record.match_indices("\nshoot").nth(shots).unwrap();
    &record[..=at]
}

#[test]
fn a_replay_gives_the_same_text_json_and_gif() {
    let desk = Desk::new();
    desk.write("short.txt", "put Boat EAST 0 0\nendput\nshoot 1 1\n");
    for players in [
        "--p1 moves.txt --p2 12345 --name1 'a # \"b\"\n山'",
        "--p1 ana-3d.txt --p2 ben-3d.txt --size 6",
        "--p1 1 --p2 2 --rules russian",
        "--p1 1 --p2 2 --rules classic --turns salvo --size 5 --dims 3",
        "--p1 short.txt --p2 2",
    ] {
        for output in ["", "--json --gif-style plain", "--view final --reveal --delay 200"] {
            let original = desk.run(&format!("{players} {output} --gif a.gif --record a.record"));
            let replay =
                desk.run(&format!("replay a.record {output} --gif b.gif --record b.record"));
            assert!(
                original == replay && original.code == Some(0),
                "{players} {output}: {}",
                replay.err
            );
            assert!(desk.read("a.gif") == desk.read("b.gif"));
            assert_eq!(desk.text("a.record"), desk.text("b.record"));
        }
    }
}

#[test]
fn a_resumed_match_ends_as_if_it_had_never_stopped() {
    let desk = Desk::new();
    for players in ["--p1 moves.txt --p2 12345", "--p1 1 --p2 2 --rules russian"] {
        let flags = "--json --gif-style plain --gif";
        let summary = desk.run(&format!("{players} --record whole.record {flags} a.gif")).ok();
        let whole = desk.text("whole.record");
        let in_a_fleet = whole.rfind("\nput").unwrap();
        let torn = format!("{}shoot 1", cut_after(&whole, 31));
        for part in [cut_after(&whole, 0), cut_after(&whole, 20), &torn, &whole[..in_a_fleet]] {
            desk.write("part.record", part);
            assert!(desk.run("replay part.record").err.contains("unfinished"));
            assert_eq!(desk.run(&format!("resume part.record {flags} b.gif")).ok(), summary);
            assert_eq!(desk.text("part.record"), whole);
            assert!(desk.read("a.gif") == desk.read("b.gif"));
        }
    }
    desk.run("resume whole.record").fails(1, "has ended");
    desk.write("part.record", desk.text("whole.record").trim_end());
    desk.run("resume part.record").fails(1, "has ended");
    desk.write("part.record", desk.text("whole.record").rsplit_once(" shots=").unwrap().0);
    for command in ["replay", "odds", "resume"] {
        desk.run(&format!("{command} part.record")).fails(0, "this last line has no newline");
    }
    assert_eq!(desk.text("part.record"), desk.text("whole.record"), "a torn `end` line is mended");
}

#[test]
fn a_script_goes_on_only_if_its_earlier_shots_match() {
    let desk = Desk::new();
    desk.write("a.txt", cut_after(&desk.text("moves.txt"), 5));
    assert_eq!(
        desk.run("--p1 a.txt --p2 12345 --record r --json").json()["reason"],
        "out_of_shots"
    );
    let stopped = desk.text("r");

    desk.write("a.txt", desk.text("moves.txt").replacen("shoot", "shoot 9 9 #", 1));
    desk.run("resume r").fails(1, "the script's shot 1 is (9, 9), but the record has");
    desk.run("resume r --p1 gone.txt").fails(1, "--p1");
    assert_eq!(desk.text("r"), stopped);

    desk.write("a.txt", desk.read("moves.txt"));
    assert_eq!(desk.run("resume r --json").json()["shots"], 67);
}

#[test]
fn a_stand_in_plays_on_and_the_replay_shows_both_players() {
    let desk = Desk::new();
    desk.write("a.txt", cut_after(&desk.text("moves.txt"), 5));
    let before = desk.run("--p1 a.txt --p2 12345 --record r").ok();
    let after = desk.run("resume r --p1 random:3").ok();
    let (_, after_the_first_showing) = after.split_once("Number of shots: 10\n").unwrap();
    assert!(desk.run("replay r").ok() == before + after_the_first_showing);
}

#[test]
fn a_killed_match_keeps_every_move() {
    let desk = Desk::new();
    let mut child = desk.spawn("--p1 file:- --p2 12345 --record r --view none");
    let script = desk.text("moves.txt");
    child.stdin.as_mut().unwrap().write_all(cut_after(&script, 3).as_bytes()).unwrap();
    wait_until(|| desk.path("r").exists() && desk.text("r").matches("shoot").count() == 6);
    if cfg!(unix) {
        desk.run("resume r --p1 moves.txt").fails(1, "another battleship is playing");
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let summary = desk.run("replay r --json").json();
    assert_eq!((&summary["status"], &summary["shots"]), (&"unfinished".into(), &6.into()));
}

#[cfg(unix)]
#[test]
fn of_two_resumes_started_together_one_is_refused() {
    let desk = Desk::new();
    desk.run("--p1 1 --p2 2 --record whole --view none").ok();
    for _ in 0..10 {
        desk.write("r", cut_after(&desk.text("whole"), 10));
        let both = [3, 4].map(|seed| desk.spawn(&format!("resume r --p1 hunt:{seed} --json")));
        let mut runs = both.map(common::finish);
        runs.sort_by_key(|run| run.code);
        let [played, refused] = runs;
        assert_eq!(played.ok(), desk.run("replay r --json").ok());
        let causes = ["another battleship is playing", "the match has ended"];
        assert!(causes.iter().any(|cause| refused.err.contains(cause)), "{refused:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_new_data_folder_is_for_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.feed("--p1 human --p2 1", "auto\nendput\n").ok();
    assert_eq!(desk.path("data").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_run_that_fails_before_play_keeps_the_old_record() {
    let desk = Desk::new();
    let old = "battleship record 1\nold";
    desk.write("r", old);
    desk.feed("--p1 1 --p2 file:- --record r", "put Boat EAST 50 0").fails(1, "<stdin>:1");
    desk.run("--p1 1 --p2 2 --record r --gif no/a.gif").fails(1, "no/a.gif");
    desk.run("--p1 1 --p2 2 --record new --gif ./new").fails(1, "both the GIF and the record");
    desk.run("replay r --gif r").fails(1, "both an input and an output");
    desk.run("replay r").fails(1, "r:2");
    assert_eq!(desk.text("r"), old);
}

#[test]
fn a_long_chart_is_folded_into_a_minute() {
    let desk = Desk::new();
    let run = desk.run("--p1 10 --p2 69 --view none --gif a.gif --cell 8");
    assert!(run.err.contains("folds in 4 shots"));
    let delays: Vec<_> = pictures(&desk.read("a.gif")).iter().map(|frame| frame.delay_ms).collect();
    assert_eq!(delays, [vec![500; 106], vec![3000]].concat());
}
