//! Games that one pair of players play in order.

use std::ops::Range;

/// The default number of games in a series: a tenth of all, and at most 100. Ten series are enough
/// to measure how much they differ.
pub(super) fn default_length(games: u64) -> u64 {
    (games / 10).clamp(1, 100)
}

/// The games of series number `series`, counted from 0. The last series may be short.
pub(super) fn games_of(series: u64, length: u64, games: u64) -> Range<u64> {
    let first = series * length;
    first..first.saturating_add(length).min(games)
}
