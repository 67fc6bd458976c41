//! Arithmetic on tables that count the ways to place each subset of some crafts. A subset is a
//! number with one bit for each craft.
//!
//! When crafts are divided among separate regions, the regions' tables multiply like polynomials.
//! Taking logarithms turns that product into a sum, which is cheaper to update. These logarithms
//! are whole numbers, so nothing is rounded.

pub(super) type Ways<const SETS: usize> = [i64; SETS];

/// The table of an empty region. It has one way to place no crafts, and no way to place any other
/// subset.
pub(super) fn empty<const SETS: usize>() -> Ways<SETS> {
    std::array::from_fn(|set| i64::from(set == 0))
}

/// Lists the subsets of `set`, in decreasing order.
pub(super) fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// Returns one entry of the product of two tables: the number of ways to divide `set` between their
/// regions.
pub(super) fn product_at<const SETS: usize>(a: &Ways<SETS>, b: &Ways<SETS>, set: usize) -> i64 {
    subsets(set).map(|part| a[part] * b[set ^ part]).sum()
}

/// Returns the table of the region that remains when `part` is taken out of `whole`.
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

/// The recurrence that `log` and `exp` share. It sums over the subsets of `set` that contain its
/// first craft.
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
