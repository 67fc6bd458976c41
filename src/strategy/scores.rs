//! A score for each spot, worked out in loops that the compiler can vectorise.

use super::{sea::Sea, squadron::Squadron};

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
    let area = || sea.area.clone();
    let scores = &mut scores[area()];
    scores.fill(0.0);
    for (squadron, weight) in squadrons.iter().zip(weights) {
        scores
            .iter_mut()
            .zip(&squadron.cover[area()])
            .for_each(|(score, cover)| *score += weight * cover);
    }
    scores.iter_mut().zip(&bias[area()]).for_each(|(score, bias)| *score *= bias);
}

/// The first spot with the highest score, if that is above 0.
#[inline]
pub(super) fn highest(sea: &Sea, scores: &[f32]) -> Option<usize> {
    // Eight running maxima, so that the compiler can use vector instructions.
    let (blocks, _) =
        scores[sea.area.start..][..sea.area.len().next_multiple_of(8)].as_chunks::<8>();
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let tops = blocks
        .iter()
        .fold([0.0; 8], |tops, block| std::array::from_fn(|lane| larger(tops[lane], block[lane])));
    let top = tops.into_iter().fold(0.0, larger);
    let lane = tops.iter().position(|&score| score == top).filter(|_| top > 0.0)?;
    Some(sea.area.start + 8 * blocks.iter().position(|block| block[lane] == top)? + lane)
}
