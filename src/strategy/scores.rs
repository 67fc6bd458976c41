//! A score for each spot, worked out in loops that the compiler can vectorise.

use std::ops::Range;

use super::{sea::Sea, squadron::Squadron};
use crate::model::CraftKind;

/// So many spots are summed at once, in registers.
const BLOCK: usize = 16;

/// What each free place of a squadron adds to the score of its cells.
pub(super) fn weight(squadron: &Squadron) -> f32 {
    urgency(squadron) * squadron.share()
}

/// The game lasts until the smallest craft is found, so small ones count for more.
pub(super) fn urgency(squadron: &Squadron) -> f32 {
    const BY_SPAN: [f32; 6] = [0.0, 1.0, 1.1, 1.0, 0.9, 0.8];
    BY_SPAN[squadron.berths.span]
}

/// Sets `scores` to the weighted sum of the squadrons' cover, times `bias`.
#[inline]
pub(super) fn weigh_cover(
    sea: &Sea,
    squadrons: &[Squadron],
    weights: impl Iterator<Item = f32>,
    bias: &[f32],
    scores: &mut [f32],
) {
    let (mut terms, mut count) = ([(0.0, &[][..]); CraftKind::ALL.len()], 0);
    for (squadron, weight) in squadrons.iter().zip(weights) {
        terms[count] = (weight, blocks(sea, &squadron.cover));
        count += 1;
    }
    let (scores, _) = scores[scored(sea)].as_chunks_mut::<BLOCK>();
    for (at, (scores, bias)) in scores.iter_mut().zip(blocks(sea, bias)).enumerate() {
        let mut sums = [0.0; BLOCK];
        for (weight, cover) in &terms[..count] {
            sums.iter_mut().zip(&cover[at]).for_each(|(sum, cover)| *sum += weight * cover);
        }
        *scores = std::array::from_fn(|lane| sums[lane] * bias[lane]);
    }
}

/// The spots from the first cell to the last, in whole blocks.
#[inline]
fn scored(sea: &Sea) -> Range<usize> {
    let length = sea.spots[sea.spots.len() - 1] + 1 - sea.area.start;
    sea.area.start..sea.area.start + length.next_multiple_of(BLOCK)
}

#[inline]
fn blocks<'a>(sea: &Sea, table: &'a [f32]) -> &'a [[f32; BLOCK]] {
    table[scored(sea)].as_chunks().0
}

/// The first spot with the highest score, if that is above 0.
#[inline]
pub(super) fn highest(sea: &Sea, scores: &[f32]) -> Option<usize> {
    // Eight running maxima, so that the compiler can use vector instructions.
    let (blocks, _) = scores[scored(sea)].as_chunks::<8>();
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let tops = blocks
        .iter()
        .fold([0.0; 8], |tops, block| std::array::from_fn(|lane| larger(tops[lane], block[lane])));
    let top = tops.into_iter().fold(0.0, larger);
    let lane = tops.iter().position(|&score| score == top).filter(|_| top > 0.0)?;
    Some(sea.area.start + 8 * blocks.iter().position(|block| block[lane] == top)? + lane)
}
