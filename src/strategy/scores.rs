//! Computes a search score for each cell, in loops that the compiler can vectorise.

use std::hint::select_unpredictable;

use super::{
    geometry::{CellIndex, Geometry},
    kind_state::KindState,
};
use crate::model::Fleet;

/// The number of cells that are summed at once, in registers. A 10×10 board takes four blocks.
const BLOCK: usize = 28;

/// The amount that each free placement of a kind adds to the scores of its cells.
pub(super) fn weight(state: &KindState) -> f32 {
    size_weight(state) * state.share()
}

/// Small crafts count for more, because the game usually lasts until the smallest is found.
pub(super) fn size_weight(state: &KindState) -> f32 {
    const BY_SPAN: [f32; 6] = [0.0, 1.0, 1.1, 1.0, 0.9, 0.8];
    BY_SPAN[state.placements.span]
}

/// Sets each cell's score to the weighted sum of its coverage by each kind, times its `bias`.
#[inline]
pub(super) fn weigh_coverage(
    geometry: &Geometry,
    kind_states: &[KindState],
    weights: impl Iterator<Item = f32>,
    bias: &[f32],
    scores: &mut [f32],
) {
    // A fleet has at most this many kinds. A script may place more crafts, but only built-in ones.
    let mut factors = [0.0; Fleet::MAX];
    factors.iter_mut().zip(weights).for_each(|(factor, weight)| *factor = weight);
    let mut start = geometry.cell_range.start;
    while start < geometry.cell_range.end {
        let block = start..start + BLOCK;
        let mut sums = [0.0; BLOCK];
        for (state, factor) in kind_states.iter().zip(&factors) {
            let coverage = &state.coverage[block.clone()];
            sums.iter_mut().zip(coverage).for_each(|(sum, coverage)| *sum += factor * coverage);
        }
        sums.iter_mut().zip(&bias[block.clone()]).for_each(|(sum, bias)| *sum *= bias);
        scores[block].copy_from_slice(&sums);
        start += BLOCK;
    }
}

/// Returns a cell with the highest score, or `None` if no score is above 0.
#[inline]
pub(super) fn highest(geometry: &Geometry, scores: &[f32]) -> Option<CellIndex> {
    // Keeping eight running maxima lets the compiler use vector instructions.
    let (blocks, _) =
        scores[geometry.cell_range.start..geometry.cell_range.end + 7].as_chunks::<8>();
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let tops = blocks
        .iter()
        .fold([0.0; 8], |tops, block| std::array::from_fn(|lane| larger(tops[lane], block[lane])));
    let halve =
        |tops: [f32; 8], by: usize| std::array::from_fn(|at| larger(tops[at], tops[at ^ by]));
    let [top, ..] = [4, 2, 1].into_iter().fold(tops, halve);
    // The processor cannot predict where the best score is, so both searches run to the end without
    // branching.
    let is_top = |score: f32| score.to_bits() == top.to_bits();
    let lanes = (0..8).fold(0_u8, |lanes, lane| lanes | u8::from(is_top(tops[lane])) << lane);
    let lane = lanes.trailing_zeros() as usize % 8;
    let block = (0..blocks.len())
        .rfold(0, |first, at| select_unpredictable(is_top(blocks[at][lane]), at, first));
    (top > 0.0).then_some(geometry.cell_range.start + 8 * block + lane)
}
