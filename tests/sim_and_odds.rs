//! `battleship sim`, `battleship odds`, and the strategies in a match.

mod common;

use common::Desk;
use serde_json::Value;

fn sim(args: &str) -> Value {
    let mut summary = Desk::new().run(&format!("sim {args} --json")).json();
    summary["results"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|result| result["seconds"] = 0.into());
    summary
}

#[test]
fn results_depend_on_the_seed_and_not_on_threads() {
    let args = "random hunt density expert:5 --rules classic --games 40";
    let one = sim(&format!("{args} --seed -7 --threads 1"));
    assert_eq!(one, sim(&format!("{args} --seed -7 --threads 3")));
    assert_ne!(one["results"], sim(&format!("{args} --seed 8"))["results"]);
    assert_eq!((&one["seed"], &one["uniform"]), (&"-7".into(), &true.into()));
    let bars = one["results"][3]["histogram"].as_object().unwrap();
    assert_eq!(bars.values().map(|times| times.as_u64().unwrap()).sum::<u64>(), 40);
}

#[test]
fn every_player_meets_the_same_layouts() {
    let desk = Desk::new();
    let sweep: String = (0..100).map(|at| format!("shoot {} {}\n", at % 10, at / 10)).collect();
    desk.write("sweep.txt", format!("endput\n{sweep}"));
    let summary =
        desk.feed("sim sweep.txt file:- --games 200 --json", &desk.text("sweep.txt")).json();
    assert_eq!(summary["results"][0]["histogram"], summary["results"][1]["histogram"]);
    assert_eq!(summary["results"][0]["forfeits"], 0);
}

#[test]
fn a_script_that_runs_out_clears_no_board() {
    let result = &sim("moves.txt --games 5 --seed 1")["results"][0];
    assert_eq!(
        (&result["games"], &result["forfeits"], &result["mean"]),
        (&5.into(), &5.into(), &Value::Null)
    );
}

#[test]
fn a_crowded_fleet_is_owned_up_to() {
    let run = Desk::new().run("sim hunt --size 13 --fleet 4,4,4,3,3,3,3,3,2,2,2,2,2,2,2,1,1,1,1,1,1,1,1,1 --games 3 --json");
    assert!(run.err.contains("too crowded"));
    assert_eq!(run.json()["uniform"], false);
    Desk::new().run("sim hunt --size 5").fails(1, "does not fit on a 5×5 board; `--size 6` works");
}

#[test]
fn the_report_has_the_mean_and_a_histogram() {
    let report = Desk::new().run("sim hunt --games 500 --seed 1").ok();
    assert!(
        report.contains(" ± ") && report.contains("median") && report.contains("% █"),
        "{report}"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_there_is() {
    use std::io::BufRead;

    let desk = Desk::new();
    let mut child = desk.spawn("sim hunt --games 100000000000 --json");
    // The seed is told once Ctrl-C is being listened for.
    std::io::BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    common::signal(&child, "INT");
    let run = common::finish(child);
    assert_eq!(run.code, Some(130));
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["interrupted"], true);
}

#[test]
fn a_resumed_strategy_plays_on_as_it_would_have() {
    let desk = Desk::new();
    desk.run("--p1 expert:1 --p2 hunt:2 --rules classic --record whole").ok();
    let whole = desk.text("whole");
    desk.write("part", &whole[..whole.len() * 2 / 3]);
    desk.run("resume part").ok();
    assert_eq!(desk.text("part"), whole);
}

#[test]
fn odds_of_an_empty_board() {
    let desk = Desk::new();
    insta::assert_snapshot!(desk.run("odds --rules classic --size 5").ok());
    let cube = desk.run("odds --dims 3 --size 5 --fleet Boat --json").json();
    assert_eq!((&cube["layouts"], &cube["cells"][4][3][2]), (&"125".into(), &0.008.into()));
    let sampled = desk.run("odds --rules russian --json").json();
    assert_eq!((&sampled["exact"], &sampled["layouts"]), (&false.into(), &Value::Null));
    desk.run("odds --size 5").fails(1, "does not fit");
}

#[test]
fn odds_of_a_moment_in_a_record() {
    let desk = Desk::new();
    desk.write("a.txt", "put Destroyer EAST -1 -2\nendput\nshoot 0 0\nshoot 1 0\n");
    desk.run("--p1 a.txt --p2 a.txt --record r").ok();
    let odds = |flags| desk.run(&format!("odds r {flags} --json")).json();
    let after_a_hit = odds("--shot 1 --board 2");
    assert_eq!((&after_a_hit["layouts"], &after_a_hit["cells"][0][1]), (&"2".into(), &0.5.into()));
    assert_eq!(odds("--shot 1 --board 1")["layouts"], "180");
    assert_eq!(odds("")["layouts"], "1");
    desk.run("odds r --shot 4").fails(1, "the match has 3 shots");
    desk.run("odds r --size 7").fails(2, "--size");
}
