//! Solves a board with one craft exactly, by trying every shot in every position.

use std::collections::HashMap;

/// A set of layouts, with a bit for each.
type Layouts = u64;

struct Solver {
    /// For each cell, the layouts that cover it.
    covering: Vec<Layouts>,
    /// The fewest misses that clear all the layouts of a set, summed over them.
    solved: HashMap<Layouts, u32>,
}

/// The mean shots of the best possible player. Each layout is a list of cell numbers, and there are at
/// most 64.
pub fn mean_shots(layouts: &[Vec<usize>], cell_count: usize) -> f64 {
    let mut covering = vec![0; cell_count];
    for (number, cells) in layouts.iter().enumerate() {
        cells.iter().for_each(|&cell| covering[cell] |= 1 << number);
    }
    let all = covering.iter().fold(0, |all, own| all | own);
    let misses = Solver { covering, solved: HashMap::new() }.misses(all);
    layouts[0].len() as f64 + f64::from(misses) / layouts.len() as f64
}

impl Solver {
    /// For each shot that tells some of `left` apart, those that it hits. The largest sets come first.
    fn hits(&self, left: Layouts) -> Vec<Layouts> {
        let hits = self.covering.iter().map(|own| own & left);
        let mut hits: Vec<_> = hits.filter(|&hit| hit != 0 && hit != left).collect();
        hits.sort_unstable_by_key(|&hit| (hit.count_zeros(), hit));
        hits.dedup();
        hits
    }

    fn misses(&mut self, left: Layouts) -> u32 {
        if let Some(&misses) = self.solved.get(&left) {
            return misses;
        }
        let mut fewest = None;
        for hit in self.hits(left) {
            let missed = left ^ hit;
            let so_far = missed.count_ones() + self.misses(hit);
            if fewest.is_none_or(|fewest| so_far + self.lower_bound(missed) < fewest) {
                let misses = so_far + self.misses(missed);
                fewest = Some(fewest.map_or(misses, |fewest: u32| fewest.min(misses)));
            }
        }
        *self.solved.entry(left).or_insert(fewest.unwrap_or(0))
    }

    /// The misses if the best cells never overlapped, and each hit were followed up perfectly.
    fn lower_bound(&self, left: Layouts) -> u32 {
        let mut unfound = left.count_ones();
        let mut misses = 0;
        for hit in self.hits(left) {
            let found = hit.count_ones().min(unfound);
            unfound -= found;
            // Only one of the layouts that a shot finds can be cleared with no further miss.
            misses += unfound + found.saturating_sub(1);
        }
        misses
    }
}
