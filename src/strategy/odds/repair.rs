//! Finds layouts on a board so full that sampling finds none.
//!
//! It puts the crafts anywhere, and then repairs one fault at a time. A fault is a cell that two crafts
//! claim, or a hit that none covers. A fault costs more each time that it is met, which drives the search
//! out of dead ends. Some layouts are found more often than others, so the odds are only rough.

use rand::{RngExt, seq::IndexedRandom};

use super::{
    constraints::{Constraints, Group},
    method::{CraftOdds, Method},
};
use crate::strategy::{
    Generator, generator,
    geometry::{CellIndex, IndexedPlacement},
};

/// Until it has found a first layout, it may do this many times the work that it was given.
const PATIENCE: usize = 4;
/// This many crafts are moved at random between one layout and the next.
const CRAFTS_SCATTERED: usize = 3;

struct Repair<'a> {
    constraints: &'a Constraints,
    /// Each craft's group, and the index of its placement in that group.
    crafts: Vec<(usize, usize)>,
    /// For each cell, the number of footprints on it, and the number of crafts on it.
    claims: Vec<u8>,
    covers: Vec<u8>,
    /// For each cell, the cost of a second claim. For each hit, the cost of leaving it uncovered.
    clash_costs: Vec<i32>,
    hit_costs: Vec<i32>,
    generator: Generator,
    work: usize,
}

/// Returns `None` if it finds no layout.
pub(super) fn rough_odds(constraints: &Constraints, max_work: usize) -> Option<CraftOdds> {
    let mut repair = Repair::new(constraints);
    let mut uses: Vec<_> =
        constraints.groups.iter().map(|group| vec![0_u32; group.placements.len()]).collect();
    let mut found = 0_u32;
    while repair.solve(if found == 0 { PATIENCE * max_work } else { max_work }) {
        found += 1;
        repair.crafts.iter().for_each(|&(group, at)| uses[group][at] += 1);
        repair.scatter();
    }
    let placements = constraints.groups.iter().flat_map(|group| &group.placements).copied();
    let chances =
        placements.zip(uses.concat()).map(|(own, uses)| (own, f64::from(uses) / f64::from(found)));
    let chances = chances.chain(constraints.certainties()).collect();
    (found > 0).then_some(CraftOdds { chances, method: Method::Rough, error: 1.0 })
}

impl<'a> Repair<'a> {
    fn new(constraints: &'a Constraints) -> Self {
        let geometry = constraints.geometry;
        let mut repair = Self {
            constraints,
            crafts: Vec::new(),
            claims: geometry.per_cell(0),
            covers: geometry.per_cell(0),
            clash_costs: Vec::new(),
            hit_costs: Vec::new(),
            generator: generator(&[]),
            work: 0,
        };
        repair.reset_costs();
        for (group, Group { crafts, .. }) in constraints.groups.iter().enumerate() {
            for _ in 0..*crafts {
                let craft = (group, repair.cheapest(group, None).1);
                repair.mark(craft, 1);
                repair.crafts.push(craft);
            }
        }
        repair
    }

    fn reset_costs(&mut self) {
        self.clash_costs = self.constraints.geometry.per_cell(1);
        self.hit_costs = self.constraints.geometry.per_cell(0);
        self.constraints.open_hits.iter().for_each(|&hit| self.hit_costs[hit] = 1);
    }

    fn placement(&self, (group, at): (usize, usize)) -> IndexedPlacement {
        self.constraints.groups[group].placements[at]
    }

    /// Adds a craft to the counts, or with -1 takes it away.
    fn mark(&mut self, craft: (usize, usize), change: i8) {
        let placement = self.placement(craft);
        let add = |count: &mut u8| *count = count.wrapping_add_signed(change);
        placement.footprint(self.constraints.touching).for_each(|cell| add(&mut self.claims[cell]));
        placement.cells().for_each(|cell| add(&mut self.covers[cell]));
    }

