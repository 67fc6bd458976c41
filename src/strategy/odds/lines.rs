//! Counts the layouts of five ships that may touch, one line of the board at a time.
//!
//! In any layout at least three of the ships are parallel. The *lines* are the rows if those ships
//! are horizontal, and the columns otherwise. So at least three ships lie *along* the lines, and at
//! most two lie *across* them.
//!
//! The count tries every placement of the ships that lie across. Each of them takes one cell out of
//! every line that it crosses, which is called a *cut*. The other ships are then counted separately
//! for each line, because ships in different lines cannot overlap.

use std::ops::Range;

use super::{
    constraints::Constraints,
    ways::{self, Ways, add, subsets, subtract},
};
use crate::strategy::geometry::IndexedPlacement;

pub(super) const SHIPS: usize = 5;
/// Each open hit doubles the work. With more hits than this, the general count is quicker.
pub(super) const MAX_HITS: usize = 2;
/// On a larger board, sampling is quicker.
pub(super) const MAX_CELLS: usize = 140;
const MAX_SIDE: usize = 20;

const SETS: usize = 1 << SHIPS;
const FLEET: usize = SETS - 1;

/// The cuts in a line, the larger first. Each is its position counted from 1, or 0 for no cut.
type Cuts = [u8; 2];

/// A table with an entry for each line and each pair of cuts. [`entry`] gives the index.
type ByCuts<T> = Vec<T>;

#[inline]
fn entry(line: usize, [larger, smaller]: Cuts, lines: usize) -> usize {
    let (larger, smaller) = (usize::from(larger), usize::from(smaller));
    let pair = if larger == 0 { 0 } else { larger * (larger - 1) / 2 + smaller + 1 };
    pair * lines + line
}

/// Returns the number of layouts, and for each placement of each group the number of layouts that
/// use it. `ships` gives the group of each ship.
pub(super) fn count(constraints: &Constraints, ships: [usize; SHIPS]) -> (u64, Vec<Vec<u64>>) {
    let Constraints { geometry, groups, open_hits, .. } = constraints;
    // On an empty square, the layouts with most ships in columns are the others turned on their side. A
    // Boat spoils that, since it always counts as lying in its row.
    let has_boat = groups.iter().any(|group| group.placements[0].shape.offsets.len() == 1);
    let are_directions_alike =
        constraints.is_empty_board && geometry.grid.size().is_square() && !has_boat;
    let (directions, repeats) =
        if are_directions_alike { (&[true][..], 2) } else { (&[true, false][..], 1) };
    let mut uses: Vec<_> = groups.iter().map(|group| vec![0_u64; group.placements.len()]).collect();
    let mut layouts = 0_u64;
    // Count the layouts that cover every hit, by inclusion and exclusion over the sets of hits left
    // uncovered.
    for uncovered in subsets((1 << open_hits.len()) - 1) {
        let sign = if uncovered.count_ones() % 2 == 0 { repeats } else { -repeats };
        let is_allowed = |placement: IndexedPlacement| {
            let mut hits = open_hits.iter().enumerate();
            hits.all(|(at, &hit)| uncovered >> at & 1 == 0 || !placement.covers(hit))
        };
        for &are_rows in directions {
            let grid = geometry.grid;
            let (columns, rows) = (grid.columns(), grid.rows());
            let (count, length) = if are_rows { (rows, columns) } else { (columns, rows) };
            let mut lines = Lines { count, length, ..Lines::default() };
            for (ship, &group) in ships.iter().enumerate() {
                for (index, &placement) in groups[group].placements.iter().enumerate() {
                    if is_allowed(placement) {
                        lines.add(ship, index, geometry.bounds(placement), are_rows);
                    }
                }
            }
            layouts = layouts.wrapping_add_signed(sign * lines.count_layouts());
            for placement in lines.along.iter().chain(&lines.across).flatten() {
                let uses = &mut uses[ships[placement.ship]][placement.index];
                *uses = uses.wrapping_add_signed(sign * placement.uses);
            }
        }
    }
    (layouts, uses)
}

/// One placement of one ship, described by the lines that it occupies.
struct LinePlacement {
    ship: usize,
    /// The position in its group's list of placements.
    index: usize,
    lines: Range<usize>,
    /// The cells that it occupies within each of those lines.
    cells: Range<usize>,
    uses: i64,
}

