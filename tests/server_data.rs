//! The server's data file.

#![cfg(feature = "server")]

mod common;

use common::{Desk, http::Server, matches::Seat};
use rusqlite::Connection;
use serde_json::{Value, json};

/// Written by the first release. It must open for ever, so it is never edited.
const VERSION_1: &[u8] = include_bytes!("fixtures/version-1.sqlite");

fn start(desk: &Desk) -> Server {
    Server::start(desk.command("serve --data games"))
}

fn database(desk: &Desk) -> Connection {
    Connection::open(desk.path("games")).unwrap()
}

#[test]
fn an_answered_move_survives_a_kill() {
    let desk = Desk::new();
    let server = start(&desk);
    let game = server.create(json!({"kind": "battleship", "computer": "expert"}));
    let answers = ["auto", "endput", "E5"].map(|text| server.play(&game, text).is(200));
    drop(server);
    assert_eq!(start(&desk).get(&game).is(200), answers[2]);
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let desk = Desk::new();
    desk.write("games", VERSION_1);
    // Or its games would expire.
    let database = database(&desk);
    database.execute("UPDATE games SET touched = unixepoch()", []).unwrap();
    let mut select =
        database.prepare("SELECT '/api/games/' || id FROM games ORDER BY rowid").unwrap();
    let games: Vec<String> = select.query_map([], |row| row.get(0)).unwrap().flatten().collect();

    let server = start(&desk);
    let summary = |game: &String| {
        let game = server.get(game).is(200);
        let fields = ["kind", "state", "moves", "board", "steps_left"].map(|field| &game[field]);
        json!([fields, game["scene"]["seas"][0]["crafts"]]).to_string()
    };
    insta::assert_snapshot!(games.iter().map(summary).collect::<Vec<_>>().join("\n"));
    for (game, text) in games.iter().zip(["C3", "S", "J10"]) {
        server.play(game, text).is(200);
    }
}

/// Whether `found` has all that `wanted` has. An object may have more fields.
fn contains(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (_, Value::Object(fields)) => {
            fields.iter().all(|(name, value)| contains(&found[name], value))
        }
        (Value::Array(found), Value::Array(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| contains(a, b))
        }
        _ => found == wanted,
    }
}

