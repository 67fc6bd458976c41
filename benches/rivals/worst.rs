//! A search for the one layout that takes a player longest.

use battleship::{Layout, Layouts, Rules};

use super::{generator, mutated};

const STEPS: usize = 700;
const BATCH: u64 = 20;
const MAX_GAMES: u64 = 400;
/// About the standard deviation of one game's shots.
const SPREAD: f64 = 7.0;

/// Climbs by moving one ship at a time. `mean_shots` must play that many fresh games at each call.
///
/// A rival layout is dropped as soon as it falls behind, so most games go on the close ones.
pub fn worst_layout(
    rules: Rules,
    seed: i64,
    mut mean_shots: impl FnMut(&Layout, u64) -> f64,
) -> Layout {
    let mut generator = generator(seed);
    let mut best = Layouts::new(rules).expect("the fleet fits").draw(seed);
    let mut record = mean_shots(&best, MAX_GAMES);
    for _ in 0..STEPS {
        let (rival, mut shots) = (mutated(&best, &mut generator), 0.0);
        let keeps_up = (1..=MAX_GAMES / BATCH).all(|batches| {
            shots += mean_shots(&rival, BATCH);
            shots / batches as f64 > record + 0.3 - SPREAD / ((batches * BATCH) as f64).sqrt()
        });
        if keeps_up {
            // Both have been lucky to get this far, so they are measured again.
            let [old, new] = [&best, &rival].map(|layout| mean_shots(layout, MAX_GAMES));
            (best, record) = if new > old { (rival, new) } else { (best, (old + record) / 2.0) };
        }
    }
    best
}
