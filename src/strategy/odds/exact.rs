//! Counts every layout that fits the shots.
//!
//! The count first covers the open hits with crafts in every possible way. It then tries every
//! placement of each remaining craft, except for the last two, which [`PairCounter`] counts
//! together.
//!
//! Five ships that may touch would be the slowest case, so [`lines`] counts those by a faster
//! method.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::{
    blocked::Blocked,
    constraints::{Constraints, Group},
    lines,
    method::{CraftOdds, Method},
    pair::{Clashes, PairCounter},
    symmetry::Symmetries,
};
use crate::{
    model::Dims,
    strategy::geometry::{CellIndex, IndexedPlacement},
};

/// The limit on the number of placements. The clash tables grow with its square.
const MAX_PLACEMENTS: usize = 3000;
const MAX_CRAFTS: usize = 12;
/// A step of this count takes about as long as this many units of work.
const WORK_PER_STEP: f64 = 4.0;
/// Setting up a [`PairCounter`] takes about one step for this many pairs of placements.
const PAIRS_PER_STEP: f64 = 1500.0;

/// Whether at most five ships are left to place, on a flat board.
pub(super) fn has_few_ships(constraints: &Constraints) -> bool {
    let geometry = constraints.geometry;
    let is_ship = |group: &Group| geometry.placements(group.placements[0].shape.kind).length > 0;
    geometry.grid.dims == Dims::Two
        && constraints.groups.iter().all(is_ship)
        && constraints.craft_count() <= lines::SHIPS
}

/// Counts the layouts, or returns `None` if that would take over `max_work`. On an empty board, the
/// chances are right only once they have been symmetrised.
pub(super) fn count(constraints: &Constraints, max_work: usize) -> Option<CraftOdds> {
    let Constraints { groups, open_hits, .. } = constraints;
    let crafts: Vec<usize> =
        groups.iter().enumerate().flat_map(|(at, group)| vec![at; group.crafts]).collect();
    let placements = constraints.placement_count();
    let has_large_tables = placements > MAX_PLACEMENTS || placements * placements / 4 > max_work;
    if crafts.len() > MAX_CRAFTS || has_large_tables && crafts.len() > 1 {
        return None;
    }
    let suits_lines = has_few_ships(constraints)
        && constraints.touching
        && open_hits.len() <= lines::MAX_HITS
        && constraints.geometry.grid.cell_count() <= lines::MAX_CELLS;

    let (ordered, uses) = match crafts[..].try_into() {
        Ok(ships) if suits_lines => lines::count(constraints, ships),
        _ => {
            let mut counter = Counter::new(constraints, max_work as f64 / WORK_PER_STEP);
            let all = |group: &Group| (0..group.placements.len()).collect();
            let open: Vec<FixedBitSet> = groups.iter().map(all).collect();
            (counter.explain(open_hits, &crafts, &open)?, counter.uses)
        }
    };

    // Crafts of one group were counted in every order.
    let orders: u128 = groups.iter().flat_map(|group| 1..=group.crafts as u128).product();
    let placements = groups.iter().flat_map(|group| &group.placements).copied();
    let chances = uses.iter().flatten().map(|&uses| uses as f64 / ordered as f64);
    let method = Method::Counted(u128::from(ordered) / orders);
    Some(CraftOdds {
        chances: placements.zip(chances).chain(constraints.certainties()).collect(),
        method,
        error: 0.0,
    })
}

struct Counter<'a> {
    constraints: &'a Constraints,
    groups: &'a [Group],
    /// `clashes[a][b][i]` holds the placements of group `b` that placement `i` of group `a` rules
    /// out.
    clashes: Rc<Vec<Vec<Vec<Clashes>>>>,
    /// For each placement of each group, the number of layouts that use it.
    uses: Vec<Vec<u64>>,
    budget: f64,
}

impl<'a> Counter<'a> {
    fn new(constraints: &'a Constraints, budget: f64) -> Self {
        let groups = &constraints.groups[..];
        let crafts = constraints.craft_count();
        let clashes_of = |placement: IndexedPlacement, other: &Group| {
            let mut blocked = Blocked::new(constraints.geometry, constraints.touching);
            blocked.add(placement);
            Clashes::new(other.placements.len(), |at| !blocked.allows(other.placements[at]))
        };
        let table = |own: &Group| {
            let others = groups.iter().filter(|_| crafts > 1);
            others
                .map(|other| {
                    own.placements.iter().map(|&placement| clashes_of(placement, other)).collect()
                })
                .collect()
        };
        Self {
            constraints,
            groups,
            clashes: groups.iter().map(table).collect::<Vec<_>>().into(),
            uses: groups.iter().map(|group| vec![0; group.placements.len()]).collect(),
            budget,
        }
    }

