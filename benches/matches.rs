//! Live matches between people on loopback, and moves beside heavy work. The load shares the machine.

mod common;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/common/http.rs"]
mod http;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/common/matches.rs"]
mod matches;

use std::{
    io,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use common::{Report, battleship, peak_mb};
use http::Server;
use matches::Seat;
use serde::Deserialize;
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

const MATCHES: usize = 2000;
/// Each match has a move this often, which makes 1,000 a second in all.
const PACE: Duration = Duration::from_secs(2);
const MOVES_EACH: usize = 10;
/// The shots fired beforehand, so that answers are as long as in the middle of a match.
const OPENING_SHOTS: usize = 40;

fn main() -> std::process::ExitCode {
    let folder = tempfile::tempdir().expect("a folder");
    let start = |name: &str| {
        let mut command = battleship("serve --data");
        command.arg(folder.path().join(name));
        Server::start(command)
    };
    let mut report = Report::default();
    let server = start("live.sqlite");
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        let most = getrlimit(Nofile).maximum;
        setrlimit(
            Nofile,
            Rlimit { current: Some(most.unwrap_or(u64::MAX).min(10_000)), maximum: most },
        )
        .expect("more files");
    }
    live_matches(&server, &mut report);
    drop(server);
    downloads(&start("heavy.sqlite"), &mut report);
    report.exit_code()
}

/// The fleets lie in the lowest rows, which the shots never reach.
fn cell(shot: usize) -> String {
    format!("{} {}", shot / 2 % 10, shot / 20)
}

fn live_matches(server: &Server, report: &mut Report) {
    let fleet = "put Carrier EAST A6; put Battleship EAST A7; put Cruiser EAST A8; put Submarine EAST A9; put Destroyer EAST A10";
    let mut connection = server.connect();
    let mut set_up = |_| {
        let seats = Seat::pair(server, json!({"rules": "classic", "turn_seconds": 600}));
        let placing = [fleet, fleet, "endput", "endput"].map(String::from);
        for (seat, text) in
            seats.iter().cycle().zip(placing.into_iter().chain((0..OPENING_SHOTS).map(cell)))
        {
            let answer = connection.request_with(
                "POST",
                &format!("{}/moves", seat.path),
                &seat.header(),
                &json!({"move": text}).to_string(),
            );
            assert_eq!(answer.status, 200);
        }
        seats
    };
    let all: Vec<_> = (0..MATCHES).map(&mut set_up).collect();

    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    let start = Instant::now() + Duration::from_secs(4);
    let seats = all.into_iter().enumerate().flat_map(|(number, seats)| {
        let (first_move, sent_at) =
            (start + PACE.mul_f64(number as f64 / MATCHES as f64), Arc::new(Mutex::new(start)));
        seats.map(|seat| {
            runtime.spawn(sit(server.address.clone(), seat, first_move, Arc::clone(&sent_at)))
        })
    });
    let (mut latencies, mut errors) = (Vec::new(), 0.0);
    for seat in seats.collect::<Vec<_>>() {
        match runtime
            .block_on(async { tokio::time::timeout_at((start + 30 * PACE).into(), seat).await })
        {
            Ok(Ok(Ok(heard))) => latencies.extend(heard),
            _ => errors += 1.0,
        }
    }
    latencies.sort_unstable();
    let rate = latencies.len() as f64 / start.elapsed().as_secs_f64();
    report.at_least(
        "2,000 live matches: moves a second, to the nearest ten",
        (rate / 10.0).round() * 10.0,
        1000.0,
    );
    report.at_most("2,000 live matches: errors", errors, 0.0);
    let p99 =
        latencies.get(latencies.len() * 99 / 100).map_or(f64::INFINITY, Duration::as_secs_f64);
    report.at_most("2,000 live matches: p99 until a move is heard, ms", 1000.0 * p99, 50.0);
    report.at_most(
        "2,000 live matches: peak MB",
        peak_mb(server.child.id()).unwrap_or(f64::NAN),
        200.0,
    );
}

#[derive(Deserialize)]
struct Heard {
    version: u64,
    you: usize,
    turn: usize,
}

