//! Trains the weights of `admiral`, and prints them as Rust. Every machine prints the same.
//!
//!     cargo run --release --example train_admiral > trained.rs && mv trained.rs src/strategy/admiral/

use battleship::{NoLayout, Rules, train_admiral};

fn main() -> Result<(), NoLayout> {
    println!("//! Made by `examples/train_admiral.rs`.\n\nuse super::table::WeightTable;");
    for (name, rules, games_per_round) in [
        ("CLASSIC", Rules::classic(), 16_000),
        ("COURSE", Rules::course(), 8000),
        ("RUSSIAN", Rules::russian(), 4000),
    ] {
        let table = train_admiral(rules, games_per_round, |round, mean_shots| {
            eprintln!("round {round}: {mean_shots:.2} shots");
        })?;
        println!("\n#[rustfmt::skip]\npub(super) const {name}: WeightTable = [");
        for weights_of_span in table {
            println!("    {weights_of_span:?},");
        }
        println!("];");
    }
    Ok(())
}
