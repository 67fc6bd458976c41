//! `battleship tournament`

mod common;

use common::{Desk, without_times};
use serde_json::json;

#[test]
fn results_depend_on_the_seed_and_not_on_threads() {
    let desk = Desk::new();
    let run = |flags| {
        without_times(
            desk.run(&format!("tournament random hunt density hunt --games 39 --json {flags}"))
                .json(),
        )
    };
    let summary = run("--seed 1 --threads 1");
    assert_eq!(summary, run("--seed 1 --threads 3"));
    assert_ne!(summary["pairs"], run("--seed 2")["pairs"]);

    let standings = summary["standings"].as_array().unwrap();
    assert_eq!(
        standings.iter().map(|entrant| entrant["spec"].as_str().unwrap()).collect::<Vec<_>>(),
        ["density", "hunt", "hunt", "random"]
    );
    assert!(
        standings
            .iter()
            .all(|entrant| entrant["games"] == 120 && entrant["elo_error"].as_f64().unwrap() > 0.0)
    );
    assert_eq!(summary["pairs"].as_array().unwrap().len(), 6);
}

#[test]
fn sides_are_swapped_and_records_replay() {
    let desk = Desk::new();
    let command = "tournament moves.txt density --games 2 --seed 1 --records kept --json";
    let summary = desk.run(command).json();
    let replays =
        [1, 2].map(|game| desk.run(&format!("replay kept/game-{game}.record --json")).json());
    assert_eq!(
        replays.each_ref().map(|replay| &replay["players"][0]["name"]),
        ["moves", "density"]
    );
    assert_eq!(replays.each_ref().map(|replay| &replay["winner"]), [2, 1]);
    assert_eq!(summary["pairs"][0]["wins_b"], 2);
    desk.run(command).fails(1, "another tournament");
}

#[test]
fn a_script_that_runs_out_loses() {
    let desk = Desk::new();
    let last =
        &desk.run("tournament moves.txt random --games 4 --seed 1 --json").json()["standings"][1];
    assert_eq!(
        (&last["spec"], &last["forfeit_reasons"]),
        (&json!("file:moves.txt"), &json!({"out_of_shots": 4}))
    );
}

#[test]
fn expert_hides_well_enough_to_beat_density() {
    let summary = Desk::new()
        .run("tournament expert density --rules classic --games 400 --seed 1 --json")
        .json();
    assert!(summary["pairs"][0]["wins_a"].as_u64().unwrap() >= 240, "{summary}");
}

#[test]
fn bad_entries_are_refused() {
    let desk = Desk::new();
    desk.run("tournament hunt").fails(2, "2 to 1000 entrants");
    desk.run("tournament hunt human").fails(2, "`human`");
    desk.run("tournament hunt moves.txt --rules classic").fails(1, "moves.txt:8");
}
