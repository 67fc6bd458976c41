//! Rectangles, shapes, salvos and answers, through the program as a user runs it.

mod common;

use common::{Desk, pictures};
use serde_json::json;

const OWN: &str = "--size 7x9 --fleet 6,Hook=X./X./XX,Hook --touching";
const TWO_BOATS: &str = "--size 5 --fleet 1,1 --turns salvo";
const BOATS_PLACED: &str = "put Boat EAST A1\nput Boat EAST C1\nendput\n";

#[test]
fn every_command_takes_every_kind_of_turn_and_answer() {
    let desk = Desk::new();
    for (turns, answers) in
        [("salvo", "hit"), ("salvo", "named"), ("burst", "sunk"), ("streak", "hit")]
    {
        let rules = format!("{OWN} --turns {turns} --answers {answers}");
        let played = desk
            .run(&format!("--p1 expert:1 --p2 admiral:2 {rules} --record m.record --gif m.gif"))
            .ok();
        assert_eq!(desk.run("replay m.record").ok(), played);
        assert!(!pictures(&desk.read("m.gif")).is_empty());
        let review = desk.run("review m.record --json").json();
        assert!(review["players"][0]["accuracy"].as_f64() > Some(85.0), "{rules}: {review}");
        let odds = desk.run("odds m.record --shot 12 --json").json();
        assert_eq!((odds["cells"].as_array().unwrap().len(), &odds["exact"]), (9, &json!(true)));
        desk.run(&format!("sim hunt density {rules} --games 20")).ok();
        desk.run(&format!(
            "tournament hunt admiral {rules} --games 4 --results {turns}{answers}.results"
        ))
        .ok();
        desk.run(&format!("standings {turns}{answers}.results")).ok();
    }
}

#[test]
fn the_plain_gif_of_a_rectangle_has_its_shape() {
    let desk = Desk::new();
    desk.run(&format!("--p1 1 --p2 2 {OWN} --view none --gif m.gif --gif-style plain --cell 1"))
        .ok();
    let last = pictures(&desk.read("m.gif")).pop().unwrap();
    assert_eq!((last.width, last.height), (7, 2 * 9 + 1));
}

#[test]
fn rules_that_cannot_be_played_are_refused() {
    let desk = Desk::new();
    for (rules, code, cause) in [
        ("--size 10x14 --dims 3", 2, "a rectangular board is 2D"),
        ("--size 8 --fleet 10", 1, "the Ship10 is too large for a 8×8 board"),
        ("--fleet Hook=X.X", 2, "more than one piece"),
        ("--size 5x6 --fleet 5,5,5,5", 1, "the fleet does not fit on a 5×6 board"),
    ] {
        desk.run(&format!("--p1 hunt --p2 hunt {rules}")).fails(code, cause);
    }
}

#[test]
fn a_script_may_name_its_cells() {
    let desk = Desk::new();
    desk.write(
        "named.txt",
        "put Carrier EAST A1:2\nput Bomber WEST b3:1\nendput\nshoot B4:3\nshoot j10:10\n",
    );
    desk.write(
        "counted.txt",
        "put Carrier EAST 0 -2 1\nput Bomber WEST 0 2 0\nendput\nshoot 1 3 2\nshoot 9 9 9\n",
    );
    let [named, counted] =
        ["named", "counted"].map(|name| desk.run(&format!("--p1 {name}.txt --p2 1 --reveal")).ok());
    assert_eq!(named, counted);

    desk.write(
        "hook.txt",
        "put Ship6 EAST 1 3\nput Hook SOUTH A5\nput Hook NORTH 4 5\nendput\nshoot H9\n",
    );
    let report = desk.run(&format!("check hook.txt {OWN}"));
    assert!((report.out + &report.err).contains("the shot at H9 is outside the 7×9 board"));
}

#[test]
fn a_refused_put_with_numbers_gets_the_line_that_was_probably_meant() {
    let desk = Desk::new();
    for (line, advice) in [
        ("put Carrier EAST 0 9", "write `put Carrier EAST A10` or `put Carrier EAST 0 7`"),
        ("put Carrier EAST 6 10", "write `put Carrier EAST F10` or `put Carrier EAST 5 7`"),
    ] {
        desk.write("a.txt", line);
        desk.run("--p1 a.txt --p2 1").fails(1, advice);
    }
}

#[test]
fn a_script_that_runs_out_in_a_salvo_fires_what_it_has_called() {
    let desk = Desk::new();
    desk.write("a.txt", format!("{BOATS_PLACED}shoot A1\n"));
    let summary = desk.run(&format!("--p1 a.txt --p2 a.txt {TWO_BOATS} --json")).json();
    assert_eq!(
        (&summary["status"], &summary["players"][0]["sunk"]),
        (&json!("unfinished"), &json!(1))
    );
}

#[test]
fn a_computer_that_resumes_in_the_middle_of_a_salvo_fires_as_it_would_have() {
    let desk = Desk::new();
    desk.run("--p1 expert:1 --p2 hunt:2 --rules salvo --size 7 --view none --record whole").ok();
    let whole = desk.text("whole");
    for lines in 19..40 {
        desk.write("cut", whole.split_inclusive('\n').take(lines).collect::<String>());
        desk.run("resume cut --view none").ok();
        assert_eq!(desk.text("cut"), whole, "from line {lines}");
    }
}

