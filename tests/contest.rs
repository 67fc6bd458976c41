//! What surrounds a tournament: entrants, stopping rules and reports.

mod common;

use common::{Desk, without_times};
use serde_json::{Value, json};

fn column(summary: &Value, field: &str) -> Vec<Value> {
    summary["standings"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn entrants_are_named_on_the_command_line_or_in_a_file() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("class/ana")).unwrap();
    desk.write("class/ana/mine.txt", desk.read("moves.txt"));
    desk.write("a=b.txt", desk.read("moves.txt"));
    let file = "\u{feff}[[entrant]]\r\nname = 'Ána'\r\nspec = 'mine.txt'\r\ndir = 'ana'\r\n[[entrant]]\r\nspec = 'ana/mine.txt'\r\n";
    desk.write("class/all.toml", file);
    let summary = desk.run("tournament a=b.txt Ben=hunt:3 --entrants class/all.toml --games 2 --records kept --json").json();
    let mut names = column(&summary, "name");
    names.sort_by_key(Value::to_string);
    assert_eq!(names, ["Ben", "a=b", "mine", "Ána"]);
    assert!(desk.text("kept/index.csv").starts_with(
        "\u{feff}game,record,player1,player2\n1,game-01.record,a=b,Ben\n2,game-02.record,Ben,a=b\n"
    ));
    assert_eq!(desk.run("replay kept/game-12.record --json").json()["players"][1]["name"], "Ána");

    desk.write("class/all.toml", file.replace("dir =", "folder ="));
    desk.run("tournament --entrants class/all.toml").fails(1, "line 4: unknown field `folder`");
    desk.run("tournament A=hunt A=density").fails(2, "two entrants are named `A`");
    desk.run("tournament 'node bot.js' hunt").fails(1, "write `exec:node bot.js`");
    desk.run("tournament moves.txt hunt --csv moves.txt").fails(1, "in use for something else");
}

#[test]
fn every_broken_entrant_is_listed_before_play_or_else_skipped() {
    let desk = Desk::new();
    desk.write(
        "late.txt",
        desk.text("moves.txt").replace("exit", "") + &"shoot 0 0\n".repeat(500) + "shot 1 1\n",
    );
    let command = "tournament late.txt hunt exec:no-such-bot gone.txt density --games 4 --seed 1 --records kept --results r --json";
    let refused = desk.run(command);
    for words in ["unknown command `shot`", "cannot start", "broken: late, exec:no-such-bot, gone;"]
    {
        refused.fails(1, words);
    }
    assert!(!desk.path("kept").exists() && !desk.path("r").exists());

    let summary = desk.run(&format!("{command} --skip-broken")).json();
    assert_eq!(
        (summary["skipped"].as_array().unwrap().len(), &summary["games"], &summary["complete"]),
        (3, &json!(4), &json!(true))
    );
    let whole = desk.run("tournament 1 hunt 2 3 density --games 4 --seed 1 --records all").ok();
    assert!(
        whole.contains("density")
            && desk.text("all/game-13.record") == desk.text("kept/game-13.record"),
        "no game is renumbered"
    );
    desk.write("gone.txt", desk.read("moves.txt"));
    assert_eq!(desk.run(command).json(), summary, "a resumed contest skips the same ones");
}

#[test]
fn one_odd_entrant_decides_nothing_for_the_rest() {
    let desk = Desk::new();
    desk.write("e.toml", "[[entrant]]\nspec = 'densty'\n");
    let command = "tournament ana-3d.txt ana-2d.txt ben-2d.txt --entrants e.toml --games 2 --skip-broken --results r --json";
    let summary = desk.run(command).json();
    assert_eq!(
        [&summary["skipped"][0]["name"], &summary["skipped"][1]["name"]],
        ["ana-3d", "densty"]
    );
    assert_eq!(desk.run(command).json(), summary);
}

#[test]
fn repeats_of_the_same_games_are_no_evidence() {
    let desk = Desk::new();
    let run = |flags| desk.run(&format!("tournament ana-2d.txt ben-2d.txt --json {flags}"));
    let many = run("--games 100 --series 10 --html page");
    assert!(many.err.contains("only repeated") && desk.text("page").contains("only repeated"));
    assert_eq!(column(&many.json(), "elo_error"), column(&run("--games 2").json(), "elo_error"));
    assert_eq!(run("--sprt 0,20").json()["sprt"]["verdict"], Value::Null);
}

