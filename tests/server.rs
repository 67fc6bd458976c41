//! The server's routes and limits.

#![cfg(feature = "server")]

mod common;

use std::io::Read;

use common::{Desk, http::Server};
use serde_json::{Value, json};

fn start(desk: &Desk, flags: &str) -> Server {
    Server::start(desk.command(&format!("serve {flags}")))
}

#[test]
fn a_game_is_made_played_and_deleted() {
    let desk = Desk::new();
    let server = start(&desk, "");
    let kinds = server.get("/api/kinds").is(200);
    assert_eq!([0, 1, 2].map(|at| kinds[at]["kind"].clone()), ["battleship", "tictactoe", "bunny"]);

    let game = server.create(json!({"kind": "tictactoe", "seed": "1"}));
    let moves = format!("{game}/moves");
    let answer = server.post(&moves, json!({"move": "a1", "after": 0})).is(200);
    assert_eq!((&answer["board"], &answer["moves"]), (&json!(["X..", ".O.", "..."]), &json!(1)));
    server.post(&moves, json!({"move": "nonsense", "after": 0})).is(409);
    server.play(&game, "B2").is(422);
    server.get(&format!("{game}/gif")).is(404);
    assert_eq!(server.get(&game).is(200), answer);

    assert_eq!(server.connect().request("DELETE", &game, "").status, 204);
    server.get(&game).is(404);
    server.connect().request("DELETE", &game, "").is(404);
    assert!(desk.path("data/games.sqlite").exists());
}

#[test]
fn battleship_keeps_its_secrets_until_the_end_and_then_offers_its_files() {
    let desk = Desk::new();
    let server = start(&desk, "");
    let game = server.create(json!({"kind": "battleship", "computer": "random", "seed": "12345"}));
    server.play(&game, "B4").is(422);
    let moves =
        "put Cruiser NORTH -1 2,undo,auto,endput,c5,3 4,shoot 6 3,h4,i4,j4,f2,g2,h2,i2,j2,e9,f9";
    for text in moves.split(',') {
        let mut answer = server.play(&game, text).is(200);
        answer["id"].take();
        assert!(!answer.to_string().contains("12345") && answer["seed"].is_null());
        assert!(
            answer["scene"]["seas"][1]["crafts"]
                .as_array()
                .unwrap()
                .iter()
                .all(|craft| craft["sunk"] == true)
        );
    }
    server.play(&game, "B4").is(422);
    server.get(&format!("{game}/record")).is(409);
    server.get(&format!("{game}/gif")).is(409);

    let end = server.play(&game, "g9").is(200);
    assert_eq!(
        [&end["state"], &end["seed"], &end["board"][1]],
        ["player_won", "12345", "???? ®®®®®"]
    );
    server.play(&game, "a1").is(409);
    desk.write("r", server.get(&format!("{game}/record")).body);
    assert_eq!(desk.run("replay r --json --gif a.gif").json()["winner"], 1);
    assert!(server.get(&format!("{game}/gif")).body == desk.read("a.gif"));
}

#[test]
fn battleship_takes_any_rules() {
    let desk = Desk::new();
    let server = start(&desk, "");
    let options = json!({"kind": "battleship", "computer": "expert", "rules": "classic", "size": 5, "dims": 3,
                         "fleet": ["Fighter", "Boat"], "touching": false, "turns": "burst", "seed": -1});
    let game = server.create(options);
    let answers = ["auto", "endput", "A1:1", "0 0 4"].map(|text| server.play(&game, text).is(200));
    assert_eq!(answers[1]["board"][0], ["?????"; 5].join("|"));
    assert_eq!(
        answers[1]["scene"]["rules"],
        json!({"size": 5, "dims": 3, "touching": false, "turns": "burst", "fleet": ["Fighter", "Boat"]})
    );
    let shots = answers.map(|answer| answer["scene"]["shots"].as_array().unwrap().len());
    assert!(shots[2] == 1 && shots[3] > 2);
    server.post("/api/games", json!({"kind": "battleship", "no-touching": true})).is(422);
}

#[test]
fn bad_requests_get_their_status_and_a_reason() {
    let desk = Desk::new();
    let server = start(&desk, "");
    for body in ["", "{", "[]", "{}", r#"{"kind": 3}"#] {
        server.connect().request("POST", "/api/games", body).is(400);
    }
    let battleship = |name: &str, value: Value| json!({"kind": "battleship", name: value});
    for options in [
        json!({"kind": "chess"}),
        json!({"kind": "bunny", "steps": 1000}),
        json!({"kind": "bunny", "steps": 0}),
        json!({"kind": "bunny", "mark": "o"}),
        json!({"kind": "bunny", "seed": "soon"}),
        battleship("computer", json!("file:moves.txt")),
        battleship("computer", json!("exec:touch ran")),
        battleship("computer", json!("human")),
        battleship("size", json!(21)),
        battleship("size", json!(5)),
        battleship("fleet", json!(["Boat"; 33].join(","))),
    ] {
        server.post("/api/games", options).is(422);
    }
    let moves = format!("{}/moves", server.create(json!({"kind": "bunny"})));
    for body in [
        json!({}),
        json!({"move": 1}),
        json!({"move": "W", "after": -1}),
        json!({"move": "W", "afer": 5}),
    ] {
        server.post(&moves, body).is(400);
    }
    server.get("/api/games").is(405);
    server.get("/api/games/%ff").is(400);
    for path in ["/api/games/0", "/moves.txt"] {
        server.get(path).is(404);
    }
    assert!(!desk.path("ran").exists());
}

