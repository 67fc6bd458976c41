//! A teacher's afternoon: checking a class, its league, and the course's scores.

mod common;

use std::fs;

use common::{Desk, finish, pictures};
use serde_json::{Value, json};

/// The `class` of `docs/teaching.md`.
fn class() -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("class")).unwrap();
    let ana = desk.text("ana-2d.txt");
    let fleet: String = ana.split_inclusive('\n').skip(1).take(5).collect();
    for (name, text) in [
        ("ana.txt", ana.clone()),
        ("ben.txt", desk.text("ben-2d.txt").replace('\n', "\r\n")),
        ("carla.txt", format!("{fleet}shoot 1 10\nshoot 10 10\nshoot 1 1\n")),
        ("dario.rtf", format!("{{\\rtf1\\ansi\n{}}}", ana.replace('\n', "\\\n"))),
        ("elena.txt", format!("{fleet}exit\nshoot 0 0\nshoot 0 1\n")),
        (
            "felix.txt",
            ana.replace(&fleet, "put Carrier NORTH 0 0\nendput\n")
                .split_once('\n')
                .unwrap()
                .1
                .to_owned(),
        ),
        (".DS_Store", "\0\0\0\x01Bud1".to_owned()),
    ] {
        desk.write(format!("class/{name}"), text);
    }
    desk
}

/// The indented lines of a page.
fn examples(page: &str) -> impl Iterator<Item = &str> {
    page.lines().filter_map(|line| line.strip_prefix("    "))
}

fn column(rows: &Value, field: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_page_for_teachers_works_as_written() {
    let (desk, page) = (class(), include_str!("../docs/teaching.md"));
    let commands = examples(page).filter_map(|line| line.strip_prefix("battleship "));
    let [check, league, last] = &commands.map(|args| desk.run(args)).collect::<Vec<_>>()[..] else {
        panic!("the page has three commands")
    };
    assert_eq!([check.code, league.code, last.code], [Some(1), Some(0), Some(0)]);
    let table = examples(page).filter(|line| !line.starts_with("battleship "));
    assert!(check.out.lines().filter(|line| !line.is_empty()).eq(table), "{}", check.out);
    assert_eq!(desk.text("marks.csv").lines().count(), 7);

    assert!(
        league.out.contains("CraftScore  Player")
            && desk.text("league.html").contains("By HitScore")
    );
    assert!(desk.text("league.csv").lines().nth(3).unwrap().starts_with("3,elena,"));
    assert!(desk.text("games/index.csv").contains("game-01.record,ana,ben"));
    assert!(last.out.contains("Player 2\nHitScore: Ben Okafor (PlayerFile): "), "{}", last.out);
    assert!(pictures(&desk.read("final.gif")).len() > 20);
}

#[test]
fn check_and_tournament_agree_on_who_can_enter() {
    let desk = class();
    fs::create_dir_all(desk.path("class/late/gus")).unwrap();
    desk.write("class/late/gus/moves", desk.read("moves.txt"));
    desk.write("class/ana.pdf", "%PDF-1.4");
    desk.write("class/cube.txt", desk.read("ana-3d.txt"));
    desk.write("class/league.csv", "rank,name");
    #[cfg(target_os = "linux")]
    desk.write(
        <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"class/jos\xe9.txt"),
        desk.read("moves.txt"),
    );
    for flags in ["", "--size 11", "--dims 2 --touching"] {
        let check = desk.run(&format!("check class --json {flags}"));
        assert!(check.err.contains("passing over 1 file"), "{}", check.err);
        let check: Value = serde_json::from_str(&check.out).unwrap();
        let admitted =
            check["entries"].as_array().unwrap().iter().filter(|e| e["can_enter"] == true);
        let admitted: Vec<_> = admitted
            .map(|entry| json!(format!("file:{}", entry["name"].as_str().unwrap())))
            .collect();

        let league =
            desk.run(&format!("tournament class --skip-broken --games 2 --json {flags}")).json();
        let mut played = column(&league["standings"], "spec");
        played.sort_by_key(Value::to_string);
        assert_eq!(admitted, played, "{flags}");
        let names = column(&league["standings"], "name");
        assert!(
            ["ana.txt", "ben", "late/gus/moves"].iter().all(|name| names.contains(&json!(name)))
        );
    }
    let refused = desk.run("tournament class/ana.txt class/felix.txt");
    refused.fails(1, "lacks Battleship");
    assert!(!refused.err.contains("--fleet"));
}

