//! Matches between people, over HTTP.

#![cfg(feature = "server")]

mod common;

use common::{Desk, http::Server, matches::Seat};
use serde_json::{Value, json};

fn start(desk: &Desk) -> Server {
    Server::start(desk.command("serve --data games"))
}

/// Each has one Destroyer, Ana's at A1 and Ben's at A3.
fn placed(server: &Server, mut options: Value) -> [Seat; 2] {
    (options["fleet"], options["size"]) = ("Destroyer".into(), 5.into());
    let [ana, ben] = Seat::pair(server, options);
    ben.play_all(server, &["put Destroyer EAST A3", "endput"]);
    ana.play_all(server, &["put Destroyer EAST A1", "endput"]);
    [ana, ben]
}

fn fields(body: &Value, names: &str) -> String {
    let field = |name| body.pointer(&format!("/{name}")).unwrap().to_string();
    names.split(' ').map(field).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_match_is_played_to_its_files_and_a_rematch() {
    let desk = Desk::new();
    let server = start(&desk);
    let [ana, ben] = placed(&server, json!({}));
    assert_eq!(
        fields(&ben.get(&server), "state you turn moves boards/1/2 boards/0/0"),
        r#""playing" 2 1 2 "ΩΩ   " "?????""#
    );
    ben.play(&server, "A1").is(409);
    ana.play(&server, "F1").is(422);
    ana.play(&server, "rematch").is(409);
    ana.spectator().play(&server, "A3").is(403);
    ana.request(&server, "POST", "/moves", r#"{"move": "A3", "after": 1}"#).is(409);
    ana.request(&server, "POST", "/moves", r#"{"move": "A3", "after": 2}"#).is(200);
    ana.request(&server, "GET", "/record", "").is(409);
    ben.play(&server, "E5").is(200);
    assert_eq!(
        fields(&ana.play(&server, "B3").is(200), "state turn winner reason players/0/score"),
        r#""ended" null 1 null 1"#
    );
    assert_eq!(
        fields(&ana.spectator().get(&server), "you boards/0/0 boards/1/2"),
        r#"null "ΩΩ   " "••   ""#
    );
    ben.play(&server, "A1").is(409);
    desk.write("r", server.get(&format!("{}/record", ana.path)).body);
    assert_eq!(
        fields(&desk.run("replay r --json --gif a.gif").json(), "winner shots players/1/name"),
        r#"1 3 "Ben""#
    );
    assert!(server.get(&format!("{}/gif", ana.path)).body == desk.read("a.gif"));

    assert_eq!(
        fields(&ben.play(&server, "rematch").is(200), "rematch players/1/offers_rematch"),
        "null true"
    );
    let next = ana.play(&server, "rematch").is(200)["rematch"].clone();
    assert_eq!(ben.spectator().get(&server)["rematch"], next);
    let ana = Seat { path: format!("/api/matches/{}", next.as_str().unwrap()), ..ana };
    assert_eq!(
        fields(
            &ana.get(&server),
            "state you moves players/1/name players/1/score scene/rules/size"
        ),
        r#""placing" 2 0 "Ana" 1 5"#
    );
    assert_eq!(
        fields(
            &ana.play(&server, "resign").is(200),
            "winner reason players/0/score players/1/score"
        ),
        r#"1 "resigned" 1 1"#
    );
}

#[test]
fn an_invitation_gives_the_seat_once_and_a_lost_reply_does_not_lose_it() {
    let desk = Desk::new();
    let server = start(&desk);
    let once = format!("Idempotency-Key: {}\r\n", "k".repeat(32));
    let create =
        |server: &Server, body| server.connect().request_with("POST", "/api/matches", &once, body);
    let made = create(&server, "{}").is(201);
    let (host, path) = (Seat::of(&made), format!("{}/join", Seat::of(&made).path));
    let join = |server: &Server, header: &str, name: &str| {
        server.connect().request_with(
            "POST",
            &path,
            header,
            &json!({"invite": made["invite"], "name": name}).to_string(),
        )
    };
    host.play_all(&server, &["auto", "endput"]);
    server.get(&path).is(405);
    server.post(&path, json!({"invite": made["id"]})).is(403);
    server.post(&path, json!({})).is(403);
    join(&server, "", &"é".repeat(41)).is(422);
    let watched = host.spectator().get(&server);
    assert!(
        watched["state"] == "waiting"
            && !watched.to_string().contains(made["invite"].as_str().unwrap())
    );

    let key = join(&server, &once, "Ben").is(200)["key"].clone();
    drop(server);
    let server = start(&desk);
    assert_eq!(join(&server, &once, "Ben").is(200)["key"], key);
    join(&server, &once, "Cy").is(422);
    join(&server, "", "Ben").is(409);
    assert_eq!(
        fields(&create(&server, "{}").is(201), "id key invite"),
        fields(&made, "id key invite")
    );
    create(&server, r#"{"size": 7}"#).is(422);
    Seat { key: made["invite"].as_str().map(str::to_owned), ..host.clone() }
        .request(&server, "GET", "", "")
        .is(403);
    let as_game = host.path.replace("matches", "games");
    server.get(&as_game).is(404);
    server.play(&as_game, "resign").is(404);
    server.connect().request("DELETE", &as_game, "").is(404);
    server.get(&server.create(json!({"kind": "battleship"})).replace("games", "matches")).is(404);
}

#[test]
fn bad_requests_name_their_cause() {
    let desk = Desk::new();
    let server = start(&desk);
    for (body, status, words) in [
        (json!({"turn_seconds": 4}), 422, "5 to 86400"),
        (json!({"turn_seconds": "soon"}), 422, "5 to 86400"),
        (json!({"size": 5}), 422, "does not fit"),
        (json!({"seed": 1}), 422, "unknown option `seed`"),
        (json!({"name": 7}), 400, "string"),
    ] {
        assert!(
            server.post("/api/matches", body).is(status)["error"].as_str().unwrap().contains(words)
        );
    }
    server.get("/api/matches/0").is(404);
    let [ana, _] = Seat::pair(&server, json!({}));
    for (key, challenge) in [(None, ""), (Some("0".to_owned()), r#", error="invalid_token""#)] {
        let refusal = Seat { key, ..ana.clone() }.play(&server, "auto");
        refusal.is(403);
        let header = format!("www-authenticate: Bearer realm=\"battleship\"{challenge}\r\n");
        assert!(refusal.headers.contains(&header), "{refusal:?}");
    }
    server.get(&format!("{}?since=now", Seat::pair(&server, json!({}))[0].path)).is(400);
    server.post("/api/qr", json!({"text": "x".repeat(501)})).is(422);
    assert!(
        server.post("/api/qr", json!({"text": "x"})).is(200)["rows"][0]
            .as_str()
            .unwrap()
            .starts_with("#######.")
    );
    assert!(server.get("/api/openapi.json").is(200)["paths"]["/api/matches"].is_object());
}

#[test]
fn no_answer_depends_on_a_hidden_fleet_in_the_rematch_either() {
    let desk = Desk::new();
    let server = start(&desk);
    // The Destroyer sinks at B1, with A1 or with C1.
    let fleets = [
        "put Destroyer EAST A1; put Cruiser SOUTH C1",
        "put Cruiser SOUTH A1; put Destroyer WEST B1",
    ];
    let seen = fleets.map(|fleet| {
        let [mut ben, mut ana] = Seat::pair(
            &server,
            json!({"fleet": "Cruiser,Destroyer", "touching": true, "turns": "streak"}),
        );
        ana.play_all(&server, &["resign", "rematch"]);
        ben.path = format!(
            "/api/matches/{}",
            ben.play_all(&server, &["rematch"])["rematch"].as_str().unwrap()
        );
        ana.path = ben.path.clone();
        let own = "put Cruiser EAST A1; put Destroyer EAST A5";
        let moves = [
            (&ben, fleet),
            (&ana, own),
            (&ben, "endput"),
            (&ana, "endput"),
            (&ana, "A1"),
            (&ana, "C1"),
            (&ana, "B1"),
        ];
        moves.map(|(seat, text)| {
            seat.play(&server, text).is(200);
            [ana.get(&server), ana.spectator().get(&server)]
                .map(|body| body.to_string().replace(body["id"].as_str().unwrap(), ""))
        })
    });
    assert_eq!(seen[0], seen[1]);
    assert!(seen[0][6].iter().all(|body| body.contains("•Ω•")));
    assert!(!seen[0][6][1].contains("EAST"), "a spectator sees neither fleet");
}

#[test]
fn a_kill_loses_no_answered_move_and_a_stop_ends_every_wait() {
    let desk = Desk::new();
    let mut server = start(&desk);
    let [ana, ben] = Seat::pair(&server, json!({"dims": 3, "turns": "burst"}));
    for (seat, text) in [
        (&ben, "auto"),
        (&ben, "endput"),
        (&ana, "put Bomber WEST A1:2"),
        (&ana, "auto"),
        (&ana, "endput"),
        (&ana, "A1:1"),
        (&ben, "resign"),
    ] {
        let answer = seat.play(&server, text).is(200);
        drop(server);
        server = start(&desk);
        assert_eq!(seat.get(&server), answer);
    }

    #[cfg(unix)]
    {
        let mut waiting = server.connect();
        waiting.send(&format!("GET {}?since=999 HTTP/1.1\r\nHost: test\r\n\r\n", ana.path));
        ana.get(&server);
        common::signal(&server.child, "TERM");
        assert_eq!(waiting.response().is(200)["state"], "ended");
        assert!(server.child.wait().unwrap().success());
    }
}

#[test]
fn matches_count_towards_the_limit_and_none_that_was_played_makes_room() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve --data games --max-games 2"));
    let [ana, ben] = placed(&server, json!({}));
    let unplayed = Seat::of(&server.post("/api/matches", json!({})).is(201));
    let game = server.create(json!({"kind": "tictactoe"}));
    server.get(&unplayed.path).is(404);
    server.play(&game, "B2").is(200);
    server.post("/api/matches", json!({})).is(503);
    ana.play_all(&server, &["resign", "rematch"]);
    ben.play(&server, "rematch").is(503);
    assert!(ben.get(&server)["rematch"].is_null());
    server.post("/api/matches", json!({})).is(503);
    server.get(&ana.path).is(200);
}

#[test]
fn a_failed_write_changes_nothing_and_logs_no_secret() {
    let desk = Desk::new();
    let mut server = start(&desk);
    let [ana, _] = placed(&server, json!({}));
    let database = rusqlite::Connection::open(desk.path("games")).unwrap();
    database.execute_batch("CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'disk full'); END").unwrap();
    let before = ana.get(&server);
    ana.play(&server, "A3").is(500);
    assert_eq!(ana.get(&server), before);
    // The server may log the failure just after it has answered.
    let mut errors = std::io::BufReader::new(server.child.stderr.take().unwrap());
    let mut log = String::new();
    while !log.contains("disk full") {
        assert!(std::io::BufRead::read_line(&mut errors, &mut log).unwrap() > 0, "{log}");
    }
    server.child.kill().unwrap();
    log += &std::io::read_to_string(errors).unwrap();
    assert!(!log.contains(&ana.key.unwrap()), "{log}");
}

#[cfg(unix)]
#[test]
fn the_soft_limit_on_files_is_raised_and_a_low_hard_one_is_told() {
    let desk = Desk::new();
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", r#"ulimit -Sn 40; ulimit -Hn 200; exec "$0" serve "$@""#])
        .arg(&desk.program);
    command
        .arg("--data")
        .arg(desk.path("games"))
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped());
    let mut server = Server::start(command);
    let mut connections: Vec<_> = (0..100).map(|_| server.connect()).collect();
    assert!(
        connections
            .iter_mut()
            .all(|connection| connection.request("GET", "/api/kinds", "").status == 200)
    );
    server.child.kill().unwrap();
    assert!(
        std::io::read_to_string(server.child.stderr.take().unwrap())
            .unwrap()
            .contains("only 168 connections")
    );
}
