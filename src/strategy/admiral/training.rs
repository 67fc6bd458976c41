//! Trains the balanced weights by self-play.

use super::{Admiral, balance, table::WeightTable};
use crate::{
    model::{Board, Layout, Rules},
    strategy::{NoLayout, derive_seed, geometry::Geometry},
};

const SEED: i64 = 1;
const ROUNDS: u32 = 24;
/// In the first round, a weight grows by this share for each shot that its layouts last longer than
/// the mean. Later rounds take smaller steps.
const LEARNING_RATE: f64 = 0.3;
/// Pulls each weight towards 1, by this many shots for each unit of its logarithm. Perfect balance
/// would cost more shots on ordinary layouts than it saves on the best hidden ones.
const REGULARISATION: f64 = 0.5;

/// Trains a table of placement weights for the `admiral` player under `rules`.
///
/// In each of 24 rounds, `admiral` hides `games_per_round` layouts and clears each of them.
/// Placements whose layouts lasted longer than the mean gain weight, so the next round searches
/// them sooner. In the end no placement is much safer than another.
///
/// After each round, `on_round` gets the round's number, counted from 0, and the mean number of
/// shots that a layout lasted. The same arguments give the same table on every machine.
///
/// The weights are in hundredths, at `table[length - 1][beside][ahead]`:
///
/// - `length` is the longest straight line of cells in the craft.
/// - `beside` is the number of cells between the craft and the nearest edge parallel to it, up to 4.
/// - `ahead` is the same for the nearest edge that the craft points to.
///
/// Fails if the fleet does not fit on the board.
///
/// ```
/// use battleship::{Rules, train_admiral};
///
/// let table = train_admiral(Rules::classic(), 10, |round, shots| println!("{round}: {shots}"))?;
/// println!("A Destroyer in a corner has a weight of {}%.", table[1][0][0]);
/// # Ok::<(), battleship::NoLayout>(())
/// ```
pub fn train_admiral(
    rules: Rules,
    games_per_round: u32,
    mut on_round: impl FnMut(u32, f64),
) -> Result<WeightTable, NoLayout> {
    let geometry = Geometry::of(rules.grid());
    let mut table: WeightTable = [[[100; _]; _]; _];
    for round in 0..ROUNDS {
        let mut admiral = Admiral::with_table(table, &rules);
        let mut usage = table.map(|span| span.map(|row| row.map(|_| Usage::default())));
        let mut total_shots = 0.0;
        for game in 0..games_per_round {
            let seed = derive_seed(&[SEED, round.into(), game.into()]);
            let mut layout = Layout::new(rules);
            admiral.hide(&mut layout, seed)?;
            let shots = shots_to_clear(&mut admiral, Board::new(layout.clone()), seed);
            total_shots += shots;
            for &craft in layout.crafts() {
                let [span, beside, ahead] = balance::entry(geometry, geometry.indexed(craft));
                let usage = &mut usage[span][beside][ahead];
                usage.crafts += 1.0;
                usage.shots += shots;
            }
        }
        let mean_shots = total_shots / f64::from(games_per_round.max(1));
        let rate = LEARNING_RATE / (1.0 + f64::from(round) / 2.0);
        let entries = table.iter_mut().flatten().flatten();
        for (entry, usage) in entries.zip(usage.iter().flatten().flatten()) {
            *entry = adjusted(*entry, usage, mean_shots, rate);
        }
        on_round(round, mean_shots);
    }
    if rules.touching() {
        // If crafts may touch, the hardest layouts rely on hiding the smallest craft. So spans of 3
        // and more need only half of their correction.
        table[2..].iter_mut().flatten().flatten().for_each(|entry| *entry = entry.midpoint(100));
    }
    Ok(table)
}

/// How one entry of the table was used during a round.
#[derive(Default)]
struct Usage {
    /// The number of crafts whose placement had this entry.
    crafts: f64,
    /// The sum of the shots that those crafts' layouts lasted.
    shots: f64,
}

/// Returns the value of `entry` for the next round.
fn adjusted(entry: u16, usage: &Usage, mean_shots: f64, rate: f64) -> u16 {
    let weight = f64::from(entry) / 100.0;
    // Adding 20 to the divisor makes a rarely used entry move less.
    let excess_shots = (usage.shots - mean_shots * usage.crafts) / (usage.crafts + 20.0);
    // This approximates `ln`, which may round differently on different machines.
    let logarithm = 2.0 * (weight - 1.0) / (weight + 1.0);
    let factor = (1.0 + rate * (excess_shots - REGULARISATION * logarithm)).clamp(0.5, 2.0);
    (100.0 * weight * factor).round().max(1.0) as u16
}

fn shots_to_clear(admiral: &mut Admiral, mut board: Board, seed: i64) -> f64 {
    admiral.end_game();
    while !board.is_cleared() {
        board.fire(admiral.aim(board.view(), seed).expect("a craft afloat has an unseen cell"));
    }
    board.view().shots().len() as f64
}
