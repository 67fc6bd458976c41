//! Keeps track of which placements are still open while a random layout is built.

use std::ops::Range;

use rand::{RngExt, distr::Uniform};

use super::{blocked::Blocked, constraints::Constraints};
use crate::strategy::{Generator, geometry::IndexedPlacement};

/// With more placements than this, the table of which ones fit together would be too large.
const MAX_PLACEMENTS_IN_TABLE: usize = 2500;
/// Without that table, this many random placements are tested for each craft.
const PLACEMENTS_TRIED: usize = 24;
const WORD: usize = u64::BITS as usize;

pub(super) struct Room {
    /// Each group's candidates and then its free placements. The free ones start at a multiple of
    /// [`WORD`], so there are gaps, which hold copies that are never used.
    pub placements: Vec<IndexedPlacement>,
    /// For each group, where its candidates are in `placements`.
    pub candidates: Vec<Range<usize>>,
    free: Vec<Range<usize>>,
    /// The indices of the placements that have been put.
    pub chosen: Vec<usize>,
    /// The work done so far. A unit is about ten nanoseconds.
    pub work: usize,
    open: Open,
}

enum Open {
    /// A bit for each placement. `rows` has the placements that fit together with each one, and then
    /// a last row with all of them.
    Listed { bits: Vec<u64>, rows: Vec<u64> },
    /// Only the blocked cells are known.
    Unlisted(Blocked),
}

impl Room {
    /// If `is_for_many_layouts`, it spends some time on a table that makes each layout quicker.
    pub fn new(constraints: &Constraints, is_for_many_layouts: bool) -> Self {
        let mut room = Self {
            placements: Vec::new(),
            candidates: Vec::new(),
            free: Vec::new(),
            chosen: Vec::new(),
            work: 0,
            open: Open::Unlisted(Blocked::new(constraints.geometry, constraints.touching)),
        };
        for group in &constraints.groups {
            let start = room.placements.len();
            room.placements.extend(group.candidates());
            room.candidates.push(start..room.placements.len());
        }
        for group in &constraints.groups {
            let start = room.placements.len().next_multiple_of(WORD);
            room.placements.resize(start, group.placements[0]);
            room.placements.extend(&group.placements[group.candidate_count..]);
            room.free.push(start..room.placements.len());
        }
        if is_for_many_layouts && room.placements.len() <= MAX_PLACEMENTS_IN_TABLE {
            room.open = room.table(constraints);
            room.clear();
        }
        room
    }

    fn table(&self, constraints: &Constraints) -> Open {
        let words = self.placements.len().div_ceil(WORD);
        let mut all = vec![0; words];
        let mut covering = vec![0_u64; constraints.geometry.index_count() * words];
        for index in self.indices() {
            let bit = 1 << (index % WORD);
            all[index / WORD] |= bit;
            self.placements[index]
                .cells()
                .for_each(|cell| covering[cell * words + index / WORD] |= bit);
        }
        let mut rows = all.repeat(self.placements.len() + 1);
        for (at, placement) in self.placements.iter().enumerate() {
            let around = placement.neighbours().filter(|_| !constraints.touching);
            for cell in placement.cells().chain(around) {
                let pairs = rows[at * words..][..words].iter_mut().zip(&covering[cell * words..]);
                pairs.for_each(|(word, clashes)| *word &= !clashes);
            }
        }
        Open::Listed { bits: all, rows }
    }

    /// Takes every craft away.
    pub fn clear(&mut self) {
        self.chosen.clear();
        match &mut self.open {
            Open::Listed { bits, rows } => {
                let last_row = rows.len() - bits.len();
                bits.copy_from_slice(&rows[last_row..]);
            }
            Open::Unlisted(blocked) => blocked.clear(),
        }
    }

