//! A tournament's results file: going on after a break, and merging shards.

mod common;

use std::process::Command;

use common::{Desk, finish, wait_until, without_times};

const FIELD: &str = "tournament random hunt Dora=density moves.txt --games 10 --series 4 --json";

#[test]
fn a_resumed_contest_takes_no_other_contests_records() {
    let desk = Desk::new();
    desk.run("tournament hunt random --games 2 --records kept").ok();
    desk.run("tournament density random --games 2 --results r").ok();
    desk.run("tournament density random --games 2 --results r --records kept")
        .fails(1, "another tournament");
}

#[test]
fn a_contest_goes_on_from_wherever_its_file_was_cut() {
    let desk = Desk::new();
    let whole = without_times(desk.run(&format!("{FIELD} --results r --records kept")).json());
    let (file, index) = (desk.read("r"), desk.text("kept/index.csv"));
    let heading = file.iter().position(|&byte| byte == b'\n').unwrap();
    for length in [heading, heading + 1, heading + 40, file.len() / 2, file.len() - 1, file.len()] {
        desk.write("r", &file[..length]);
        assert_eq!(
            without_times(
                desk.run(&format!("{FIELD} --results r --records kept --threads 3")).json()
            ),
            whole
        );
        assert_eq!((desk.text("r").lines().count(), &desk.text("kept/index.csv")), (19, &index));
    }
    assert_eq!(without_times(desk.run("standings r --json").json()), whole);

    let before = desk.read("r");
    for (flags, what) in [
        ("--seed 1", "--seed"),
        ("--size 11", "the rules"),
        ("--gauntlet", "--gauntlet"),
        ("--game-ms 9", "-ms"),
        ("hunt", "the number of entrants"),
    ] {
        desk.run(&format!("{FIELD} --results r {flags}")).fails(1, what);
    }
    desk.write("moves.txt", desk.text("moves.txt").replacen("endput", "endput\nshoot 0 0", 1));
    desk.run(&format!("{FIELD} --results r")).fails(1, "the entrant moves");
    desk.run(&format!("{FIELD} --results ana-2d.txt"))
        .fails(1, "ana-2d.txt:1: this is not a file that");
    assert!(desk.read("r") == before);
}

