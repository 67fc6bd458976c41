//! What the referee adds to a bot's move, and a tournament's memory.

mod common;

use std::{
    io::{BufRead, BufReader, Write},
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
    let peak = |games| measure(&format!("tournament hunt density --games {games}")).peak_mb;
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
    let summary =
        json(&format!("sim \"exec:'{own}' --be-a-bot\" --games 400 --threads 1 --seed 1 --json"));
    let figure = |name| summary["results"][0][name].as_f64().expect("a number");
    1e6 * figure("seconds") / (figure("games") * figure("mean"))
}
