//! The list of people's matches, as text, as JSON and on the full screen.

mod common;

use common::Desk;
use serde_json::{Value, json};

const SMALL: &str = "--size 5 --fleet Boat";

/// As the first release saved it: Ana, a person, beats `random` under its default name.
fn released() -> String {
    let fixture = include_str!("fixtures/version-1.record");
    let one = r#"player 1 {"name":"Ana","kind":"PlayerHuman","spec":"human"}"#;
    let two = r#"player 2 {"name":"Player 2","kind":"PlayerRandom","spec":"random:12345"}"#;
    let mut lines: Vec<_> = fixture.lines().collect();
    lines.splice(2..4, [one, two]);
    lines.join("\n") + "\n"
}

fn keep(desk: &Desk, name: &str, contents: impl AsRef<[u8]>) {
    std::fs::create_dir_all(desk.path("data/matches")).unwrap();
    desk.write(format!("data/matches/{name}"), contents);
}

fn history(desk: &Desk) -> Value {
    desk.run("history --json").json()
}

#[test]
fn the_releases_matches_are_listed_past_a_damaged_file() {
    let desk = Desk::new();
    assert_eq!(history(&desk)["matches"], json!([]));
    keep(&desk, "1769882700000-28083.record", released());
    keep(&desk, "1769882800000-7.record", released().replace("winner=1", "winner=2"));
    desk.write("mine.record", released().split_once("shoot").unwrap().0);
    keep(&desk, "1769882900000-7.link", desk.path("mine.record").to_str().unwrap());
    keep(&desk, "1769882900001-7.link", desk.path("gone.record").to_str().unwrap());
    keep(&desk, ".DS_Store", [0, 159]);
    desk.run("forget Ana").ok();

    let listing = history(&desk);
    let fields = |one: &Value| json!([one["date"], one["players"], one["winner"]]);
    assert_eq!(
        listing["matches"].as_array().unwrap().iter().map(fields).collect::<Value>(),
        json!([
            ["2026-01-31T18:08:20Z", ["Ana", "Random"], null],
            ["2026-01-31T18:05:00Z", ["Ana", "Random"], 1]
        ])
    );
    assert_eq!(listing["matches"][0]["record"], desk.path("mine.record").to_str().unwrap());
    assert_eq!(listing["damaged"].as_array().unwrap().len(), 1);
    let text = desk.run("history");
    text.fails(0, "1769882800000-7.record:84: this ending does not follow");
    assert!(
        text.out.contains("Ana against Random  course 10×10  won")
            && text.out.contains("random 1–0")
    );
}

#[test]
fn the_tally_is_for_each_person_and_level_whoever_shot_first() {
    let desk = Desk::new();
    for players in [
        "--p1 human --name1 Ana --p2 expert:1",
        "--p2 human --name2 Ana --p1 expert:1 --name1 Hal",
        "--p1 human --name1 Ana --p2 hunt:1",
        "--p1 human --name1 'Ben\x1b\u{202e}' --p2 hunt:1",
    ] {
        desk.feed(&format!("{players} {SMALL}"), "put Boat EAST A1\nendput\nresign\n").ok();
    }
    keep(&desk, "copied.record", released());
    let tally = |level, won, lost| json!({"level": level, "won": won, "lost": lost});
    let people = &history(&desk)["people"];
    assert_eq!(
        people[0]["tally"],
        json!([tally("random", 1, 0), tally("hunt", 0, 1), tally("expert", 0, 2)])
    );
    assert_eq!(people[1]["tally"], json!([tally("hunt", 0, 1)]));
    for args in ["history", "history --json"] {
        assert!(!desk.run(args).ok().contains(['\x1b', '\u{202e}']));
    }
}

#[test]
fn the_name_from_the_menu_is_used_by_flags_and_friends_have_a_tally() {
    let desk = Desk::new();
    desk.write("data/menu.json", include_str!("fixtures/version-2.menu.json"));
    for players in
        ["--p1 human --p2 hunt", "--p1 hunt --p2 human", "--p1 human --p2 human --name2 Ben"]
    {
        let fleets = "auto\nendput\n".repeat(players.matches("human").count());
        desk.feed(players, &format!("{fleets}resign\n")).ok();
    }
    let people = history(&desk)["people"].take();
    assert_eq!(people[0]["friends"], json!([{"name": "Zoë", "won": 1, "lost": 0}]));
    assert_eq!((&people[1]["name"], &people[2]), (&json!("Zoë"), &Value::Null));
    assert!(desk.run("history").ok().contains("Won–lost: hunt 0–2, Ben 0–1"));
}

