//! Matches between people on loopback. The load shares the machine with the server.

mod bare;
mod client;
#[path = "../common/mod.rs"]
mod common;
mod downloads;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/common/http.rs"]
mod http;
mod live;

use std::{process::ExitCode, sync::Arc, time::Instant};

use client::{Connection, Seat};
use common::{Report, battleship, peak_mb};
use http::Server;
use serde_json::json;

const MAX_MATCHES: usize = 10_000;
/// The open files that are needed besides two for each match.
const SPARE_FILES: usize = 200;
/// The clients that move as fast as they can.
const CLIENTS: usize = 64;
/// The shots fired beforehand, so that answers are as long as in the middle of a match.
const OPENING_SHOTS: usize = 40;
/// The bare handler gets the opening shots of this many matches.
const BARE_MATCHES: usize = 1000;
/// It lies in the lowest rows, which the shots never reach.
const FLEET: &str = "put Carrier EAST A6; put Battleship EAST A7; put Cruiser EAST A8; put Submarine EAST A9; put Destroyer EAST A10";

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a folder");
    let start = |name: &str| {
        let mut command = battleship("serve --data");
        command.arg(folder.path().join(name));
        Server::start(command)
    };
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    let mut report = Report::default();
    let count = MAX_MATCHES.min((raise_limit_on_files() - SPARE_FILES) / 2);
    report.figure("live matches, as far as the limit on open files allows", count as f64);

    let server = start("live.sqlite");
    let matches = runtime.block_on(in_parallel(&server.address, (0..count).collect(), set_up));
    let bare = bare::start(&folder.path().join("bare.sqlite"), &matches);
    let rate = |address: &str, matches: &[[Seat; 2]]| {
        let start = Instant::now();
        runtime.block_on(in_parallel(address, matches.to_vec(), fire_opening));
        (matches.len() * OPENING_SHOTS) as f64 / start.elapsed().as_secs_f64()
    };
    let sample = &matches[..BARE_MATCHES.min(count)];
    let bare_before = rate(&bare, sample);
    let own = rate(&server.address, &matches);
    let bare = bare_before.max(rate(&bare, sample));
    report.figure("64 clients: moves a second", own);
    report.figure("64 clients: moves a second of a bare handler", bare);
    report.at_least("64 clients: our share of that, %", 100.0 * own / bare, 80.0);

    runtime.block_on(live::measure(&server.address, matches, &mut report));
    report.at_most("live matches: peak MB", peak_mb(server.child.id()).unwrap_or(f64::NAN), 400.0);
    drop((server, runtime));
    downloads::measure(&start("heavy.sqlite"), &mut report);
    report.exit_code()
}

/// Returns how many files may be open.
fn raise_limit_on_files() -> usize {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Nofile);
        let most = limit.maximum.unwrap_or(u64::MAX).min(30_000);
        setrlimit(Nofile, Rlimit { current: Some(most), ..limit }).expect("more files");
        most as usize
    }
    #[cfg(not(unix))]
    usize::MAX
}

/// Has [`CLIENTS`] connections do `job` for each of `items`.
async fn in_parallel<
    T: Send + 'static,
    R: Send + 'static,
    F: Future<Output = (Connection, R)> + Send + 'static,
>(
    address: &str,
    items: Vec<T>,
    job: fn(Connection, T) -> F,
) -> Vec<R> {
    let items = Arc::new(std::sync::Mutex::new(items));
    let mut clients = tokio::task::JoinSet::new();
    for _ in 0..CLIENTS {
        let items = Arc::clone(&items);
        let next = move || items.lock().expect("no panic").pop();
        let mut connection = Connection::open(address).await.expect("a connection");
        clients.spawn(async move {
            let mut results = Vec::new();
            while let Some(item) = next() {
                let result;
                (connection, result) = job(connection, item).await;
                results.push(result);
            }
            results
        });
    }
    clients.join_all().await.into_iter().flatten().collect()
}

async fn set_up(mut connection: Connection, _: usize) -> (Connection, [Seat; 2]) {
    let options = json!({"rules": "classic", "turn_seconds": 600});
    let made = connection.post("/api/matches", &options).await.expect("a match");
    let host = Seat::of(&made);
    let request = json!({"invite": made["invite"]});
    let joined = connection.post(&format!("{}/join", host.path), &request).await.expect("a seat");
    let seats = [host, Seat::of(&joined)];
    for (seat, text) in seats.iter().cycle().zip([FLEET, FLEET, "endput", "endput"]) {
        connection.play(seat, text).await.expect("a fleet");
    }
    (connection, seats)
}

async fn fire_opening(mut connection: Connection, seats: [Seat; 2]) -> (Connection, ()) {
    for shot in 0..OPENING_SHOTS {
        connection.play(&seats[shot % 2], &cell(shot)).await.expect("a shot");
    }
    (connection, ())
}

/// The cell for a match's shot with this number.
fn cell(shot: usize) -> String {
    format!("{} {}", shot / 2 % 10, shot / 20)
}