    /// What adding a craft here would change in the cost of all the faults.
    #[inline]
    fn cost(&self, placement: IndexedPlacement) -> i32 {
        let clash = |cell: CellIndex| i32::from(self.claims[cell] > 0) * self.clash_costs[cell];
        let gain = |cell: CellIndex| i32::from(self.covers[cell] == 0) * self.hit_costs[cell];
        placement.footprint(self.constraints.touching).map(clash).sum::<i32>()
            - placement.cells().map(gain).sum::<i32>()
    }

    /// The lowest cost among a group's placements, and one that has it. With `hit`, it must cover that.
    fn cheapest(&mut self, group: usize, hit: Option<CellIndex>) -> (i32, usize) {
        let group = &self.constraints.groups[group];
        let placements = if hit.is_some() { group.candidates() } else { &group.placements };
        self.work += 2 + placements.len()
            * if hit.is_some() { 1 } else { placements[0].shape.offsets.len() }
            / 3;
        let start = self.generator.random_range(0..placements.len().max(1));
        let order = (start..placements.len()).chain(0..start);
        let allowed = order.filter(|&at| hit.is_none_or(|hit| placements[at].covers(hit)));
        allowed
            .map(|at| (self.cost(placements[at]), at))
            .min_by_key(|&(cost, _)| cost)
            .unwrap_or((i32::MAX, 0))
    }

    /// Repairs faults until there is none, or until its work in all reaches `max_work`.
    fn solve(&mut self, max_work: usize) -> bool {
        let Constraints { open_hits, touching, .. } = self.constraints;
        let mut faults = Vec::new();
        while self.work < max_work {
            self.work += 5 + 2 * self.crafts.len() + open_hits.len() / 4;
            let footprints =
                self.crafts.iter().flat_map(|&craft| self.placement(craft).footprint(*touching));
            faults.clear();
            faults
                .extend(footprints.filter(|&cell| self.claims[cell] > 1).map(|cell| (cell, false)));
            faults.extend(
                open_hits.iter().filter(|&&hit| self.covers[hit] == 0).map(|&hit| (hit, true)),
            );
            let Some(&(cell, is_hit)) = faults.choose(&mut self.generator) else { return true };
            if !self.repair(cell, is_hit) {
                (if is_hit { &mut self.hit_costs } else { &mut self.clash_costs })[cell] += 1;
            }
        }
        false
    }

    /// Makes the best move that mends the fault at `cell`, unless it adds to the cost. Returns whether
    /// the cost fell.
    fn repair(&mut self, cell: CellIndex, is_hit: bool) -> bool {
        let mut best = (1, 0, 0);
        let first = self.generator.random_range(0..self.crafts.len().max(1));
        for number in (first..self.crafts.len()).chain(0..first) {
            let craft = self.crafts[number];
            if is_hit
                || self.placement(craft).footprint(self.constraints.touching).any(|own| own == cell)
            {
                self.mark(craft, -1);
                let (cost, at) = self.cheapest(craft.0, is_hit.then_some(cell));
                let change = cost.saturating_sub(self.cost(self.placement(craft)));
                best = if change < best.0 { (change, number, at) } else { best };
                self.mark(craft, 1);
            }
        }
        if let (..=0, number, at) = best {
            self.shift(number, at);
        }
        best.0 < 0
    }

    fn shift(&mut self, number: usize, at: usize) {
        self.mark(self.crafts[number], -1);
        self.crafts[number].1 = at;
        self.mark(self.crafts[number], 1);
    }

    fn scatter(&mut self) {
        self.reset_costs();
        self.work += self.claims.len() / 16;
        for _ in 0..CRAFTS_SCATTERED.min(self.crafts.len()) {
            let number = self.generator.random_range(0..self.crafts.len());
            let count = self.constraints.groups[self.crafts[number].0].placements.len();
            let at = self.generator.random_range(0..count);
            self.shift(number, at);
        }
    }
}
