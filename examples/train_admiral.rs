//! Trains the weights of `admiral`, and prints them as Rust. Every machine prints the same.
//!
//!     cargo run --release --example train_admiral > trained.rs && mv trained.rs src/strategy/admiral/
//!
//! In each round `admiral` hides fleets and clears them, with no memory. Places whose fleets took
//! longer than the rest gain weight, so that they are searched sooner, until none is safer.

#![allow(dead_code, unused_imports, reason = "it borrows two whole modules, to keep them private")]

#[path = "../src/model/mod.rs"]
mod model;
#[path = "../src/strategy/mod.rs"]
mod strategy;

use model::{Board, Layout, Rules};
use strategy::{Admiral, NoLayout, admiral::WeightTable, derive_seed};

const SEED: i64 = 1;
const ROUNDS: i64 = 24;
/// The first round's gain in weight for each shot of excess. Later ones take smaller steps.
const RATE: f64 = 0.3;
/// The excess that a place is allowed for each unit of its weight's logarithm. The last bit of
/// balance would cost more on ordinary fleets than it saves on the best hidden.
const SLACK: f64 = 0.5;

fn main() -> Result<(), NoLayout> {
    println!("//! Made by `examples/train_admiral.rs`.\n\nuse super::table::Balance;");
    for (name, rules, games_a_round) in [
        ("CLASSIC", Rules::classic(), 16_000),
        ("COURSE", Rules::course(), 8000),
        ("RUSSIAN", Rules::russian(), 4000),
    ] {
        println!("\n#[rustfmt::skip]\npub(super) const {name}: Balance = [");
        train(rules, games_a_round)?.iter().for_each(|of_span| println!("    {of_span:?},"));
        println!("];");
    }
    Ok(())
}

fn train(rules: Rules, games_a_round: i64) -> Result<WeightTable, NoLayout> {
    let mut table = WeightTable::default().map(|span| span.map(|row| row.map(|_| 100)));
    for round in 0..ROUNDS {
        let mut admiral = Admiral::with_table(table, &rules);
        // For each entry of the table, the shots that its crafts' fleets took, and how many there were.
        let mut costs = table.map(|span| span.map(|row| row.map(|_| (0.0, 0.0))));
        let mut all_shots = 0.0;
        for game in 0..games_a_round {
            let (mut layout, seed) = (Layout::new(rules), derive_seed(&[SEED, round, game]));
            admiral.hide(&mut layout, seed)?;
            let shots = shots_to_clear(&mut admiral, Board::new(layout.clone()), seed);
            all_shots += shots;
            for [span, beside, ahead] in Admiral::entries(&layout) {
                let (sum, count) = &mut costs[span][beside][ahead];
                (*sum, *count) = (*sum + shots, *count + 1.0);
            }
        }
        let (mean, rate) = (all_shots / games_a_round as f64, RATE / (1.0 + round as f64 / 2.0));
        let costs = costs.iter().flatten().flatten();
        for (entry, (sum, count)) in table.iter_mut().flatten().flatten().zip(costs) {
            // An entry that was seldom tried moves less.
            let (weight, excess) =
                (f64::from(*entry) / 100.0, (sum - mean * count) / (count + 20.0));
            let logarithm = 2.0 * (weight - 1.0) / (weight + 1.0);
            let factor = (1.0 + rate * (excess - SLACK * logarithm)).clamp(0.5, 2.0);
            *entry = (100.0 * weight * factor).round().max(1.0) as u16;
        }
        eprintln!("round {round}: {mean:.2} shots");
    }
    if rules.touching() {
        // The worst layouts then hide the smallest craft, so half the balance will do for spans of 3 and more.
        table[2..].iter_mut().flatten().flatten().for_each(|entry| *entry = entry.midpoint(100));
    }
    Ok(table)
}

fn shots_to_clear(admiral: &mut Admiral, mut board: Board, seed: i64) -> f64 {
    admiral.end_game();
    while !board.is_cleared() {
        board.fire(admiral.aim(board.view(), seed).expect("a craft afloat has an unseen cell"));
    }
    board.view().shots().len() as f64
}