#[test]
fn a_sequential_test_stops_at_the_same_series_on_any_number_of_threads() {
    let desk = Desk::new();
    let run = |flags: &str| {
        without_times(
            desk.run(&format!("tournament {flags} --sprt 0,30 --series 10 --seed 1 --json")).json(),
        )
    };
    let better = run("density hunt --threads 1");
    assert_eq!((&better["sprt"]["verdict"], &better["complete"]), (&json!("better"), &json!(true)));
    assert_eq!(run("density hunt --threads 8 --records kept --results r"), better);
    assert_eq!(run("density hunt --results r"), better);
    assert_eq!(better["games"], desk.text("kept/index.csv").lines().count() - 1);
    assert_eq!(run("hunt density")["sprt"]["verdict"], "not_better");
    assert_eq!(run("hunt hunt --games 20")["sprt"]["verdict"], Value::Null);
    desk.run("tournament 1 2 3 --sprt 0,5").fails(2, "two entrants");
    desk.run("tournament 1 2 --sprt 5,0").fails(2, "the lower first");
}

#[test]
fn a_sequential_test_asks_more_of_a_learners_first_series() {
    let desk = Desk::new();
    let games = |player: &str| {
        let flags = "--sprt 0,70 --series 20 --seed 1 --json";
        let summary = desk.run(&format!("tournament {player} random {flags}")).json();
        assert_eq!(summary["sprt"]["verdict"], "better");
        summary["games"].as_u64().unwrap()
    };
    assert_eq!(games("density"), 20);
    assert!(games("admiral") > 20);
}

#[cfg(unix)]
#[test]
fn bots_that_ignore_their_seeds_play_one_series_however_often_it_is_repeated() {
    let desk = Desk::new();
    // Each hides its boat at a cell that depends only on the game's number.
    for (bot, step) in [("a.sh", 7), ("b.sh", 11)] {
        let place = format!(
            "case $line in
                game*) at=${{line#*number=}}; at=$((${{at%% *}} * {step} % 25));;
                place) echo put Boat EAST $((at % 5 - 2)) $((at / 5 - 2)); echo endput; continue;;
            esac"
        );
        common::bots::write_bot(&desk, bot, &place);
    }
    let run = |flags: &str| {
        let bots = "'exec:sh a.sh' 'exec:sh b.sh' --size 5 --fleet Boat --move-ms 20000";
        desk.run(&format!("tournament {bots} --series 10 --json {flags}"))
    };
    let many = run("--games 200");
    assert!(many.err.contains("repeated"), "{many:?}");
    let errors = column(&many.json(), "elo_error");
    assert_eq!(errors, column(&run("--games 20").json(), "elo_error"));
    assert!(errors[0].as_f64() > Some(50.0));
    assert_eq!(run("--sprt 0,20").json()["sprt"]["verdict"], Value::Null);
}

#[test]
fn a_results_file_keeps_the_bounds_of_a_test_to_the_last_digit() {
    let desk = Desk::new();
    let args = "tournament hunt random --sprt 0.21291890726713458,985.6906946328695 --seed 1 --games 4 --results r --json";
    assert_eq!(without_times(desk.run(args).json()), without_times(desk.run(args).json()));
}

#[test]
fn a_gauntlet_has_the_first_entrant_in_every_game() {
    let summary = Desk::new()
        .run("tournament density hunt hunt hunt --gauntlet --games 40 --seed 1 --json")
        .json();
    let figure = |field: &str, entrant: u64| {
        let row = column(&summary, "entrant").iter().position(|own| *own == entrant).unwrap();
        column(&summary, field)[row].as_f64().unwrap()
    };
    assert_eq!([1, 2, 3, 4].map(|entrant| figure("games", entrant)), [120.0, 40.0, 40.0, 40.0]);
    let difference = summary["pairs"][0]["elo_difference"].as_f64().unwrap();
    assert!((difference - (figure("elo", 1) - figure("elo", 2))).abs() < 0.2);
}

#[test]
fn names_stay_text_in_every_report_and_a_large_field_fits_a_terminal() {
    let desk = Desk::new();
    desk.write("e.toml", "[[entrant]]\nname = \"=1+1,\\\"<script>\\u001b\"\nspec = 'hunt'\n");
    let text = desk
        .run(&format!(
            "tournament {} --entrants e.toml --games 2 --csv a.csv --html a.html",
            "hunt ".repeat(26)
        ))
        .ok();
    assert!(
        text.lines().all(|line| line.chars().count() <= 80) && !text.contains('\x1b'),
        "{text}"
    );
    assert!(desk.text("a.csv").contains(r#","'=1+1,""<script>\u{1b}","#));
    let page = desk.text("a.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http"));
}
