//! How soon a long history is listed.

mod common;

use std::{fs, time::Instant};

use battleship::{Game, PlayerSpec, Record, Rules};
use common::{Report, battleship};

fn main() -> std::process::ExitCode {
    let mut report = Report::default();
    list(&mut report, "1,000 classic matches", 1000, |_| "Ana".to_owned(), 200.0);
    list(
        &mut report,
        "10,000, each by another person",
        10_000,
        |seed| format!("Ana {seed}"),
        1500.0,
    );
    report.exit_code()
}

fn list(report: &mut Report, what: &str, matches: u64, person: fn(u64) -> String, target_ms: f64) {
    let data = tempfile::tempdir().expect("a folder");
    let folder = data.path().join("matches");
    fs::create_dir(&folder).expect("a folder");
    for seed in 0..matches {
        let name = format!("{}-1.record", 1_790_000_000_000 + 3_600_000 * seed);
        fs::write(folder.join(name), record(seed, &person(seed))).expect("a record");
    }

    for args in ["history", "history --json"] {
        let run = |_| {
            let start = Instant::now();
            let output =
                battleship(args).env("BATTLESHIP_DATA", data.path()).output().expect("a run");
            let elapsed = start.elapsed();
            assert_eq!(
                String::from_utf8_lossy(&output.stdout).matches(".record").count() as u64,
                matches
            );
            elapsed
        };
        let mut times = [(); 5].map(run);
        times.sort();
        report.at_most(&format!("{args}, {what}: ms"), times[2].as_secs_f64() * 1e3, target_ms);
    }
}

/// `hunt` plays for the person.
fn record(seed: u64, name: &str) -> String {
    let player = |spec: String, name| {
        spec.parse::<PlayerSpec>().expect("a spec").create(name).expect("a player")
    };
    let (one, two) =
        (player(format!("hunt:{seed}"), name), player(format!("density:{seed}"), "Density"));
    let mut game = Game::new(Rules::classic(), one, two);
    while game.play_next().expect("a move") {}
    let text = Record::from(game.battle().clone()).to_string();
    text.replace("PlayerHunt", "PlayerHuman").replace(&format!("hunt:{seed}"), "human")
}
