//! Looks ahead to the end of the game, once few layouts are left.
//!
//! The likeliest cell is not always the best, since a shot also decides what later shots can learn.
//! So this tries each of the likeliest cells, plays on against every layout, and counts the misses.

use super::{
    geometry::CellIndex,
    odds::{Clue, Clues, Sweep},
};
use crate::model::Answers;

/// The time grows with both of these. Larger values saved no more than 0.03 shots a game.
const MAX_LAYOUTS: f64 = 8000.0;
const CELLS_TRIED: usize = 6;

/// A set of the unshot cells that some layout covers.
type Cells = u64;
const MAX_CELLS: usize = Cells::BITS as usize;

/// One layout in a set that the answers have not told apart.
#[derive(Clone, Copy)]
struct Entry {
    cells: Cells,
    /// A hash of the answers to the latest shots.
    answers: u32,
    /// Its place in [`Endgame::crafts`].
    number: u32,
}

struct Endgame {
    answers: Answers,
    crafts_per_layout: usize,
    /// The unshot cells and the kind of each craft afloat, one layout after another.
    crafts: Vec<(Cells, u32)>,
    /// For each cell, a factor by which the later shots prefer it.
    bias: [f32; MAX_CELLS],
}

/// Returns the cell that leads to the fewest misses. `bias` has a factor for each cell index, which breaks
/// ties. Returns `None` if the layouts are too many, or cover too many cells.
pub(super) fn best_shot(clues: &Clues, layouts: &Sweep, bias: &[f32]) -> Option<CellIndex> {
    (layouts.total() <= MAX_LAYOUTS).then_some(())?;
    let mut cells = Vec::new();
    let mut bits = clues.geometry.per_cell(0);
    let mut entries = Vec::new();
    let mut crafts = Vec::new();
    for number in 0..layouts.total() as u32 {
        let mut entry = Entry { cells: 0, answers: 0, number };
        for placement in layouts.layout(number.into()) {
            let mut own = 0;
            for cell in placement.cells().filter(|&cell| clues.at(cell) == Clue::Unshot) {
                if bits[cell] == 0 {
                    bits[cell] = Cells::checked_shl(1, cells.len() as u32)?;
                    cells.push(cell);
                }
                own |= bits[cell];
            }
            entry.cells |= own;
            crafts.push((own, placement.shape.number as u32));
        }
        entries.push(entry);
    }
    let endgame = Endgame {
        answers: clues.rules().answers(),
        crafts_per_layout: crafts.len().checked_div(entries.len())?,
        crafts,
        bias: std::array::from_fn(|at| cells.get(at).map_or(0.0, |&cell| bias[cell])),
    };
    let certain = entries.iter().fold(Cells::MAX, |all, entry| all & entry.cells);
    let best = match certain {
        0 => endgame.best_of(&mut entries, 0, CELLS_TRIED).0,
        _ => certain.trailing_zeros() as usize,
    };
    cells.get(best).copied()
}

impl Endgame {
    /// The misses that it takes to clear each of `entries`, summed. The cells in `shot` have been shot.
    fn misses(&self, entries: &mut [Entry], shot: Cells) -> u32 {
        let (any, all) = entries
            .iter()
            .fold((0, Cells::MAX), |(any, all), entry| (any | entry.cells, all & entry.cells));
        match all & !shot {
            _ if any & !all == 0 => 0,
            0 => self.best_of(entries, shot, 1).1,
            certain => self.after_hits(entries, shot, certain),
        }
    }

    /// Tries the `width` most promising cells. Returns the best of them, and its misses.
    fn best_of(&self, entries: &mut [Entry], shot: Cells, width: usize) -> (usize, u32) {
        let mut counts = [0_u32; MAX_CELLS];
        let mut untried = 0;
        for entry in entries.iter() {
            untried |= entry.cells & !shot;
            members(entry.cells & !shot).for_each(|cell| counts[cell] += 1);
        }
        let mut best = (0, u32::MAX);
        for _ in 0..width {
            let score = |&cell: &usize| (counts[cell] as f32 * self.bias[cell]).to_bits();
            let Some(cell) = members(untried).max_by_key(score) else { break };
            untried ^= 1 << cell;
            let misses = self.after_shot(entries, shot, 1 << cell);
            if misses < best.1 {
                best = (cell, misses);
            }
        }
        best
    }

    fn after_shot(&self, entries: &mut [Entry], shot: Cells, cell: Cells) -> u32 {
        let mut hits = 0;
        for at in 0..entries.len() {
            entries.swap(at, hits);
            hits += usize::from(entries[hits].cells & cell != 0);
        }
        let (hit, missed) = entries.split_at_mut(hits);
        missed.len() as u32 + self.misses(missed, shot | cell) + self.after_hits(hit, shot, cell)
    }

    /// Fires at `cells`, which all of `entries` cover, and goes on with each set that answers alike.
    fn after_hits(&self, entries: &mut [Entry], shot: Cells, cells: Cells) -> u32 {
        if entries.len() < 2 {
            return 0;
        }
        entries.iter_mut().for_each(|entry| entry.answers = self.answers_of(*entry, shot, cells));
        entries.sort_unstable_by_key(|entry| entry.answers);
        let alike = entries.chunk_by_mut(|a, b| a.answers == b.answers);
        alike.map(|entries| self.misses(entries, shot | cells)).sum()
    }

    fn answers_of(&self, entry: Entry, shot: Cells, cells: Cells) -> u32 {
        let first = entry.number as usize * self.crafts_per_layout;
        let mut hash = 0_u32;
        for &(own, kind) in &self.crafts[first..first + self.crafts_per_layout] {
            let hit = own & cells;
            let has_sunk = own & !(shot | cells) == 0;
            let told = match self.answers {
                _ if hit == 0 => continue,
                Answers::Named => hit,
                // The cells are shot in order, so the highest one sinks the craft.
                Answers::Sunk if has_sunk => 1 << hit.ilog2(),
                _ => continue,
            };
            let answer =
                super::derive_seed(&[told as i64 ^ i64::from(has_sunk) << 63, kind.into()]);
            hash = hash.wrapping_add(answer as u32);
        }
        hash
    }
}

fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        lowest
    })
}