/// Waits by long polls throughout, and moves over a connection of its own, as a browser does.
/// Returns how long each of the opponent's moves took to arrive.
async fn sit(
    address: String,
    seat: Seat,
    first_move: Instant,
    sent_at: Arc<Mutex<Instant>>,
) -> io::Result<Vec<Duration>> {
    let mut waiting = BufReader::new(TcpStream::connect(&address).await?);
    let mut now = request(&mut waiting, &seat, "", None).await?;
    let (mut shots, mut latencies, mut is_new_turn) = (0, Vec::new(), true);
    while shots < MOVES_EACH {
        if is_new_turn && now.turn == now.you {
            let (address, seat, sent_at) = (address.clone(), seat.clone(), Arc::clone(&sent_at));
            // A move that fails is never heard, which counts as an error.
            tokio::spawn(async move {
                tokio::time::sleep_until((first_move + PACE * shots as u32).into()).await;
                *sent_at.lock().expect("no panic") = Instant::now();
                let mut moving = BufReader::new(TcpStream::connect(address).await?);
                request(&mut moving, &seat, "/moves", Some(cell(OPENING_SHOTS + shots))).await
            });
        }
        let next = request(&mut waiting, &seat, &format!("?since={}", now.version), None).await?;
        is_new_turn = next.turn != now.turn;
        if is_new_turn && next.turn == next.you {
            latencies.push(sent_at.lock().expect("no panic").elapsed());
        }
        (shots, now) = (shots + usize::from(is_new_turn), next);
    }
    Ok(latencies)
}

async fn request(
    stream: &mut BufReader<TcpStream>,
    seat: &Seat,
    rest: &str,
    shot: Option<String>,
) -> io::Result<Heard> {
    let (method, body) =
        shot.map_or(("GET", String::new()), |shot| ("POST", json!({"move": shot}).to_string()));
    let text = format!(
        "{method} {}{rest} HTTP/1.1\r\nHost: bench\r\n{}Content-Length: {}\r\n\r\n{body}",
        seat.path,
        seat.header(),
        body.len()
    );
    stream.write_all(text.as_bytes()).await?;
    let mut headers = String::new();
    while !headers.ends_with("\r\n\r\n") && stream.read_line(&mut headers).await? > 0 {}
    let length =
        headers.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.ok_or(io::ErrorKind::UnexpectedEof)?];
    stream.read_exact(&mut body).await?;
    Ok(serde_json::from_slice(&body)?)
}

/// Plays Tic-Tac-Toe while 70 clients download the GIFs of the largest board: 35 of one, and 35 of seven others.
fn downloads(server: &Server, report: &mut Report) {
    let ended = |_| {
        let game = server.create(json!({"kind": "battleship", "computer": "expert", "size": 20, "dims": 3, "turns": "salvo"}));
        let shots = (0..8000).map(|at| format!("{} {} {}", at % 20, at / 20 % 20, at / 400));
        let mut moves = ["auto", "endput"].map(String::from).into_iter().chain(shots);
        while server.play(&game, &moves.next().expect("a cell")).status != 409 {}
        format!("{game}/gif")
    };
    let gifs: Vec<_> = (0..8).map(ended).collect();
    let mut slowest = Duration::ZERO;
    std::thread::scope(|scope| {
        let wanted = (0..70).map(|at| &gifs[if at % 2 == 0 { 0 } else { 1 + at % 7 }]);
        let clients: Vec<_> = wanted
            .map(|gif| scope.spawn(move || assert_eq!(server.get(gif).status, 200)))
            .collect();
        while !clients.iter().all(|client| client.is_finished()) {
            let (game, start) = (server.create(json!({"kind": "tictactoe"})), Instant::now());
            server.play(&game, "B2").is(200);
            slowest = slowest.max(start.elapsed());
            std::thread::sleep(Duration::from_millis(10));
        }
    });
    report.at_most(
        "70 large downloads: the slowest move beside them, ms",
        1000.0 * slowest.as_secs_f64(),
        250.0,
    );
    report.at_most(
        "70 large downloads: peak MB",
        peak_mb(server.child.id()).unwrap_or(f64::NAN),
        200.0,
    );
}
