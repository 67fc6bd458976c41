//! `battleship advise`, `POST /api/advice` and `battleship engine`.

mod common;

use common::Desk;
use serde_json::json;

const POSITION: &str = "E5 miss\nF6 hit\nG6 hit\n";
const IMPOSSIBLE: &str = "A1 hit\n# a comment\nB1 miss\nA2 miss\nJ9 miss\n";

#[test]
fn a_file_and_standard_input_get_the_same_advice() {
    let desk = Desk::new();
    desk.write("position.txt", POSITION);
    let text = desk.run("advise position.txt").ok();
    insta::assert_snapshot!(text);
    assert_eq!(desk.feed("advise -", POSITION).ok(), text);

    let advice = desk.feed("advise --json --shots 3", POSITION).json();
    assert_eq!((&advice["exact"], &advice["error"]), (&json!(true), &json!(0.0)));
    assert_eq!(advice["shots"].as_array().unwrap().len(), 3);
    assert_eq!((&advice["cells"][4][4], &advice["cells"][5][5]), (&json!(0.0), &json!(1.0)));
}

#[test]
fn the_odds_of_an_empty_board_are_those_of_the_odds_command() {
    let desk = Desk::new();
    for rules in ["classic", "gamepigeon-8", "russian"] {
        let [advice, odds] = ["advise", "odds"]
            .map(|verb| desk.run(&format!("{verb} --rules {rules} --json")).json());
        assert!(
            ["cells", "layouts", "exact", "error"].iter().all(|field| advice[field] == odds[field])
        );
    }
}

#[test]
fn an_impossible_position_gets_no_odds() {
    let run = Desk::new().feed("advise - --json", IMPOSSIBLE);
    run.fails(1, "line 4: no layout fits after `A2 miss`");
    assert_eq!(run.out, "");
}

#[test]
fn the_prompts_keep_the_position_for_next_time() {
    let desk = Desk::new();
    desk.feed("advise --prompts --rules course", "a1 hit\nb1 miss\nmiss\nundo\nquit\n").ok();
    // A pipe without `--prompts` is a position of its own.
    assert!(desk.feed("advise", "J10 hit\nJ9 miss\n").ok().contains("Fire at I10."));
    let again = desk.feed("advise --prompts", "quit\n");
    assert!(again.err.contains("the position that you left, with 2 marks"), "{}", again.err);
    assert!(again.ok().contains("Fire at A2. A2 is a certain hit."));
}

#[test]
fn a_position_that_was_kept_in_version_1_opens_whole() {
    let desk = Desk::new();
    let kept = include_str!("fixtures/version-1.position");
    desk.write("data/position.txt", kept);
    desk.feed("advise --prompts", "E1 miss\n").ok();
    assert_eq!(desk.text("data/position.txt"), format!("{kept}E1 miss\n"));
}

#[cfg(all(unix, feature = "tui"))]
#[test]
fn the_menu_opens_the_position_that_the_full_screen_was_left_in() {
    let desk = Desk::new();
    let mut window = common::window::Window::open(&desk, "advise --rules course");
    window.shows("Fire at").press("a1x").shows("Latest: A1 hit").press("q").exits_restored(0);
    let mut window = common::window::Window::open(&desk, "advise");
    window.shows("Latest: A1 hit").press("q").exits_restored(0);
}

#[cfg(feature = "server")]
#[test]
fn the_server_gives_the_same_advice() {
    let desk = Desk::new();
    let server = common::http::Server::start(desk.command("serve"));
    let ask = |fields| server.post("/api/advice", fields);
    let advice =
        ask(json!({"position": POSITION, "rules": "hasbro", "size": 9, "shots": 2})).is(200);
    assert_eq!(
        advice,
        desk.feed("advise --rules hasbro --size 9 --shots 2 --json", POSITION).json()
    );

    let refusal = ask(json!({"position": IMPOSSIBLE})).is(422);
    assert_eq!((&refusal["line"], &refusal["impossible"]["cell"]), (&json!(4), &json!([0, 1])));
    assert_eq!(ask(json!({"position": "Z9 hit"})).is(422)["line"], 1);
    ask(json!({"shots": 33})).is(422);

    let fleet = server.post("/api/fleet", json!({"rules": "russian"})).is(200);
    assert_eq!(fleet["lines"].as_array().unwrap().len(), 10);
}

fn engine(desk: &Desk, spec: &str) -> String {
    let command =
        format!("exec:{} engine {spec}", shlex::try_quote(desk.program.to_str().unwrap()).unwrap());
    shlex::try_quote(&command).unwrap().into_owned()
}

#[test]
fn the_engine_passes_check_under_every_kind_of_rules() {
    let desk = Desk::new();
    for rules in [
        "",
        "--rules salvo",
        "--rules hasbro --size 12x8 --fleet 6,Hook=X./X./XX",
        "--dims 3 --size 7 --answers hit",
    ] {
        desk.run(&format!("check {} --games 2 {rules}", engine(&desk, "admiral"))).ok();
    }
}

#[test]
fn the_engine_learns_over_a_series() {
    let desk = Desk::new();
    let players = format!("{} expert", engine(&desk, "admiral"));
    let summary = desk
        .run(&format!(
            "tournament {players} --rules classic --games 100 --series 100 --seed 1 --json"
        ))
        .json();
    let standings = summary["standings"].as_array().unwrap();
    let expert = standings.iter().find(|standing| standing["name"] == "expert").unwrap();
    // `expert` wins about 12 of these, and about 45 if `admiral` does not learn.
    assert!(expert["wins"].as_u64().unwrap() < 30, "{summary}");
}

#[test]
fn the_engine_tells_standard_error_of_a_line_that_it_cannot_use() {
    let run = Desk::new()
        .feed("engine expert --names", "battleship 1\ngame size=10\nnonsense\nturn\nquit\n");
    assert!(run.err.contains("line 3, `nonsense`"), "{}", run.err);
    assert!(run.ok().starts_with("shoot "));
}
