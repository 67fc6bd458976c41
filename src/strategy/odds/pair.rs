//! Counting the last two crafts of a layout without trying their places in pairs.
//!
//! The loops here run over plain slices of numbers, so that the compiler uses vector instructions.

use std::ops::Range;

use super::bits::Bits;

/// Slices are whole multiples of this long, which spares each loop a slow remainder.
const LANES: usize = 16;

/// The places of some group that one place rules out.
pub(super) struct Clashes {
    pub bits: Bits,
    /// Places are in reading order, so those ruled out are all within a short stretch.
    range: Range<usize>,
    /// 1 for each place of `stretch` that is ruled out.
    flags: Vec<u16>,
}

impl Clashes {
    pub fn new(len: usize, clashes: impl Fn(usize) -> bool) -> Self {
        let bits = Bits::from_fn(len, clashes);
        let start = bits.iter().next().map_or(0, |first| first - first % LANES);
        let range = start..bits.iter().last().map_or(0, |last| (last + 1).next_multiple_of(LANES));
        Self { flags: range.clone().map(|at| u16::from(bits.has(at))).collect(), range, bits }
    }

    /// Sets each of `numbers` in the stretch to `change` of it and its lane.
    #[inline]
    fn apply(&self, numbers: &mut [u16], change: impl Fn(u16, u16) -> u16) {
        let (numbers, _) = numbers[self.range.clone()].as_chunks_mut::<LANES>();
        for (numbers, flags) in numbers.iter_mut().zip(self.flags.as_chunks::<LANES>().0) {
            let (old, flags) = (*numbers, *flags);
            *numbers = std::array::from_fn(|at| change(old[at], flags[at]));
        }
    }
}

/// One of the last two crafts.
pub(super) struct PairCounter<'a> {
    /// 1 for each of its open places.
    is_open: Vec<u16>,
    partner_open: &'a Bits,
    /// For each place of the partner, those of this craft that it rules out.
    partner_clashes: &'a [Clashes],
    /// For each of its places, how many of the partner's it leaves.
    partners: Vec<u16>,
    left: Vec<u16>,
    /// For each of its places, the pairs counted so far that use it.
    pub uses: Vec<u32>,
}

impl<'a> PairCounter<'a> {
    pub fn new(
        open: &Bits,
        partner_open: &'a Bits,
        partner_clashes: &'a [Clashes],
        len: usize,
    ) -> Self {
        let len = len.next_multiple_of(LANES);
        let mut partners = vec![partner_open.len() as u16; len];
        partner_open
            .iter()
            .for_each(|index| partner_clashes[index].apply(&mut partners, |n, clash| n - clash));
        let is_open = (0..len).map(|at| u16::from(open.has(at))).collect();
        Self {
            is_open,
            partner_open,
            partner_clashes,
            left: partners.clone(),
            partners,
            uses: vec![0; len],
        }
    }

    /// Counts the pairs that are left once a third craft rules out some places of this one and of its partner.
    pub fn add(&mut self, third: Option<[&Clashes; 2]>) -> u64 {
        self.left.copy_from_slice(&self.partners);
        // A lost place of the partner is lost to every place of this craft, but for those it clashed with.
        let mut lost = 0;
        if let Some([own, partner]) = third {
            self.partner_open.shared_with(&partner.bits).for_each(|index| {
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
