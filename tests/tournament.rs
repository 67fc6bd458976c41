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
fn the_page_has_a_title_and_a_date_and_links_each_pair_to_its_records() {
    let desk = Desk::new();
    desk.write("site/.keep", "");
    let flags = "--records 'our #1 games' --html site/league.html";
    desk.run(&format!("tournament hunt density random --games 2 --seed 1 --results r {flags}"))
        .ok();
    let page = desk.text("site/league.html");
    assert!(page.contains("<title>Battleship: ") && page.contains(" and random</h1>"), "{page}");
    assert!(page.contains(&chrono::Local::now().format("%B %Y. 6 games").to_string()));
    let games = page.split_once(r#"<li id="games-1-3"><b>hunt and random</b>"#).unwrap().1;
    assert!(
        games.starts_with(r#": <a href="../our%20%231%20games/game-3.record">3</a>"#),
        "{games}"
    );
    assert!(
        desk.text("our #1 games/game-3.record").contains("random") && page.contains("#games-1-3")
    );

    desk.run(&format!("standings r --title '<Class 4>' {flags}")).ok();
    let page = desk.text("site/league.html");
    assert!(page.contains("<h1>&lt;Class 4&gt;</h1>") && page.matches(".record\"").count() == 6);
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
