//! Games that one pair of players play in order.

use std::ops::Range;

/// The games in a series unless told otherwise: a tenth of all, and at most 100.
/// Ten series are enough to measure how much they differ.
pub(super) fn default_length(games: u64) -> u64 {
    (games / 10).clamp(1, 100)
}

/// Those of `games` that make up series number `series`, from 0. The last may be short.
pub(super) fn games_of(series: u64, length: u64, games: u64) -> Range<u64> {
    let first = series * length;
    first..first.saturating_add(length).min(games)
}
