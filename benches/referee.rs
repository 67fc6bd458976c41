//! What the referee adds to a bot's move, in a sandbox too, and what a tournament's memory and results file cost.

mod common;

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, ExitCode, Stdio},
    time::Instant,
};

use common::{Report, json, measure};

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == "--be-a-bot") {
        return be_a_bot();
    }
    let own = std::env::current_exe().expect("a path").display().to_string();
    let median = |cost: &dyn Fn() -> f64| {
        let mut costs = [(); 5].map(|()| cost());
        costs.sort_by(f64::total_cmp);
        costs[2]
    };
    let (bare, refereed) =
        (median(&|| bare_microseconds(&own)), median(&|| refereed_microseconds(&own)));

    let mut report = Report::default();
    report.figure("a bare exchange with a bot: µs", bare);
    report.figure("a refereed move: µs", refereed);
    report.at_most("added by the referee: µs", refereed - bare, 50.0);
    let folder = tempfile::tempdir().expect("a folder");
    let sandbox = median(&|| {
        tournament_microseconds(&own, folder.path(), "")
            - tournament_microseconds(&own, folder.path(), "--no-sandbox")
    });
    report.at_most("added by the sandbox: µs", sandbox, 100.0);

    let kept = |games: u32| {
        let path = folder.path().join("results");
        _ = std::fs::remove_file(&path);
        measure(&format!("tournament hunt density --games {games} --results '{}'", path.display()))
    };
    let slowdown =
        median(&|| kept(40_000).seconds / measure("tournament hunt density --games 40000").seconds);
    report.at_most("tournament: time with a results file, over without", slowdown, 1.1);
    let peak = |games| kept(games).peak_mb;
    report.at_most(
        "tournament: MB more for 500,000 games than for 5,000",
        peak(500_000) - peak(5_000),
        1.0,
    );
    report.exit_code()
}

/// Shoots the board in reading order.
fn be_a_bot() -> ExitCode {
    let mut cells = 0..;
    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        if line.starts_with("game") {
            cells = 0..;
        } else if line == "place" {
            println!("put Boat EAST 7 7\nendput");
        } else if let Some(cell) = (line == "turn").then(|| cells.next()).flatten() {
            println!("shoot {} {}", cell % 10, cell / 10);
        }
    }
    ExitCode::SUCCESS
}

fn bare_microseconds(own: &str) -> f64 {
    const MOVES: u32 = 30_000;
    let mut bot = Command::new(own)
        .arg("--be-a-bot")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("a bot");
    let (mut input, output) =
        (bot.stdin.take().expect("a pipe"), bot.stdout.take().expect("a pipe"));
    let (mut answers, start) = (BufReader::new(output).lines(), Instant::now());
    for _ in 0..MOVES {
        input.write_all(b"result 0 0 water\nturn\n").expect("a reader");
        answers.next().expect("an answer").expect("text");
    }
    let seconds = start.elapsed().as_secs_f64();
    drop(input);
    bot.wait().expect("an exit");
    1e6 * seconds / f64::from(MOVES)
}

fn refereed_microseconds(own: &str) -> f64 {
    let summary = json(&format!(
        "sim \"exec:'{own}' --be-a-bot\" --games 400 --series 100 --threads 1 --no-sandbox --json"
    ));
    let figure = |name| summary["results"][0][name].as_f64().expect("a number");
    1e6 * figure("seconds") / (figure("games") * figure("mean"))
}

/// The time for each of the bot's moves in one long series, start-up included.
fn tournament_microseconds(own: &str, folder: &Path, flags: &str) -> f64 {
    /// Its Boat, and the script's, are in the last cell: so each game takes it 100 shots.
    const MOVES: f64 = 200.0 * 100.0;
    std::fs::create_dir_all(folder.join("bot")).expect("a folder");
    let entrants = format!(
        "[[entrant]]\nspec = \"exec:'{own}' --be-a-bot\"\ndir = 'bot'\n[[entrant]]\nspec = 'idle.txt'\n"
    );
    let idle = format!("put Boat EAST 7 7\nendput\n{}", "shoot 0 0\n".repeat(100));
    for (name, text) in [("entrants.toml", entrants), ("idle.txt", idle)] {
        std::fs::write(folder.join(name), text).expect("a file");
    }
    let (path, start) = (folder.join("entrants.toml"), Instant::now());
    let summary = json(&format!(
        "tournament --entrants '{}' --fleet Boat --games 200 --series 200 --json {flags}",
        path.display()
    ));
    assert_eq!(summary["pairs"][0]["wins_a"], 200);
    1e6 * start.elapsed().as_secs_f64() / MOVES
}