#[test]
fn a_script_of_other_dimensions_than_the_rest_is_warned() {
    let check = Desk::new().run("check ana-3d.txt ana-2d.txt ben-2d.txt --json").json();
    assert_eq!(column(&check["entries"], "can_enter"), [false, true, true]);
    assert!(check["entries"][0]["warnings"][0]["message"].as_str().unwrap().contains("it is 3D"));
}

#[test]
fn names_and_messages_stay_text() {
    let desk = Desk::new();
    desk.write("=1+1,\u{202e}.txt", "put Boat EAST 0 0\nendput\n=cmd\n");
    let run = desk.run("check '=1+1,\u{202e}.txt' gone.txt --json --csv a.csv");
    assert!(run.code == Some(1) && run.err.is_empty() && run.out.is_ascii(), "{run:?}");
    let entries = &serde_json::from_str::<Value>(&run.out).unwrap()["entries"];
    assert_eq!(column(entries, "name"), ["=1+1,\u{202e}.txt", "gone.txt"]);
    assert_eq!((&entries[0]["ok"], &entries[0]["errors"][0]["line"]), (&json!(false), &json!(3)));
    let row = "\n\"'=1+1,\\u{202e}.txt\",false,false,1,0,1,0,\"line 3: unknown command `=cmd`;";
    assert!(desk.text("a.csv").contains(row), "{}", desk.text("a.csv"));
}

#[test]
fn check_refuses_what_would_lose_or_hide_work() {
    let desk = class();
    desk.run("check class --csv class/ana.txt").fails(1, "in use");
    assert_eq!(desk.read("class/ana.txt"), desk.read("ana-2d.txt"));
    fs::create_dir(desk.path("none")).unwrap();
    desk.run("check none").fails(1, "holds no script");
}

#[cfg(unix)]
#[test]
fn check_stops_once_its_reader_has_gone() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = finish(desk.command("check moves.txt gone.txt").stdout(writer).spawn().unwrap());
    assert_eq!((run.code, &*run.err), (Some(0), ""));
}

#[test]
fn the_scores_are_the_courses_and_follow_the_last_showing() {
    let page = include_str!("../docs/rules.md").split_once("## Scores").unwrap().1;
    let mut example = examples(page);
    let args = example.next().unwrap().strip_prefix("$ battleship ").unwrap();
    let (desk, scores) = (Desk::new(), example.map(|line| format!("{line}\n")).collect::<String>());
    assert!(scores.ends_with("CraftScore the winner is: Sara (PlayerRandom): 65\n"));
    assert_eq!(desk.run(&format!("{args} --record r")).ok(), scores);

    let showing = desk.run("replay r --view final").ok();
    assert_eq!(desk.run("replay r --view final --scores").ok(), showing + &scores);
    let players = &desk.run("replay r --json --scores --name2 Lola").json()["players"];
    assert_eq!(column(players, "craft_score"), [65, 37]);
    assert_eq!(column(players, "name"), ["Sara", "Lola"]);
}

#[test]
fn a_tie_goes_by_the_name() {
    let desk = Desk::new();
    let args = "--p1 file:- --p2 1 --name1 Zoe --name2 Ana --view none --scores";
    let scores = desk.feed(args, "put Boat EAST 0 0").ok();
    assert!(scores.ends_with("CraftScore the winner is: Ana (PlayerRandom): 0\n"), "{scores}");
}

#[test]
fn a_leagues_rankings_have_the_sums_of_its_json() {
    let desk = Desk::new();
    desk.write("r", include_bytes!("fixtures/version-1.results"));
    let text = desk.run("standings r --scores").ok();
    assert!(
        text.contains(
            "#  HitScore  Player\n1       250  density\n2       204  Zoë\n3        81  moves\n"
        ),
        "{text}"
    );
    assert!(text.contains("3          15  random\n4          13  moves\n"), "{text}");
}
