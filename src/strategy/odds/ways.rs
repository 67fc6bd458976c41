//! Counts of the ways to place each set of some crafts. A set is a number with a bit for each craft.
//!
//! Where crafts are shared out among regions, the counts of the regions multiply as polynomials do.
//! So their logarithms add, and here those are whole numbers too.

pub(super) type Ways<const SETS: usize> = [i64; SETS];

/// One way to place no craft, and none to place any.
pub(super) fn empty<const SETS: usize>() -> Ways<SETS> {
    std::array::from_fn(|set| i64::from(set == 0))
}

/// Largest first.
pub(super) fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// The ways to share `set` out between two regions.
pub(super) fn product_at<const SETS: usize>(a: &Ways<SETS>, b: &Ways<SETS>, set: usize) -> i64 {
    subsets(set).map(|part| a[part] * b[set ^ part]).sum()
}

/// The ways in what is left of the region `whole` without `part`.
pub(super) fn quotient<const SETS: usize>(whole: &Ways<SETS>, part: &Ways<SETS>) -> Ways<SETS> {
    let mut rest = [0; SETS];
    (0..SETS).for_each(|set| rest[set] = whole[set] - product_at(&rest, part, set));
    rest
}

pub(super) fn log<const SETS: usize>(ways: &Ways<SETS>) -> Ways<SETS> {
    let mut log = [0; SETS];
    (1..SETS).for_each(|set| log[set] = ways[set] - clustered(&log, ways, set));
    log
}

#[inline]
pub(super) fn exp<const SETS: usize>(log: &Ways<SETS>) -> Ways<SETS> {
    let mut ways = empty();
    (1..SETS).for_each(|set| ways[set] = clustered(log, &ways, set));
    ways
}

/// Sums over the crafts that form a cluster with the first of `set`.
#[inline]
fn clustered<const SETS: usize>(log: &Ways<SETS>, ways: &Ways<SETS>, set: usize) -> i64 {
    let others = set & (set - 1);
    subsets(others).map(|apart| log[set ^ apart] * ways[apart]).sum()
}

#[inline]
pub(super) fn add<const SETS: usize>(sum: &mut Ways<SETS>, more: &Ways<SETS>) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

#[inline]
pub(super) fn subtract<const SETS: usize>(sum: &mut Ways<SETS>, less: &Ways<SETS>) {
    sum.iter_mut().zip(less).for_each(|(sum, less)| *sum -= less);
}
