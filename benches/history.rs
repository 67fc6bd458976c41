//! How soon a long history is listed.

mod common;

use std::{fs, time::Instant};

use battleship::{Game, PlayerSpec, Record, Rules};
use common::{Report, battleship};

const MATCHES: u64 = 1000;

fn main() -> std::process::ExitCode {
    let data = tempfile::tempdir().expect("a folder");
    let folder = data.path().join("matches");
    fs::create_dir(&folder).expect("a folder");
    for seed in 0..MATCHES {
        let name = format!("{}-1.record", 1_790_000_000_000 + 3_600_000 * seed);
        fs::write(folder.join(name), record(seed)).expect("a record");
    }

    let mut report = Report::default();
    for args in ["history", "history --json"] {
        let run = |_| {
            let start = Instant::now();
            let output =
                battleship(args).env("BATTLESHIP_DATA", data.path()).output().expect("a run");
            let elapsed = start.elapsed();
            assert_eq!(
                String::from_utf8_lossy(&output.stdout).matches(".record").count() as u64,
                MATCHES
            );
            elapsed
        };
        let mut times = [(); 5].map(run);
        times.sort();
        report.at_most(
            &format!("{args}, 1,000 classic matches: ms"),
            times[2].as_secs_f64() * 1e3,
            200.0,
        );
    }
    report.exit_code()
}

/// `hunt` plays for the person.
fn record(seed: u64) -> String {
    let player = |spec: String, name| {
        spec.parse::<PlayerSpec>().expect("a spec").create(name).expect("a player")
    };
    let (one, two) =
        (player(format!("hunt:{seed}"), "Ana"), player(format!("density:{seed}"), "Density"));
    let mut game = Game::new(Rules::classic(), one, two);
    while game.play_next().expect("a move") {}
    let text = Record::from(game.battle().clone()).to_string();
    text.replace("PlayerHunt", "PlayerHuman").replace(&format!("hunt:{seed}"), "human")
}