#[test]
fn of_moves_made_at_once_just_one_counts() {
    let desk = Desk::new();
    let server = start(&desk, "");
    for _ in 0..10 {
        let game = server.create(json!({"kind": "tictactoe"}));
        let play =
            |cell| server.post(&format!("{game}/moves"), json!({"move": cell, "after": 0})).status;
        let mut statuses = std::thread::scope(|scope| {
            ["A1", "B1", "C1", "A2"]
                .map(|cell| scope.spawn(move || play(cell)))
                .map(|thread| thread.join().unwrap())
        });
        statuses.sort_unstable();
        assert_eq!(
            (statuses, &server.get(&game).is(200)["moves"]),
            ([200, 409, 409, 409], &json!(1))
        );
    }
}

#[test]
fn bodies_are_limited_to_16_kib() {
    let desk = Desk::new();
    let server = start(&desk, "");
    let padded = |length| format!("{:length$}", r#"{"kind": "bunny"}"#);
    server.connect().request("POST", "/api/games", &padded(16_384)).is(201);
    server.connect().request("POST", "/api/games", &padded(16_385)).is(413);
    let chunked = format!(
        "POST /api/games HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n4001\r\n{}\r\n0\r\n\r\n",
        padded(16_385)
    );
    server.connect().send(&chunked).response().is(413);
}

#[test]
fn slow_headers_and_bodies_are_cut_off() {
    let desk = Desk::new();
    let server = start(&desk, "--timeout-ms 300");
    for start in ["", "GET / HTTP/1.1\r\nHost: sl"] {
        assert_eq!(server.connect().send(start).0.read_to_end(&mut Vec::new()).unwrap(), 0);
    }
    server
        .connect()
        .send("POST /api/games HTTP/1.1\r\nContent-Length: 50\r\n\r\n{")
        .response()
        .is(408);
}

#[test]
fn unplayed_games_make_room_and_others_never_do() {
    let desk = Desk::new();
    let server = start(&desk, "--max-games 3");
    let played = |steps| {
        let game = server.create(json!({"kind": "bunny", "steps": steps}));
        assert!(["W", "S"].iter().any(|step| server.play(&game, step).status == 200));
        game
    };
    let (open, finished, unplayed) =
        (played(20), played(1), server.create(json!({"kind": "bunny"})));
    let newer = played(20);
    server.post("/api/games", json!({"kind": "bunny"})).is(503);
    assert_eq!(
        [&open, &finished, &unplayed, &newer].map(|game| server.get(game).status),
        [200, 200, 404, 200]
    );
    server.connect().request("DELETE", &open, "");
    server.create(json!({"kind": "bunny"}));
}

#[cfg(unix)]
#[test]
fn sigterm_lets_a_request_finish_and_closes_the_data_file() {
    let desk = Desk::new();
    let mut server = start(&desk, "--data games");
    let mut connection = server.connect();
    let waiting = connection
        .send("POST /api/games HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 16\r\n\r\n")
        .response();
    assert_eq!(waiting.status, 100);
    common::signal(&server.child, "TERM");
    connection.send(r#"{"kind":"bunny"}"#).response().is(201);
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
    assert!(!desk.path("games-wal").exists());
}

#[test]
fn a_page_on_another_site_can_follow_a_link_but_change_nothing() {
    let desk = Desk::new();
    let server = start(&desk, "");
    let status = |method, path, headers: &str| {
        let (headers, body) = (headers.replace(" | ", "\r\n") + "\r\n", r#"{"kind": "bunny"}"#);
        server.connect().request_with(method, path, &headers, body).status
    };
    for (headers, due) in [
        ("Sec-Fetch-Site: cross-site", 403),
        ("Sec-Fetch-Site: same-site | Content-Type: application/json", 403),
        ("Origin: http://elsewhere.test | Content-Type: text/plain", 403),
        ("Origin: null", 403),
        ("Sec-Fetch-Site: same-origin | Origin: https://proxy.test", 201),
        ("Origin: http://proxy.test | Content-Type: application/json", 201),
        ("Origin: http://test", 201),
    ] {
        assert_eq!(status("POST", "/api/games", headers), due, "{headers}");
    }
    assert_eq!(status("POST", "/api/matches", "Sec-Fetch-Site: cross-site"), 403);
    assert_eq!(status("GET", "/", "Sec-Fetch-Site: cross-site"), 200);
}

#[test]
fn a_location_has_the_prefix_that_a_proxy_gives() {
    let desk = Desk::new();
    let server = start(&desk, "");
    for (given, prefix) in [("", ""), ("/play/", "/play"), ("//elsewhere.test", "/elsewhere.test")]
    {
        for (path, body) in [("/api/games", r#"{"kind": "bunny"}"#), ("/api/matches", "{}")] {
            let header = format!("X-Forwarded-Prefix: {given}\r\n");
            let made = server.connect().request_with("POST", path, &header, body);
            let due =
                format!("location: {prefix}{path}/{}\r", made.is(201)["id"].as_str().unwrap());
            assert!(made.headers.contains(&due), "{}", made.headers);
        }
    }
}
