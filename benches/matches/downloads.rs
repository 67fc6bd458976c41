//! Moves beside heavy work.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::{
    common::{Report, peak_mb},
    http::Server,
};

/// Plays Tic-Tac-Toe while 70 clients download the GIFs of the largest board: 35 of one, and 35 of seven others.
pub fn measure(server: &Server, report: &mut Report) {
    let ended = |_| {
        let game = server.create(json!({"kind": "battleship", "computer": "expert", "size": 20, "dims": 3, "turns": "burst"}));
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