    /// Counts the ways to put `crafts` on `open` placements so that they cover `hits`. Each craft
    /// is given as the index of its group. Returns `None` at the work limit.
    fn explain(
        &mut self,
        hits: &[CellIndex],
        crafts: &[usize],
        open: &[FixedBitSet],
    ) -> Option<u64> {
        let Some(&hit) = hits.first() else {
            let mut crafts = crafts.to_vec();
            crafts.sort_by_key(|&group| open[group].count_ones(..));
            let looped =
                crafts.iter().rev().skip(2).map(|&group| open[group].count_ones(..) as f64);
            let pair =
                || crafts.iter().rev().take(2).map(|&group| self.groups[group].placements.len());
            let setting_up = (pair().product::<usize>() as f64 / PAIRS_PER_STEP).max(10.0);
            let each_loop = (pair().sum::<usize>() as f64 / 300.0).max(1.0);
            self.spend(setting_up + looped.product::<f64>() * each_loop)?;
            return Some(self.count_free(&crafts, open, 1, self.constraints.is_empty_board));
        };
        let mut total = 0;
        for (at, &group) in crafts.iter().enumerate() {
            let others = [&crafts[..at], &crafts[at + 1..]].concat();
            let Group { placements, candidate_count, .. } = &self.groups[group];
            for index in open[group]
                .ones()
                .take_while(|index| index < candidate_count)
                .filter(|&index| placements[index].covers(hit))
            {
                self.spend(4.0)?;
                let hits: Vec<_> =
                    hits.iter().copied().filter(|&hit| !placements[index].covers(hit)).collect();
                if others.is_empty() && !hits.is_empty() {
                    continue;
                }
                let ways =
                    self.explain(&hits, &others, &self.open_after(group, index, open, &others))?;
                self.uses[group][index] += ways;
                total += ways;
            }
        }
        Some(total)
    }

    /// Counts the ways to put `crafts` on `open` placements, each way `weight` times. With
    /// `use_symmetry`, the first craft tries only one of each set of symmetric placements.
    fn count_free(
        &mut self,
        crafts: &[usize],
        open: &[FixedBitSet],
        weight: u64,
        use_symmetry: bool,
    ) -> u64 {
        match *crafts {
            [] => weight,
            [last] => {
                open[last].ones().for_each(|index| self.uses[last][index] += weight);
                weight * open[last].count_ones(..) as u64
            }
            [a, b] => self.count_last_pair(None, [a, b], open, weight),
            [third, a, b] => self.count_last_pair(Some(third), [a, b], open, weight),
            [first, ref rest @ ..] => {
                let choices = match use_symmetry {
                    true => self.symmetries().orbits(&self.groups[first].placements),
                    false => open[first].ones().map(|index| (index, 1)).collect(),
                };
                let count_with = |(index, alike): (usize, u64)| {
                    let ways = self.count_free(
                        rest,
                        &self.open_after(first, index, open, rest),
                        weight * alike,
                        false,
                    );
                    self.uses[first][index] += ways;
                    ways
                };
                choices.into_iter().map(count_with).sum()
            }
        }
    }

    /// Counts the placements of the last two crafts together. If `third` is given, it does so for
    /// each placement of that craft.
    fn count_last_pair(
        &mut self,
        third: Option<usize>,
        pair: [usize; 2],
        open: &[FixedBitSet],
        weight: u64,
    ) -> u64 {
        let clashes = Rc::clone(&self.clashes);
        let mut pair_counters = [pair, [pair[1], pair[0]]].map(|[own, other]| {
            PairCounter::new(
                &open[own],
                &open[other],
                &clashes[other][own],
                self.groups[own].placements.len(),
            )
        });
        // If a craft has the same placements as the third, as a Submarine and a Cruiser do, it
        // reuses the third's counts.
        let is_twin = |third: usize| {
            open[third] == open[pair[0]]
                && self.groups[third].placements == self.groups[pair[0]].placements
        };
        let has_twin = third.is_some_and(is_twin);
        let mut total = 0;
        match third {
            None => total = pair_counters.each_mut().map(|counter| counter.add(None))[0],
            Some(third) => {
                for index in open[third].ones() {
                    let [a, b] = pair.map(|group| &clashes[third][group][index]);
                    let ways = pair_counters[1].add(Some([b, a]));
                    if has_twin {
                        self.uses[pair[0]][index] += ways * weight;
                    } else {
                        pair_counters[0].add(Some([a, b]));
                    }
                    self.uses[third][index] += ways * weight;
                    total += ways;
                }
            }
        }
        for (group, counter) in pair.into_iter().zip(pair_counters) {
            self.uses[group]
                .iter_mut()
                .zip(counter.uses)
                .for_each(|(uses, more)| *uses += u64::from(more) * weight);
        }
        total * weight
    }

    /// Returns the placements that stay open to `crafts` after a craft of `group` takes placement
    /// `index`.
    fn open_after(
        &self,
        group: usize,
        index: usize,
        open: &[FixedBitSet],
        crafts: &[usize],
    ) -> Vec<FixedBitSet> {
        let left = |(other, open): (usize, &FixedBitSet)| match crafts.contains(&other) {
            true => {
                let mut left = open.clone();
                left.difference_with(&self.clashes[group][other][index].bits);
                left
            }
            false => FixedBitSet::new(),
        };
        open.iter().enumerate().map(left).collect()
    }

    fn symmetries(&self) -> Symmetries {
        let kinds = self.groups.iter().map(|group| group.placements[0].shape.kind);
        Symmetries::of_empty_board(self.constraints.geometry, &kinds.collect::<Vec<_>>())
    }

    fn spend(&mut self, steps: f64) -> Option<()> {
        self.budget -= steps;
        (self.budget >= 0.0).then_some(())
    }
}