#[cfg(unix)]
#[test]
fn any_signal_gives_the_standings_so_far_and_a_second_run_is_refused() {
    let desk = Desk::new();
    let command = "tournament hunt density --games 1000000000 --results r --json";
    let lines = || std::fs::read_to_string(desk.path("r")).map_or(0, |text| text.lines().count());
    for (name, code) in
        [("TERM", Some(143)), ("KILL", None), ("HUP", Some(129)), ("INT", Some(130))]
    {
        let (before, child) = (lines(), desk.spawn(command));
        wait_until(|| lines() > before + 2);
        desk.run(command).fails(1, "another battleship");
        common::signal(&child, name);
        let run = finish(child);
        assert!(
            run.code == code && (code.is_none() || run.out.contains(r#""interrupted":true"#)),
            "{run:?}"
        );
    }
    assert_eq!(desk.run("standings r --json").json()["games"], 100 * (lines() - 1));
}

#[test]
fn shards_merge_to_the_whole_and_no_game_counts_twice() {
    let desk = Desk::new();
    for shard in 1..=3 {
        desk.run(&format!("{FIELD} --seed 5 --shard {shard}/3 --results s{shard} --records kept"))
            .ok();
    }
    let whole = without_times(desk.run(&format!("{FIELD} --seed 5 --results all")).json());
    desk.write("joined", desk.text("s1") + &desk.text("s2") + &desk.text("s3"));
    for files in ["s3 s1 s2", "s1 s1 all s2", "joined"] {
        assert_eq!(without_times(desk.run(&format!("standings {files} --json")).json()), whole);
    }
    assert_eq!(desk.text("kept/index.csv").lines().count(), 61);
    let part = desk.run("standings s1 s3 --json");
    assert!(part.err.contains("20 games missing, from shard 2/3"), "{part:?}");
    assert_eq!(part.json()["complete"], false);

    desk.run(&format!("{FIELD} --seed 6 --results other")).ok();
    desk.run("standings s1 other").fails(1, "they differ in --seed");
    desk.run(&format!("{FIELD} --seed 5 --shard 2/3 --results s1")).fails(1, "--shard");
    desk.run(&format!("{FIELD} --shard 1/3")).fails(2, "--seed");
    desk.run(&format!("{FIELD} --seed 5 --shard 0/3")).fails(2, "counting from 1");
}

#[test]
#[ignore = "needs GNU parallel, which CI installs"]
fn the_documented_gnu_parallel_recipe_gives_the_whole_contest() {
    let (desk, page) = (Desk::new(), include_str!("../docs/tournaments.md"));
    let recipe: Vec<_> = page
        .lines()
        .skip_while(|line| !line.starts_with("    seed="))
        .take_while(|line| !line.is_empty())
        .collect();
    desk.write("class.toml", "[[entrant]]\nspec = 'hunt'\n[[entrant]]\nspec = 'density'\n");
    let path =
        format!("{}:{}", desk.program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let run = Command::new("sh")
        .args(["-ec", &recipe.join("\n")])
        .env("PATH", path)
        .current_dir(desk.path("."))
        .output()
        .unwrap();
    assert!(run.status.success() && desk.text("class.html").contains("1000 games"), "{run:?}");
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let desk = Desk::new();
    desk.write("r", include_bytes!("fixtures/version-1.results"));
    insta::assert_snapshot!(desk.run("standings r --csv a.csv").ok() + &desk.text("a.csv"));
}

#[test]
fn the_version_2_fixture_opens_whole() {
    let desk = Desk::new();
    desk.write("r", include_bytes!("fixtures/version-2.results"));
    insta::assert_snapshot!(desk.run("standings r --csv a.csv").ok() + &desk.text("a.csv"));
}

#[test]
fn a_released_file_is_resumed_and_keeps_its_series() {
    let desk = Desk::new();
    let released = include_str!("fixtures/version-1-unfinished.results");
    desk.write("r", released);
    let before = desk.run("standings r --json").json();
    let after = desk.run("tournament hunt density moves.txt --results r --json");
    assert!(after.err.contains("played by battleship 0.1.0 and "), "{after:?}");
    let after = without_times(after.json());
    assert_eq!([&before["games"], &after["games"]], [12, 30]);
    assert!(desk.text("r").starts_with(released));
    desk.write("old", released);
    assert_eq!(without_times(desk.run("standings old r --json").json()), after);
}

#[test]
fn a_torn_first_line_is_begun_afresh_and_a_huge_file_is_refused() {
    let desk = Desk::new();
    let command = format!("{FIELD} --seed 1 --results r");
    let whole = without_times(desk.run(&command).json());
    desk.write("r", &desk.read("r")[..60]);
    assert_eq!(without_times(desk.run(&command).json()), whole);

    std::fs::File::options().write(true).open(desk.path("r")).unwrap().set_len(2 << 30).unwrap();
    for command in [&command, "standings r"] {
        desk.run(command).fails(1, "cannot read r: it is over the limit of 1024 MiB");
    }
}

#[test]
fn a_finished_contest_goes_on_with_more_games() {
    let desk = Desk::new();
    let run = |flags: &str| {
        desk.run(&format!("tournament hunt density expert --series 4 --seed 1 --json {flags}"))
    };
    let whole = without_times(run("--games 40 --records all").json());
    run("--games 2 --results r --records kept").ok();
    run("--games 6 --results r --records kept").ok();
    assert_eq!(without_times(run("--games 40 --results r --records kept").json()), whole);
    assert_eq!(without_times(desk.run("standings r --json").json()), whole);
    assert_eq!(desk.text("kept/index.csv"), desk.text("all/index.csv"));
    assert_eq!(desk.path("kept").read_dir().unwrap().count(), 121);
    assert_eq!(desk.text("kept/game-005.record"), desk.text("all/game-005.record"));
    run("--games 6 --results r").fails(1, "may only grow");
}

#[cfg(unix)]
#[test]
fn a_contest_is_not_resumed_with_an_edited_bot() {
    let desk = Desk::new();
    common::bots::write_bot(&desk, "b.sh", "");
    let command = "tournament 'Bea=exec:sh b.sh' hunt --size 5 --fleet Boat --results r --games";
    desk.run(&format!("{command} 2")).ok();
    desk.run(&format!("{command} 4")).ok();
    assert!(desk.text("r").contains(env!("CARGO_PKG_VERSION")));
    common::bots::write_bot(&desk, "b.sh", ": better");
    desk.run(&format!("{command} 6")).fails(1, "the entrant Bea");

    desk.write("run.sh", "exec sh ./b.sh");
    let command = command.replace("b.sh", "run.sh").replace("--results r", "--results wrapped");
    desk.run(&format!("{command} 2")).ok();
    common::bots::write_bot(&desk, "b.sh", ": best");
    desk.run(&format!("{command} 4")).fails(1, "the entrant Bea");
}

#[test]
fn two_files_that_disagree_on_a_series_are_an_error_in_either_order() {
    let desk = Desk::new();
    desk.run("tournament hunt density --games 2 --results a").ok();
    desk.write("b", desk.text("a").replacen("\"shots\":", "\"shots\":1", 1));
    for files in ["a b", "b a"] {
        desk.run(&format!("standings {files}")).fails(1, "series 0 was played twice");
    }
}

#[cfg(unix)]
#[test]
fn a_slow_start_does_not_cut_another_runs_file() {
    let desk = Desk::new();
    let command = "tournament hunt a.txt --seed 1 --results r";
    // The slow run has looked for its results file by the time that it opens this pipe.
    desk.shell("mkfifo a.txt").ok();
    let slow = desk.spawn(command);
    let mut pipe = std::fs::File::options().write(true).open(desk.path("a.txt")).unwrap();
    std::fs::rename(desk.path("moves.txt"), desk.path("a.txt")).unwrap();
    desk.run(command).ok();
    let finished = desk.read("r");

    std::io::Write::write_all(&mut pipe, &desk.read("a.txt")).unwrap();
    drop(pipe);
    finish(slow).fails(1, "another battleship has begun it meanwhile");
    assert!(desk.read("r") == finished);
}

#[test]
fn every_report_of_a_partial_run_counts_the_same_games() {
    let desk = Desk::new();
    desk.run("tournament hunt density --games 400 --series 10 --results r --csv a.csv").ok();
    assert!(desk.text("a.csv").lines().skip(1).all(|row| row.ends_with(",complete")));
    desk.write("part", desk.text("r").split_inclusive('\n').take(4).collect::<String>());
    desk.run("standings part --csv a.csv --html a.html").ok();
    let (csv, page) = (desk.text("a.csv"), desk.text("a.html"));
    assert!(csv.lines().skip(1).all(|row| row.ends_with(",partial: 370 of 400 games missing")));
    assert!(page.contains("30 games") && page.contains("370 of 400 games missing"), "{page}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_page_accounts_for_every_game() {
    let desk = Desk::new();
    let command = "tournament hunt density --games 100000000 --results r --html a.html --json";
    let child = desk.spawn(command);
    wait_until(|| std::fs::read_to_string(desk.path("r")).is_ok_and(|r| r.lines().count() > 3));
    common::signal(&child, "INT");
    let summary: serde_json::Value = serde_json::from_str(&finish(child).out).unwrap();
    let missing = 100_000_000 - summary["games"].as_u64().unwrap();
    assert!(desk.text("a.html").contains(&format!("{missing} of 100000000 games missing")));
}
