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
        // Or the unplayed games would expire. Version 3 has only the first of these tables.
        for table in ["games", "matches"] {
            _ = database(&desk).execute(&format!("UPDATE {table} SET touched = unixepoch()"), []);
        }
        let server = start(&desk);
        for line in include_str!("fixtures/every-kind.answers.jsonl").lines() {
            // What that release called `salvo` is now `burst`, which needs a version 2 record.
            let line = match line.contains("salvo") {
                true => line
                    .replace("salvo", "burst")
                    .replace("battleship record 1", "battleship record 2"),
                false => line.to_owned(),
            };
            let due: Value = serde_json::from_str(&line).unwrap();
            let key = due["key"].as_str().map(str::to_owned);
            let seat = Seat { path: due["path"].as_str().unwrap().to_owned(), key };
            let body = String::from_utf8(seat.request(&server, "GET", "", "").body).unwrap();
            let found = serde_json::from_str(&body).unwrap_or(Value::String(body));
            assert!(contains(&found, &due["answer"]), "{found}\n{due}");
        }
        let stored = desk.all_text("");
        assert!(!stored.contains(&"k".repeat(32)));
        for line in include_str!("fixtures/every-kind.answers.jsonl").lines() {
            let due: Value = serde_json::from_str(line).unwrap();
            let game_id =
                due["path"].as_str().unwrap().strip_prefix("/api/games/").map(|id| &id[..32]);
            let secrets = [game_id, due["key"].as_str(), due["answer"]["invite"].as_str()];
            assert!(!secrets.iter().flatten().any(|secret| stored.contains(secret)), "{due}");
        }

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
    assert!(create(&key[1..], body).is(400)["error"].as_str().unwrap().contains("at least 32"));
}

#[test]
fn the_data_file_holds_nothing_that_gives_a_seat() {
    let desk = Desk::new();
    let server = start(&desk);
    let request_keys = ["a", "b", "c"].map(|letter| letter.repeat(32));
    let post = |path: &str, key: &str, body: Value| {
        let header = format!("Idempotency-Key: {key}\r\n");
        let answer = server.connect().request_with("POST", path, &header, &body.to_string());
        serde_json::from_slice::<Value>(&answer.body).unwrap()
    };
    let made = post("/api/matches", &request_keys[0], json!({}));
    let path = format!("{}/join", Seat::of(&made).path);
    let joined = post(&path, &request_keys[1], json!({"invite": made["invite"]}));
    let game = post("/api/games", &request_keys[2], json!({"kind": "battleship"}));
    let stored = desk.all_text("");
    assert!(stored.contains(made["id"].as_str().unwrap()));
    let given = [&made["key"], &made["invite"], &joined["key"], &game["id"]];
    let given = given.map(|secret| secret.as_str().unwrap().to_owned());
    assert!(!given.iter().chain(&request_keys).any(|secret| stored.contains(secret)));
}

#[test]
fn a_kill_while_the_file_is_being_made_does_no_harm() {
    let desk = Desk::new();
    // With so small a cache, the transaction reaches the file before its end.
    let unfinished = "PRAGMA cache_size = 1; BEGIN; CREATE TABLE games (x); INSERT INTO games VALUES (zeroblob(500000));";
    let maker = Connection::open(desk.path("half")).unwrap();
    maker.execute_batch(unfinished).unwrap();
    desk.write("games", desk.read("half"));
    desk.write("games-journal", desk.read("half-journal"));
    assert!(!desk.read("games").is_empty());
    start(&desk).create(json!({"kind": "bunny"}));
}

#[test]
fn an_upgrade_keeps_a_damaged_row_and_leads_no_link_to_a_deleted_rematch() {
    let desk = Desk::new();
    desk.write("games", include_bytes!("fixtures/version-2.sqlite"));
    let old = database(&desk);
    let select = "SELECT id, state ->> '$.seats[0].key' FROM matches";
    let (id, key): (String, String) = old.query_one(select, [], |row| row.try_into()).unwrap();
    let damage = "UPDATE matches SET state = json_set(state, '$.rematch', printf('%032d', 0));
        INSERT INTO matches SELECT 'damaged', 0, 0, NULL, NULL, substr(state, 2) FROM matches";
    old.execute_batch(damage).unwrap();
    drop(old);
    let server = start(&desk);
    let seat = Seat { path: format!("/api/matches/{id}"), key: Some(key.clone()) };
    assert!(seat.get(&server)["rematch"].is_null());
    server.get("/api/matches/damaged").is(500);
    assert!(!desk.all_text("").contains(&key));
}
