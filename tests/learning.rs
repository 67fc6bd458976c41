//! `admiral` against a person, whom it knows from earlier matches.

mod common;

use common::Desk;

/// Every ship lies along the edge.
const FLEET: &str = "put Carrier EAST A1; put Battleship EAST A10; put Cruiser SOUTH J1; put Submarine SOUTH J5; put Destroyer SOUTH A4";

fn sweep() -> impl Iterator<Item = String> {
    (0..100).map(|at| format!("{} {}", at % 10, at / 10))
}

/// The computer's shots, and what was said.
fn play(desk: &Desk, flags: &str) -> (u64, String) {
    let moves = format!(
        "{}\nendput\n{}\n",
        FLEET.replace("; ", "\n"),
        sweep().collect::<Vec<_>>().join("\n")
    );
    let run =
        desk.feed(&format!("--p1 human --p2 admiral:1 --rules classic --json {flags}"), &moves);
    let said = run.err.clone();
    (run.json()["players"][1]["shots"].as_u64().unwrap(), said)
}

#[test]
fn it_learns_a_person_by_name_and_rules_until_told_to_forget() {
    let desk = Desk::new();
    let stranger = play(&desk, "--name1 Ana").0;
    let (known, said) =
        (0..5).map(|_| play(&desk, "--name1 Ana")).fold(Default::default(), |_, last| last);
    assert!(stranger > 30 && known < 22, "{stranger} shots, then {known}");
    assert!(
        said.contains("Admiral has noticed: You ") && said.contains("battleship forget Ana"),
        "{said}"
    );
    assert_eq!(play(&desk, "--name1 Ben").0, stranger);
    assert_eq!(play(&desk, "--name1 Ana --size 11").0, play(&Desk::new(), "--size 11").0);

    desk.run("forget Ben").ok();
    assert!(play(&desk, "--name1 Ana").0 < 22);
    desk.run("forget Ana").ok();
    assert_eq!(play(&desk, "--name1 Ana").0, stranger);
    desk.write("data/matches/9999999999999-1.forget", include_bytes!("fixtures/version-1.forget"));
    assert_eq!(play(&desk, "--name1 Ana").0, stranger);
}

#[test]
fn a_record_that_was_copied_in_is_forgotten_whatever_its_name() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    let stranger = play(&elsewhere, "--record first").0;
    play(&desk, "--name1 Ben");
    desk.write("data/matches/battleship-1.record", elsewhere.read("first"));
    assert!(play(&desk, "").0 < stranger);
    desk.run("forget").ok();
    assert_eq!(play(&desk, "").0, stranger);
}

#[test]
fn the_order_of_the_fleet_makes_no_other_rules() {
    let desk = Desk::new();
    let stranger = play(&desk, "").0;
    (0..4).for_each(|_| _ = play(&desk, ""));
    let known = play(&desk, "--fleet Destroyer,Carrier,Battleship,Cruiser,Submarine").0;
    assert!(stranger > 30 && known < 22, "{stranger} shots, then {known}");
}

#[test]
fn forgetting_a_stranger_is_refused_with_the_nearest_names_first() {
    let desk = Desk::new();
    desk.run("forget Ana").fails(1, "named `Ana`; the data folder holds no matches");
    for name in ["Ana", "Ben", "Ana", "Ben"] {
        play(&desk, &format!("--name1 {name}"));
    }
    desk.run("forget ana").fails(1, "named `ana`; the matches are those of `Ana`, `Ben`\n");
    desk.run("forget ''").fails(1, "no match has a person named ``");
    desk.run("forget 'Player 2'").fails(1, "no match has a person named");
}

#[cfg(feature = "server")]
#[test]
fn on_the_server_it_learns_across_rematches_alone() {
    use serde_json::{Value, json};

    let desk = Desk::new();
    let server = common::http::Server::start(desk.command("serve"));
    let play = |earlier: &Value| {
        let game = server.create(json!({"kind": "battleship", "computer": "admiral", "rules": "classic", "seed": 1, "rematch_of": earlier["id"]}));
        let moves = [FLEET.to_owned(), "endput".to_owned()].into_iter().chain(sweep());
        let mut answers = moves.map(|text| server.play(&game, &text).is(200));
        answers
            .find(|answer| answer["state"] != "in_progress" || !answer["remarks"].is_null())
            .unwrap()
    };
    let stranger = play(&Value::Null);
    let known = (0..5).fold(stranger.clone(), |earlier, _| play(&earlier));
    let shots = |game: &Value| game["scene"]["shots"].as_array().unwrap().clone();
    assert!(shots(&known).len() < 44 && known["state"] == "player_lost");
    assert!(known["remarks"][0].as_str().unwrap().starts_with("You "));
    assert_eq!(shots(&play(&json!({"id": "expired"}))), shots(&stranger));
}

#[cfg(all(unix, feature = "tui"))]
#[test]
fn the_end_screen_says_what_it_has_noticed_and_offers_to_forget() {
    let desk = Desk::new();
    let stranger = (0..5).map(|_| play(&desk, "").0).collect::<Vec<_>>()[0];
    let mut window = play_on_the_full_screen(&desk);
    window.shows("has noticed").shows("You ").press("ff").shows("has forgotten");
    window.press("q").exits_restored(0);
    assert!(!window.text().contains("noticed"), "{}", window.text());
    assert_eq!(play(&desk, "").0, stranger);
}

#[cfg(all(unix, feature = "tui"))]
#[test]
fn the_end_screen_offers_to_forget_before_it_has_noticed_anything() {
    let desk = Desk::new();
    let mut window = play_on_the_full_screen(&desk);
    assert!(!window.shows("make it forget").text().contains("noticed"));
    window.press("f").shows("has forgotten").press("q").exits_restored(0);
    assert_eq!(play(&desk, "").0, play(&Desk::new(), "").0);
}

#[cfg(all(unix, feature = "tui"))]
fn play_on_the_full_screen(desk: &Desk) -> common::window::Window {
    let mut window =
        common::window::Window::open(desk, "--p1 human --p2 admiral:1 --rules classic");
    window.shows("Your fleet is ready").press("wa1\ra10\rrj1\rj5\ra4\r\r").shows("Your turn");
    window.press(
        &(1..=10)
            .flat_map(|row| ('A'..='J').map(move |column| format!("{column}{row}\r")))
            .collect::<String>(),
    );
    window
}
