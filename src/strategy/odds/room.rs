//! Keeps track of which placements are still open while a random layout is built.

use std::ops::Range;

use rand::{RngExt, distr::Uniform};

use super::{blocked::Blocked, constraints::Constraints};
use crate::strategy::{Generator, geometry::IndexedPlacement};

/// With more placements than this, the table of which ones fit together would be too large.
const MAX_PLACEMENTS_IN_TABLE: usize = 2500;
/// Without that table, this many random placements are tested for each craft.
const PLACEMENTS_TRIED: usize = 24;
/// An open placement is found by guessing, if that takes at most this many guesses on average.
const MAX_GUESSES: usize = 12;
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
        self.put_from(index, 0);
    }

    /// Like [`Room::put`], but it need not close any placement before the word `first` of the bits.
    #[inline(always)]
    fn put_from(&mut self, index: usize, first: usize) {
        self.chosen.push(index);
        match &mut self.open {
            Open::Listed { bits, rows } => {
                self.work += 2 + bits.len() / 16;
                let row = &rows[index * bits.len() + first..];
                bits[first..].iter_mut().zip(row).for_each(|(word, fits)| *word &= fits);
            }
            Open::Unlisted(blocked) => {
                self.work += 2 + self.placements[index].shape.neighbours.len() / 8;
                blocked.add(self.placements[index]);
            }
        }
    }

    /// Puts a craft of `group` on a random open placement that covers no hit. Returns how many were
    /// open, or an unbiased estimate of that. Returns `None` if it finds none.
    /// The hits must be covered first, and then the groups must come in order.
    #[inline]
    pub fn put_at_random(&mut self, group: usize, generator: &mut Generator) -> Option<f64> {
        let free = self.free[group].clone();
        let (at, count) = match &self.open {
            Open::Listed { bits, .. } => {
                let words = &bits[free.start / WORD..free.end.div_ceil(WORD)];
                random_bit(words, free.len(), generator)?
            }
            Open::Unlisted(blocked) => {
                self.work += PLACEMENTS_TRIED / 3;
                probe(&self.placements[free.clone()], blocked, generator)?
            }
        };
        self.put_from(free.start + at, free.start / WORD);
        Some(count)
    }
}

/// Returns the index of a random set bit, and the number of set bits. All are among the first `len`.
#[inline]
fn random_bit(words: &[u64], len: usize, generator: &mut Generator) -> Option<(usize, f64)> {
    let count: u32 = words.iter().map(|word| word.count_ones()).sum();
    let is_set = |&at: &usize| words[at / WORD] >> (at % WORD) & 1 == 1;
    // Guessing is the quicker way, unless few bits are set.
    let at = match count {
        0 => None,
        _ if count as usize * MAX_GUESSES >= len => {
            // Taking four guesses at once saves branches, which the processor could not predict.
            let mut best_of_four = || {
                let [a, b] = generator.random::<[u64; 2]>();
                let guesses = [a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32];
                let [first, rest @ ..] =
                    guesses.map(|own| ((u64::from(own) * len as u64) >> 32) as usize);
                rest.into_iter().fold(first, |best, own| {
                    std::hint::select_unpredictable(is_set(&own), own, best)
                })
            };
            std::iter::repeat_with(&mut best_of_four).find(is_set)
        }
        _ => set_bits(words).nth(generator.random_range(0..count) as usize),
    };
    Some((at?, count.into()))
}

fn set_bits(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.checked_sub(1)?));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| at * WORD + rest.trailing_zeros() as usize)
    })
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
fn each_set_bit_is_drawn_equally_often() {
    let mut generator = crate::strategy::generator(&[]);
    assert_eq!(random_bit(&[0, 0], 100, &mut generator), None);
    for words in [[1 << 63 | 1, 1 << 35], [0x8001_00ff_5a00_1234, 0xf_0000_00ff]] {
        let count = words.iter().map(|word: &u64| word.count_ones()).sum::<u32>();
        let mut drawn = [0_u32; 100];
        for _ in 0..1000 * count {
            let (at, open) = random_bit(&words, 100, &mut generator).unwrap();
            assert_eq!(open, f64::from(count));
            drawn[at] += 1;
        }
        for (at, times) in drawn.into_iter().enumerate() {
            let expected = if words[at / WORD] >> (at % WORD) & 1 == 1 { 880..1120 } else { 0..1 };
            assert!(expected.contains(&times), "bit {at} was drawn {times} times");
        }
    }
}
