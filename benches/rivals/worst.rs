//! Searches for the layout that takes a player the most shots to clear.

use battleship::{Layout, Layouts, Rules};

use super::{generator, mutated};

const STEPS: usize = 700;
const BATCH: u64 = 20;
const MAX_GAMES: u64 = 400;
/// About the standard deviation of one game's shots.
const SPREAD: f64 = 7.0;

/// Searches by hill climbing, moving one ship at a time. `mean_shots` must play the given number of
/// new games on every call.
///
/// A challenger is dropped as soon as it falls behind, so most games are spent on close contests.
pub fn worst_layout(
    rules: Rules,
    seed: i64,
    mut mean_shots: impl FnMut(&Layout, u64) -> f64,
) -> Layout {
    let mut generator = generator(seed);
    let mut best = Layouts::new(rules).expect("the fleet fits").draw(seed);
    let mut best_shots = mean_shots(&best, MAX_GAMES);
    for _ in 0..STEPS {
        let challenger = mutated(&best, &mut generator);
        let mut shots = 0.0;
        let keeps_up = (1..=MAX_GAMES / BATCH).all(|batches| {
            shots += mean_shots(&challenger, BATCH);
            shots / batches as f64 > best_shots + 0.3 - SPREAD / ((batches * BATCH) as f64).sqrt()
        });
        if keeps_up {
            // Both layouts got this far partly by luck, so both are measured again.
            let [old, new] = [&best, &challenger].map(|layout| mean_shots(layout, MAX_GAMES));
            (best, best_shots) =
                if new > old { (challenger, new) } else { (best, (old + best_shots) / 2.0) };
        }
    }
    best
}
