//! The odds of a position: `cargo run --release --example odds`

use battleship::{Coord, CraftKind, Odds, Rules, ShotResult, View};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut view = View::from_shots(Rules::classic(), [])?;
    for (cell, answer) in [
        ("E5", ShotResult::Water),
        ("B2", ShotResult::Hit),
        ("B3", ShotResult::Sunk(CraftKind::Destroyer)),
        ("G7", ShotResult::Hit),
        ("G6", ShotResult::Water),
    ] {
        view.add_shot(cell.parse()?, answer)?;
    }

    let odds = Odds::of(&view).ok_or("no layout fits those answers")?;
    let side = i32::from(view.rules().size());
    for y in 0..side {
        let chances = (0..side).filter_map(|x| odds.chance(Coord::new(x, y)));
        println!("{}", chances.map(|chance| format!("{:4.0}", 100.0 * chance)).collect::<String>());
    }
    if let Some((layouts, cell)) = odds.layouts().zip(odds.likeliest()) {
        println!("{layouts} layouts fit, and {} is in the most of them.", cell.label());
    }
    Ok(())
}
