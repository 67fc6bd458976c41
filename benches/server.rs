//! The server's memory, throughput and latency on loopback. The load shares the machine with it.

mod common;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/common/http.rs"]
mod http;

use std::time::{Duration, Instant};

use common::{Report, battleship, peak_mb};
use http::{Connection, Server};
use serde_json::{Value, json};

const CLIENTS: usize = 64;
const LENGTH: Duration = Duration::from_secs(5);

fn main() -> std::process::ExitCode {
    let folder = tempfile::tempdir().expect("a folder");
    let mut command = battleship("serve --data");
    command.arg(folder.path().join("games.sqlite"));
    let server = Server::start(command);
    let mut report = Report::default();

    let mut connection = server.connect();
    for (kind, first_move) in
        [("battleship", "auto"), ("tictactoe", "B2")].into_iter().cycle().take(10_000)
    {
        let moves = create(&mut connection, &json!({"kind": kind})).expect("a game");
        connection.request("POST", &moves, &json!({"move": first_move}).to_string()).is(200);
    }
    report.at_most(
        "10,000 open games: peak MB",
        peak_mb(server.child.id()).unwrap_or(f64::NAN),
        100.0,
    );

    let start = Instant::now();
    let tallies: Vec<_> = std::thread::scope(|scope| {
        let clients: Vec<_> =
            (0..CLIENTS).map(|_| scope.spawn(|| play(server.connect(), start + LENGTH))).collect();
        clients.into_iter().map(|client| client.join().expect("a client")).collect()
    });
    let seconds = start.elapsed().as_secs_f64();
    let mut latencies: Vec<_> = tallies.iter().flat_map(|(latencies, _)| latencies).collect();
    latencies.sort_unstable();
    report.at_least("64 clients: moves a second", latencies.len() as f64 / seconds, 5000.0);
    report.at_most(
        "64 clients: p99 of a move, ms",
        1000.0 * latencies[latencies.len() * 99 / 100].as_secs_f64(),
        50.0,
    );
    report.at_most("64 clients: errors", tallies.iter().map(|(_, errors)| errors).sum(), 0.0);
    report.figure("the dearest requests of the largest game: ms", dearest_request_ms(&server));
    report.exit_code()
}

/// The path for a new game's moves.
fn create(connection: &mut Connection, options: &Value) -> Option<String> {
    let created = connection.request("POST", "/api/games", &options.to_string());
    let game: Value = serde_json::from_slice(&created.body).ok()?;
    Some(format!("/api/games/{}/moves", game["id"].as_str()?))
}

/// Plays Tic-Tac-Toe, always on the first free cell. Returns each move's time, and the errors.
fn play(mut connection: Connection, until: Instant) -> (Vec<Duration>, f64) {
    let (mut latencies, mut errors) = (Vec::new(), 0.0);
    let mut play_one = || {
        let (moves, mut cell) = (create(&mut connection, &json!({"kind": "tictactoe"}))?, 0);
        loop {
            let start = Instant::now();
            let answer = connection.request(
                "POST",
                &moves,
                &format!(r#"{{"move": "{} {}"}}"#, cell % 3, cell / 3),
            );
            latencies.push(start.elapsed());
            let game: Value =
                serde_json::from_slice(&answer.body).ok().filter(|_| answer.status == 200)?;
            if game["state"] != "in_progress" {
                return Some(());
            }
            cell = game["board"]
                .as_array()?
                .iter()
                .filter_map(Value::as_str)
                .collect::<String>()
                .find('.')?;
        }
    };
    while Instant::now() < until {
        errors += f64::from(play_one().is_none());
    }
    (latencies, errors)
}

/// The slowest request, the GIF included, of a whole game against `expert` with 32 aircraft on the largest cube.
fn dearest_request_ms(server: &Server) -> f64 {
    let fleet = ["Bomber"; 32].join(",");
    let game = server.create(json!({"kind": "battleship", "computer": "expert", "size": 20, "dims": 3, "fleet": fleet, "turns": "streak", "touching": true, "seed": 1}));
    let shots = (0..8000).map(|at| format!("{} {} {}", at % 20, at / 20 % 20, at / 400));
    let (mut moves, mut slowest, mut is_over) =
        (["auto", "endput"].map(String::from).into_iter().chain(shots), Duration::ZERO, false);
    loop {
        let start = Instant::now();
        let answer = if is_over {
            server.get(&format!("{game}/gif"))
        } else {
            server.play(&game, &moves.next().expect("a cell"))
        };
        slowest = slowest.max(start.elapsed());
        if is_over {
            return 1000.0 * slowest.as_secs_f64();
        }
        is_over = answer.is(200)["state"] != "in_progress";
    }
}