impl LinePlacement {
    fn is_cut(&self, cuts: Cuts) -> bool {
        cuts.iter().any(|&cut| self.cells.contains(&usize::from(cut).wrapping_sub(1)))
    }

    /// Adds to `sum` the ways in `others`, each extended with this placement.
    #[inline]
    fn join(&self, others: &Ways<SETS>, sum: &mut Ways<SETS>) {
        let own = 1 << self.ship;
        let below = own - 1;
        // This lists the sets without the ship in a fixed number of steps, so the loop is unrolled.
        for set in (0..SETS / 2).map(|rest| (rest & !below) << 1 | rest & below) {
            sum[(set | own) % SETS] += others[set % SETS];
        }
    }
}

#[derive(Default)]
struct Lines {
    count: usize,
    /// The number of cells in a line.
    length: usize,
    /// The placements that lie along each line.
    along: [Vec<LinePlacement>; MAX_SIDE],
    /// For each ship, its placements that lie across the lines.
    across: [Vec<LinePlacement>; SHIPS],
}

impl Lines {
    fn add(&mut self, ship: usize, index: usize, bounds: [usize; 4], are_rows: bool) {
        let [left, right, top, bottom] = bounds;
        let (rows, columns) = (top..bottom + 1, left..right + 1);
        let (lines, cells) = if are_rows { (rows, columns) } else { (columns, rows) };
        // A Boat counts as lying in its row.
        let list = match are_rows == (top == bottom) {
            true => &mut self.along[lines.start],
            false => &mut self.across[ship],
        };
        list.push(LinePlacement { ship, index, lines, cells, uses: 0 });
    }

    /// Counts the layouts in which at most two ships lie across the lines.
    fn count_layouts(&mut self) -> i64 {
        let length = self.length;
        self.along.iter_mut().for_each(|line| line.sort_by_key(|placement| placement.cells.end));
        let log = |(line, cuts): (usize, Cuts)| {
            ways::log(&ways_before(&self.along[line], cuts, length)[length])
        };
        let logs: ByCuts<Ways<SETS>> = self.every_cut_line().map(log).collect();
        let mut layouts_with = vec![[0; SETS]; logs.len()];
        let mut count_with = |across: usize| match across.count_ones() {
            0 => self.count_with::<SETS>(across, &logs, &mut layouts_with),
            1 => self.count_with::<{ SETS / 2 }>(across, &logs, &mut layouts_with),
            2 => self.count_with::<{ SETS / 4 }>(across, &logs, &mut layouts_with),
            _ => 0,
        };
        let layouts = subsets(FLEET).map(&mut count_with).sum();
        for ((line, cuts), layouts) in self.every_cut_line().zip(&layouts_with) {
            distribute_uses(&mut self.along[line], cuts, length, layouts);
        }
        layouts
    }

    /// Lists each line with each pair of cuts, in the order of [`entry`].
    fn every_cut_line(&self) -> impl Iterator<Item = (usize, Cuts)> + use<> {
        let lines = self.count;
        let pairs =
            (1..=self.length as u8).flat_map(|larger| (0..larger).map(move |own| [larger, own]));
        let all = std::iter::once([0, 0]).chain(pairs);
        all.flat_map(move |cuts| (0..lines).map(move |line| (line, cuts)))
    }

    /// Counts the layouts in which exactly the ships in the set `across` lie across the lines. It
    /// first shrinks the tables to the subsets of the other ships, which makes the innermost loop
    /// fast.
    fn count_with<const ALONG: usize>(
        &mut self,
        across: usize,
        logs: &ByCuts<Ways<SETS>>,
        layouts_with: &mut ByCuts<Ways<SETS>>,
    ) -> i64 {
        let mut sets = [0; ALONG];
        sets.iter_mut().rev().zip(subsets(FLEET ^ across)).for_each(|(own, set)| *own = set);
        let mut search = AcrossSearch {
            lines: self.count,
            logs: logs.iter().map(|log| sets.map(|set| log[set])).collect(),
            layouts_with: vec![[0; ALONG]; logs.len()],
        };
        let mut uncut = [0; ALONG];
        search.logs[..self.count].iter().for_each(|line| add(&mut uncut, line));
        let ships = self.across.iter_mut().enumerate().filter(|(ship, _)| across >> ship & 1 == 1);
        let mut ships: Vec<_> = ships.map(|(_, placements)| placements).collect();
        let all = search.try_placements(&mut ships, [[0, 0]; MAX_SIDE], &uncut);

        search.layouts_with[..self.count].iter_mut().for_each(|line| add(line, &all));
        for (sums, found) in layouts_with.iter_mut().zip(&search.layouts_with) {
            for (set, ways) in sets.iter().zip(found) {
                sums[set | across] += ways;
            }
        }
        all[ALONG - 1]
    }
}

