//! Counts the placements of the last two crafts of a layout without trying every pair.
//!
//! The loops here run over plain slices of numbers, so that the compiler uses vector instructions.

use std::ops::Range;

use fixedbitset::FixedBitSet;

/// Every slice has a length that is a multiple of this, so no loop needs a slow step for a
/// remainder.
const LANES: usize = 16;

/// The placements of one group that a given placement rules out.
pub(super) struct Clashes {
    pub bits: FixedBitSet,
    /// A range that contains all those placements. It is short, because placements are listed in
    /// reading order.
    range: Range<usize>,
    /// For each placement in `range`, 1 if it is ruled out and 0 otherwise.
    flags: Vec<u16>,
}

impl Clashes {
    pub fn new(len: usize, clashes: impl Fn(usize) -> bool) -> Self {
        let mut bits = FixedBitSet::with_capacity(len);
        (0..len).filter(|&at| clashes(at)).for_each(|at| bits.insert(at));
        let start = bits.minimum().map_or(0, |first| first - first % LANES);
        let range = start..bits.maximum().map_or(0, |last| (last + 1).next_multiple_of(LANES));
        let mut flags = vec![0; range.len()];
        bits.ones().for_each(|at| flags[at - start] = 1);
        Self { bits, range, flags }
    }

    /// Replaces each of `numbers` within `range` by `change(number, flag)`.
    #[inline]
    fn apply(&self, numbers: &mut [u16], change: impl Fn(u16, u16) -> u16) {
        let (numbers, _) = numbers[self.range.clone()].as_chunks_mut::<LANES>();
        for (numbers, flags) in numbers.iter_mut().zip(self.flags.as_chunks::<LANES>().0) {
            let old = *numbers;
            let flags = *flags;
            *numbers = std::array::from_fn(|at| change(old[at], flags[at]));
        }
    }
}

/// Counts how often each placement of one of the last two crafts is used. The other of the two is
/// called its partner.
pub(super) struct PairCounter<'a> {
    /// For each placement of this craft, 1 if it is open and 0 otherwise.
    is_open: Vec<u16>,
    partner_open: &'a FixedBitSet,
    /// A buffer for the partner's open placements that the third craft rules out.
    partner_lost: FixedBitSet,
    /// For each placement of the partner, the placements of this craft that it rules out.
    partner_clashes: &'a [Clashes],
    /// For each placement of this craft, the number of the partner's placements that it leaves
    /// open.
    partners: Vec<u16>,
    /// A working copy of `partners`, which `add` adjusts for the third craft.
    left: Vec<u16>,
    /// For each placement of this craft, the number of pairs counted so far that use it.
    pub uses: Vec<u32>,
}

impl<'a> PairCounter<'a> {
    pub fn new(
        open: &FixedBitSet,
        partner_open: &'a FixedBitSet,
        partner_clashes: &'a [Clashes],
        len: usize,
    ) -> Self {
        let len = len.next_multiple_of(LANES);
        let mut partners = vec![partner_open.count_ones(..) as u16; len];
        partner_open
            .ones()
            .for_each(|index| partner_clashes[index].apply(&mut partners, |n, clash| n - clash));
        let mut is_open = vec![0; len];
        open.ones().for_each(|at| is_open[at] = 1);
        Self {
            is_open,
            partner_open,
            partner_lost: FixedBitSet::new(),
            partner_clashes,
            left: partners.clone(),
            partners,
            uses: vec![0; len],
        }
    }

    /// Counts the pairs that remain possible beside a third craft. `third` holds the placements
    /// that it rules out for this craft and for the partner.
    pub fn add(&mut self, third: Option<[&Clashes; 2]>) -> u64 {
        self.left.copy_from_slice(&self.partners);
        // When the partner loses a placement, every placement of this craft loses one pair, unless
        // the two clashed anyway.
        let mut lost = 0;
        if let Some([own, partner]) = third {
            // `intersection` would test one bit at a time, which is much slower.
            self.partner_lost.clone_from(self.partner_open);
            self.partner_lost.intersect_with(&partner.bits);
            self.partner_lost.ones().for_each(|index| {
                self.partner_clashes[index].apply(&mut self.left, |n, clash| n + clash);
                lost += 1;
            });
            own.apply(&mut self.left, |n, clash| if clash == 1 { lost } else { n });
        }
        let mut pairs = 0;
        for ((uses, left), is_open) in self.uses.iter_mut().zip(&self.left).zip(&self.is_open) {
            let partners = u32::from((left - lost) * is_open);
            *uses += partners;
            pairs += partners;
        }
        pairs.into()
    }
}
