//! Statistics over a folder of records:
//!
//!     battleship tournament hunt density expert --games 20 --records games
//!     cargo run --release --example record_statistics -- games

use std::collections::BTreeMap;

use battleship::{Record, Side};

#[derive(Default)]
struct Tally {
    matches: usize,
    wins: usize,
    shots: usize,
    hits: usize,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("name a folder of records")?;
    let mut tallies = BTreeMap::<String, Tally>::new();
    for entry in std::fs::read_dir(folder)? {
        let battle = match Record::open(entry?.path()) {
            Ok(record) => record.into_battle(),
            Err(fault) => {
                eprintln!("skipped {fault}");
                continue;
            }
        };
        for side in Side::BOTH {
            // A contestant displays with any control characters escaped.
            let tally = tallies.entry(battle.contestant(side).to_string()).or_default();
            tally.matches += 1;
            tally.wins += usize::from(battle.outcome().is_some_and(|end| end.winner() == side));
            tally.shots += battle.view(side).shots().len();
            tally.hits += battle.view(side).hits();
        }
    }
    for (player, Tally { matches, wins, shots, hits }) in tallies {
        println!("{player}: won {wins} of {matches}, and hit with {hits} of {shots} shots");
    }
    Ok(())
}