#[test]
fn a_review_gives_the_list_its_accuracy_and_hints_keep_it_out_of_the_trend() {
    let desk = Desk::new();
    keep(&desk, "1769882700000-1.record", released());
    assert_eq!(history(&desk)["matches"][0]["accuracy"], json!([null, null]));

    desk.write("data/accuracies.json", include_str!("fixtures/version-1.accuracies.json"));
    assert_eq!(history(&desk)["people"][0]["accuracy"], json!([61.5]));

    desk.write("data/accuracies.json", "{\"version\": 1, \"matc");
    let review = desk.run("review data/matches/1769882700000-1.record --json").json();
    let listed = history(&desk)["matches"][0]["accuracy"][0].as_f64().unwrap();
    assert!((listed - review["players"][0]["accuracy"].as_f64().unwrap()).abs() <= 0.05);

    keep(&desk, "1769882700000-1.record", released() + "# player 1 used hints\n");
    let listing = history(&desk);
    assert_eq!(
        (&listing["matches"][0]["hints"], &listing["people"][0]["accuracy"]),
        (&json!([true, false]), &json!([]))
    );
}

#[cfg(all(unix, feature = "tui"))]
mod full_screen {
    use super::{common::window::Window, *};

    fn open_history(desk: &Desk) -> Window {
        let mut window = Window::open(desk, "");
        window.shows("Play Battleship").press("kkkkkk\r").shows("Accuracy");
        window
    }

    #[test]
    fn a_hint_is_remembered_across_a_kill_and_the_end_screen_opens_the_review() {
        let desk = Desk::new();
        let mut window = Window::open(&desk, "--p1 human --p2 random:12345");
        window.shows("Your fleet is ready").press("\r\t").shows("likelier");
        window.signal("KILL").child.wait().unwrap();

        let mut window = open_history(&desk);
        window.shows("unfinished     hints").press("v").shows("once it has ended").press("\r");
        window
            .shows("Your turn")
            .press("c5\rd5\rg4\rh4\ri4\rj4\rf2\rg2\rh2\ri2\rj2\re9\rf9\rg9\rg1\rr2\r");
        window.shows("Player 1 wins!").shows("(100%), with hints").press("v");
        window.shows("Player 1: accuracy").press("l").shows("shot 1 of 27").press("q");
        window
            .shows("Player 1 wins!")
            .press("q")
            .shows("random 1–0")
            .press("\x03")
            .exits_restored(130);
        let entry = &history(&desk)["matches"][0];
        assert!(entry["hints"] == json!([true, false]) && entry["accuracy"][0].is_number());
        assert!(!desk.path("battleship-1.gif").exists());

        let mut window = Window::open(&desk, &format!("review {}", entry["record"]));
        window.shows("Random: accuracy").press("q").exits_restored(0);
    }

    #[test]
    fn a_match_is_graded_replayed_exported_and_deleted_after_asking() {
        let desk = Desk::new();
        keep(&desk, "1769882700000-1.record", released());
        desk.write("mine.record", released());
        keep(&desk, "1769882600000-1.link", desk.path("mine.record").to_str().unwrap());
        keep(&desk, "1769882500000-1.record", "battleship record 3\n");
        let mut window = open_history(&desk);
        window.shows(", steady").press("p").shows("of 67").press("q").shows("1 of 3");
        window.press("\r").shows("Ana: accuracy").press("qs").shows("Saved");
        assert_eq!(desk.text("battleship-1.record"), released());

        window.press("d").shows("for good?").press("nj").shows("2 of 3");
        window
            .press("d")
            .shows("stays where you put it")
            .press("y")
            .shows("needs a newer battleship");
        window.press("dy").shows("1 of 1").press("dy").shows("will be listed here");
        window.press("q").shows("Play Battleship").press("q").exits_restored(0);
        assert_eq!(desk.path("data/matches").read_dir().unwrap().count(), 0);
        assert!(desk.path("mine.record").exists());
    }

    #[cfg(feature = "server")]
    #[test]
    fn a_match_with_a_friend_is_kept_once_and_reviewed() {
        let (ana, ben) = (Desk::new(), Desk::new());
        let mut host = Window::open(&ana, &format!("host --listen 127.0.0.1:0 {SMALL} --name Ana"));
        let page = host.shows("q leave").text();
        // The link takes two lines, and the QR code starts beside the second.
        let link: String = page.lines().take(2).filter_map(|line| line.split(' ').next()).collect();
        let join = format!("join '{link}' --name Ben");
        let mut guest = Window::open(&ben, &join);
        guest.shows("Your fleet is ready").press("wa3\r\r");
        host.shows("Ben: ready").press("\r").shows("Your turn").press("v").press("a3\r");
        guest
            .shows("You lose.")
            .press("v")
            .shows("Ana won after 1 shot")
            .press("qq")
            .exits_restored(0);
        Window::open(&ben, &join).shows("You lose.").press("q").exits_restored(0);
        host.shows("You win!").press("q").exits_restored(0);
        for (desk, row) in [
            (ana, "Ana against Ben  own fleet 5×5  won"),
            (ben, "Ben against Ana  own fleet 5×5  lost"),
        ] {
            assert_eq!(desk.run("history").ok().matches(row).count(), 1);
        }
    }
}
