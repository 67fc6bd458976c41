//! A mock bot, written in the shell's language.

use serde_json::Value;

use super::Desk;

/// The rules that the mock plays by.
pub const RULES: &str = "--size 5 --fleet Boat";

/// Writes a bot that sweeps the board, and runs `extra` on each `$line` that it reads.
pub fn write_bot(desk: &Desk, path: &str, extra: &str) {
    let script = format!(
        "while read line; do {extra}
            case $line in
                game*) n=0;;
                place) echo put Boat EAST 2 2; echo endput;;
                turn) echo shoot $((n % 5)) $((n / 5)); n=$((n + 1));;
            esac
        done"
    );
    desk.write(path, script);
}

/// Plays a tournament on one thread, and gives the standing of its first entrant.
pub fn first_standing(desk: &Desk, args: &str) -> Value {
    let summary = desk.run(&format!("tournament {args} {RULES} --threads 1 --json")).json();
    summary["standings"].as_array().unwrap().iter().find(|row| row["entrant"] == 1).unwrap().clone()
}