    /// The indices in `placements` that are not in a gap.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.candidates.iter().chain(&self.free).cloned().flatten()
    }

    #[inline]
    pub fn allows(&self, index: usize) -> bool {
        match &self.open {
            Open::Listed { bits, .. } => bits[index / WORD] >> (index % WORD) & 1 == 1,
            Open::Unlisted(blocked) => blocked.allows(self.placements[index]),
        }
    }

    #[inline]
    pub fn put(&mut self, index: usize) {
        self.chosen.push(index);
        match &mut self.open {
            Open::Listed { bits, rows } => {
                self.work += 2 + bits.len() / 16;
                let row = &rows[index * bits.len()..];
                bits.iter_mut().zip(row).for_each(|(word, fits)| *word &= fits);
            }
            Open::Unlisted(blocked) => {
                self.work += 2 + self.placements[index].shape.neighbours.len() / 8;
                blocked.add(self.placements[index]);
            }
        }
    }

    /// Puts a craft of `group` on a random open placement that covers no hit. Returns how many were
    /// open, or an unbiased estimate of that. Returns `None` if it finds none.
    #[inline]
    pub fn put_at_random(&mut self, group: usize, generator: &mut Generator) -> Option<f64> {
        let free = self.free[group].clone();
        let (at, count) = match &self.open {
            Open::Listed { bits, .. } => {
                random_bit(&bits[free.start / WORD..free.end.div_ceil(WORD)], generator)?
            }
            Open::Unlisted(blocked) => {
                self.work += PLACEMENTS_TRIED / 3;
                probe(&self.placements[free.clone()], blocked, generator)?
            }
        };
        self.put(free.start + at);
        Some(count)
    }
}

/// Returns the index of a random set bit, and the number of set bits. It avoids branches, which the
/// processor could not predict.
#[inline]
fn random_bit(words: &[u64], generator: &mut Generator) -> Option<(usize, f64)> {
    let count: u32 = words.iter().map(|word| word.count_ones()).sum();
    if count == 0 {
        return None;
    }
    let mut rank = generator.random_range(0..count);
    let (mut at, mut passed, mut before) = (0, 0, 0);
    for word in &words[..words.len() - 1] {
        passed += word.count_ones();
        at += usize::from(passed <= rank);
        before = std::hint::select_unpredictable(passed <= rank, passed, before);
    }
    rank -= before;
    Some((at * WORD + nth_set_bit(words[at], rank), count.into()))
}

/// Returns the position of the set bit that has `rank` set bits below it.
#[inline]
fn nth_set_bit(word: u64, rank: u32) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    /// For each byte and rank, the same answer.
    static IN_BYTE: [[u8; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut entry = 0_usize;
        while entry < 256 * 8 {
            let (byte, bit) = (entry / 8, entry % 8);
            if byte >> bit & 1 == 1 {
                table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
            }
            entry += 1;
        }
        table
    };
    let pairs = word - (word >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    // Each byte of this has the number of set bits in that byte and those below it.
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    let is_past_rank = (totals + (0x7f - u64::from(rank)) * ONES) & (0x80 * ONES);
    let shift = is_past_rank.trailing_zeros() & 56;
    let below = (totals << 8 >> shift) as u8;
    let in_byte = IN_BYTE[usize::from((word >> shift) as u8)][usize::from(rank as u8 - below) % 8];
    shift as usize + usize::from(in_byte)
}

/// Tests some random placements. Returns the index of the first that is open, and an estimate of how
/// many are.
fn probe(
    placements: &[IndexedPlacement],
    blocked: &Blocked,
    generator: &mut Generator,
) -> Option<(usize, f64)> {
    let any = Uniform::new(0, placements.len() as u32).ok()?;
    let tried = [(); PLACEMENTS_TRIED].map(|()| generator.sample(any) as usize);
    let is_open =
        |(at, &index): (usize, &usize)| u32::from(blocked.allows(placements[index])) << at;
    let open: u32 = tried.iter().enumerate().map(is_open).sum();
    let estimate = (placements.len() * open.count_ones() as usize) as f64 / PLACEMENTS_TRIED as f64;
    Some((*tried.get(open.trailing_zeros() as usize)?, estimate))
}

#[test]
fn each_set_bit_is_found_by_its_rank() {
    for word in [1, 1 << 63, u64::MAX, 0x8001_00ff_5a00_1234] {
        let set: Vec<_> = (0..WORD).filter(|at| word >> at & 1 == 1).collect();
        assert_eq!(
            (0..word.count_ones()).map(|rank| nth_set_bit(word, rank)).collect::<Vec<_>>(),
            set
        );
    }
}