#[test]
fn a_person_types_a_salvo_on_one_line() {
    let desk = Desk::new();
    desk.write("b.txt", format!("{BOATS_PLACED}shoot E5\n"));
    let moves = format!("{BOATS_PLACED}A1\na1, b2\nshoot 2 0; shoot 3 3\n");
    let run = desk.feed(&format!("--p1 human --p2 b.txt {TWO_BOATS} --record m.record"), &moves);
    assert!((run.out + &run.err).contains("name 2 cells in one move, not 1"));
    assert!(
        desk.text("m.record")
            .ends_with("shoot 2 0  # player 1: sunk Boat\nend won winner=1 shots=4\n")
    );
}

#[cfg(unix)]
#[test]
fn a_bot_calls_its_whole_salvo_before_it_hears_a_result() {
    let desk = Desk::new();
    desk.write("b.txt", "put Hook NORTH A1\nput Ship6 EAST A5\nendput\n");
    desk.write("moves", "put Hook EAST A1\nput Ship6 EAST A5\nendput\nshoot A1\nshoot B1\n");
    let rules = "--size 6x5 --fleet Hook=X./XX,6 --turns salvo --answers named";
    desk.run(&format!(
        "--p1 'exec:cat moves' --p2 b.txt {rules} --no-sandbox --view none --log log"
    ))
    .ok();
    let log = desk.text("log");
    let sent: Vec<_> = log.lines().filter_map(|line| Some(line.split_once("] > ")?.1)).collect();
    assert!(
        sent[1].starts_with("game size=6x5 dims=2 touching=no turns=salvo answers=named seed=")
    );
    let expected = [
        "shape Hook X./XX",
        "shape Ship6 X/X/X/X/X/X",
        "fleet Hook Ship6",
        "place",
        "salvo 2",
        "turn",
        "turn",
        "result 0 0 hit Hook",
        "result 1 0 water",
    ];
    assert_eq!(sent[2..11], expected);
}

#[test]
fn a_salvo_that_the_first_release_stored_opens_as_a_burst() {
    let desk = Desk::new();
    for name in ["version-1-salvo.record", "version-1.results", "version-2.record"] {
        desk.write(name, std::fs::read(format!("tests/fixtures/{name}")).unwrap());
    }
    desk.run("replay version-1-salvo.record --view none --record new.record").ok();
    assert!(
        desk.text("new.record")
            .starts_with("battleship record 2\nrules size=5 dims=2 touching=yes turns=burst")
    );
    desk.write("old.results", desk.text("version-1.results").replace("alternate", "salvo"));
    desk.run("standings old.results --html old.html").ok();
    assert!(desk.text("old.html").contains("Turns: burst"));

    desk.run("replay version-2.record --view none --record copy.record").ok();
    assert_eq!(desk.text("copy.record"), desk.text("version-2.record"));
}

#[test]
fn a_review_judges_a_salvo_by_what_was_known_before_it() {
    let desk = Desk::new();
    desk.write("a.txt", "put Destroyer EAST A1\nput Boat EAST E5\nput Boat EAST A5\nendput\nshoot E5\nshoot D4\nshoot E5\nshoot A1\nshoot B1\nshoot A5\n");
    desk.write(
        "b.txt",
        format!(
            "{}endput\nshoot C3\nshoot C4\n",
            desk.text("a.txt").split("endput").next().unwrap()
        ),
    );
    let grades = |turns| {
        desk.run(&format!("--p1 a.txt --p2 b.txt --size 5 --fleet 2,1,1 --turns {turns} --view none --record m.record")).ok();
        let review = desk.run("review m.record --json").json();
        [1, 2].map(|at| review["shots"][at]["grade"] == "wasted")
    };
    // D4 is next to the Boat that the first shot sank. The third shot repeats the first.
    assert_eq!(grades("burst"), [true, true]);
    assert_eq!(grades("salvo"), [false, true]);
}

#[cfg(feature = "server")]
mod on_a_server {
    use super::{
        common::{http::Server, matches::Seat},
        *,
    };

    #[test]
    fn a_salvo_is_one_move_and_outlasts_a_restart() {
        let desk = Desk::new();
        let server = Server::start(desk.command("serve"));
        let options =
            json!({"size": "6x5", "fleet": "Hook=X./XX,2", "turns": "salvo", "answers": "named"});
        let [ana, ben] = Seat::pair(&server, options);
        for seat in [&ana, &ben] {
            seat.play_all(&server, &["put hook north a1", "put Destroyer EAST E5", "endput"]);
        }
        ana.play(&server, "A1").is(422);
        let scene = ana.play_all(&server, &["A1 C3"])["scene"].clone();
        assert_eq!(scene["rules"]["shapes"], json!({"Hook": "X./XX"}));
        assert_eq!(
            scene["shots"][0],
            json!({"by": 1, "cell": [0, 0, 0], "result": "hit", "craft": "Hook"})
        );
        assert_eq!((&scene["turn"], &scene["shots_to_call"]), (&json!(2), &json!(2)));
        drop(server);
        assert_eq!(ana.get(&Server::start(desk.command("serve")))["scene"], scene);
    }

    #[test]
    fn a_rule_set_keeps_its_own_size() {
        let desk = Desk::new();
        let server = Server::start(desk.command("serve"));
        let game = server
            .post("/api/games", json!({"kind": "battleship", "rules": "gamepigeon-8"}))
            .is(201);
        assert_eq!(game["scene"]["rules"]["size"], 8);
    }
}