/// Release 0.1 wrote the version 2 file, and gave these answers from it. The version 3 file is its upgrade.
#[test]
fn files_with_every_kind_of_game_give_the_answers_that_they_gave() {
    for fixture in [
        &include_bytes!("fixtures/version-2-every-kind.sqlite")[..],
        include_bytes!("fixtures/version-3.sqlite"),
    ] {
        let desk = Desk::new();
        desk.write("games", fixture);
        let keep =
            "UPDATE games SET touched = unixepoch(); UPDATE matches SET touched = unixepoch()";
        database(&desk).execute_batch(keep).unwrap();
        let server = start(&desk);
        for line in include_str!("fixtures/every-kind.answers.jsonl").lines() {
            let due: Value = serde_json::from_str(line).unwrap();
            let key = due["key"].as_str().map(str::to_owned);
            let seat = Seat { path: due["path"].as_str().unwrap().to_owned(), key };
            let body = String::from_utf8(seat.request(&server, "GET", "", "").body).unwrap();
            let found = serde_json::from_str(&body).unwrap_or(Value::String(body));
            assert!(contains(&found, &due["answer"]), "{found}\n{due}");
        }
        let kinds = "SELECT group_concat(kind) FROM games";
        assert_eq!(
            database(&desk).query_one(kinds, [], |row| row.get(0)),
            Ok("tictactoe".to_owned())
        );

        let once = format!("Idempotency-Key: {}\r\n", "k".repeat(32));
        let first = r#"{"kind": "battleship", "seed": 5, "size": 5, "fleet": "Cruiser,Destroyer"}"#;
        let again = server.connect().request_with("POST", "/api/games", &once, first).is(201);
        assert!(
            include_str!("fixtures/every-kind.answers.jsonl")
                .contains(again["id"].as_str().unwrap())
        );
    }
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_as_it_is() {
    let desk = Desk::new();
    let refused = |words| {
        let (before, files) = (desk.read("games"), desk.file_count());
        desk.run("serve --data games --listen 127.0.0.1:0").fails(1, words);
        assert!(desk.read("games") == before && desk.file_count() == files);
    };
    let scribbled = [&VERSION_1[..1024], &vec![0xAB; VERSION_1.len() - 1024]].concat();
    for bytes in [
        &b"x"[..],
        b"These are my notes, and no database.",
        &VERSION_1[..VERSION_1.len() / 2],
        &scribbled,
    ] {
        desk.write("games", bytes);
        refused("damaged");
    }
    desk.write("games", VERSION_1);
    database(&desk).execute_batch("PRAGMA user_version = 4").unwrap();
    refused("needs a newer battleship");
    desk.write("games", "");
    database(&desk).execute_batch("CREATE TABLE theirs (x)").unwrap();
    refused("no battleship data file");
    database(&desk).execute_batch("PRAGMA journal_mode = WAL").unwrap();
    refused("no battleship data file");
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_new_or_an_older_data_file() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    desk.write("games", VERSION_1);
    std::fs::set_permissions(desk.path("games"), PermissionsExt::from_mode(0o644)).unwrap();
    let _servers = [start(&desk), Server::start(desk.command("serve --data new/games"))];
    let mode = |name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(["games", "games-wal", "new/games", "new/games-wal"].map(mode), [0o600; 4]);
    assert_eq!(mode("new"), 0o700);
}

#[test]
fn a_second_server_on_the_same_file_is_refused() {
    let desk = Desk::new();
    let server = start(&desk);
    desk.run("serve --data ./games --listen 127.0.0.1:0").fails(1, "another battleship is serving");
    server.create(json!({"kind": "bunny"}));
}

#[test]
fn a_lower_limit_shrinks_the_store_but_spares_games_in_progress() {
    let desk = Desk::new();
    let server = start(&desk);
    let games = [(); 5].map(|()| server.create(json!({"kind": "tictactoe"})));
    games[..2].iter().for_each(|game| _ = server.play(game, "B2").is(200));
    drop(server);
    let serve =
        |most| Server::start(desk.command(&format!("serve --data games --max-games {most}")));
    let kept = |server: &Server| games.each_ref().map(|game| server.get(game).status == 200);
    assert_eq!(kept(&serve(3)), [true, true, false, false, true]);
    let server = serve(1);
    server.post("/api/games", json!({"kind": "bunny"})).is(503);
    assert_eq!(kept(&server), [true, true, false, false, false]);
}

#[test]
fn a_failed_write_is_an_error_and_changes_nothing() {
    let desk = Desk::new();
    let server = start(&desk);
    let game = server.create(json!({"kind": "tictactoe"}));
    let before = server.get(&game).is(200);
    let database = database(&desk);
    database.execute_batch("CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'disk full'); END").unwrap();
    server.play(&game, "B2").is(500);
    assert_eq!(server.get(&game).is(200), before);
    database.execute_batch("DROP TRIGGER full").unwrap();
    server.play(&game, "B2").is(200);
}

#[test]
fn a_repeated_request_makes_no_second_game_even_after_a_restart() {
    let desk = Desk::new();
    let create = |key: &str, body| {
        let header = format!("Idempotency-Key: {key}\r\n");
        start(&desk).connect().request_with("POST", "/api/games", &header, body)
    };
    let (key, body) = ("k".repeat(32), r#"{"kind": "bunny", "steps": 30}"#);
    let first = create(&key, body).is(201);
    assert_eq!(create(&key, r#"{"steps":30,"kind":"bunny"}"#).is(201), first);
    create(&key, r#"{"kind": "bunny"}"#).is(422);
    assert_ne!(create(&key[1..], body).is(201)["id"], create(&key[1..], body).is(201)["id"]);
}