struct AcrossSearch<const ALONG: usize> {
    lines: usize,
    /// The logarithm of the ways to fill each line.
    logs: ByCuts<Ways<ALONG>>,
    /// For each line and its cuts, the ways to fill the whole board, summed over the cases in which
    /// the line is cut like that.
    layouts_with: ByCuts<Ways<ALONG>>,
}

impl<const ALONG: usize> AcrossSearch<ALONG> {
    /// Returns the ways to fill the lines, summed over every placement of `ships`. `log` is the
    /// logarithm of the ways to fill the lines with only `cuts` taken out.
    fn try_placements(
        &mut self,
        ships: &mut [&mut Vec<LinePlacement>],
        cuts: [Cuts; MAX_SIDE],
        log: &Ways<ALONG>,
    ) -> Ways<ALONG> {
        let Some((placements, others)) = ships.split_first_mut() else { return ways::exp(log) };
        let mut all = [0; ALONG];
        for placement in placements.iter_mut() {
            let cut = placement.cells.end as u8;
            if cuts[placement.lines.clone()].contains(&[cut, 0]) {
                continue;
            }
            let mut after = cuts;
            let mut log = *log;
            for line in placement.lines.clone() {
                let [other, _] = cuts[line];
                after[line] = [cut.max(other), cut.min(other)];
                add(&mut log, &self.logs[entry(line, after[line], self.lines)]);
                subtract(&mut log, &self.logs[entry(line, cuts[line], self.lines)]);
            }
            let ways = self.try_placements(others, after, &log);
            for line in placement.lines.clone() {
                // The caller will add these layouts to the line's earlier cuts, so move them to its
                // new cuts here.
                add(&mut self.layouts_with[entry(line, after[line], self.lines)], &ways);
                subtract(&mut self.layouts_with[entry(line, cuts[line], self.lines)], &ways);
            }
            placement.uses += ways[ALONG - 1];
            add(&mut all, &ways);
        }
        all
    }
}

/// For each position in a line, including its end, returns the ways to fill the cells before it.
/// `placements` must be in the order of their ends.
fn ways_before(placements: &[LinePlacement], cuts: Cuts, length: usize) -> Vec<Ways<SETS>> {
    let mut before = Vec::with_capacity(length + 1);
    let mut ways = ways::empty();
    for placement in placements.iter().filter(|placement| !placement.is_cut(cuts)) {
        before.resize(placement.cells.end, ways);
        placement.join(&before[placement.cells.start], &mut ways);
    }
    before.resize(length + 1, ways);
    before
}

/// Adds to each placement in a line the number of `layouts` that use it. `layouts` counts those in
/// which the line has these cuts.
fn distribute_uses(
    placements: &mut [LinePlacement],
    cuts: Cuts,
    length: usize,
    layouts: &Ways<SETS>,
) {
    let before = ways_before(placements, cuts, length);
    // The ways to fill the other lines, and this one from `position` on.
    let mut beyond = ways::quotient(layouts, &before[length]);
    // For each earlier position, such ways in which a ship starts there.
    let mut starting = vec![[0; SETS]; length];
    let mut position = length;
    for placement in placements.iter_mut().rev().filter(|placement| !placement.is_cut(cuts)) {
        let Range { start, end } = placement.cells;
        starting[end..position].iter().for_each(|ways| add(&mut beyond, ways));
        position = end;
        placement.uses += ways::product_at(&before[start], &beyond, FLEET ^ 1 << placement.ship);
        placement.join(&beyond, &mut starting[start]);
    }
}
