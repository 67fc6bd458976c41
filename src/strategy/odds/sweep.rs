//! Counts the layouts of a crowded board exactly, and draws them uniformly.
//!
//! Each layout is one path through a [`Graph`]. A pass backwards counts the ways to finish from each
//! profile. A pass forwards counts the ways to get there, and their product tells how many layouts use
//! each placement.

use std::ops::Range;

use rand::RngExt;

use super::{
    constraints::Constraints,
    profiles::{END, Edge, Graph, MAX_FLEETS},
};
use crate::strategy::{Generator, geometry::IndexedPlacement};

/// An `f64` holds every whole number up to this exactly.
const MAX_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Where one profile's counts are in a table. It has one for each fleet in a range.
#[derive(Clone, Copy, Default)]
struct Row {
    offset: u32,
    first_fleet: u8,
    end_fleet: u8,
}

impl Row {
    fn fleets(self) -> Range<usize> {
        self.first_fleet.into()..self.end_fleet.into()
    }

    /// The part of the table for `fleets`, which must be within the row's.
    #[inline]
    fn part(self, fleets: Range<usize>) -> Range<usize> {
        let start = self.offset as usize + fleets.start - usize::from(self.first_fleet);
        start..start + fleets.len()
    }
}

/// One way on from a profile.
struct Step<'a> {
    to: u32,
    label: Option<u16>,
    weight: f64,
    /// The fleets before the step, and after it.
    before: Range<usize>,
    after: Range<usize>,
    /// For each of `before`, 1 if that fleet can take the step, and otherwise 0.
    can_take: &'a [f64],
}

pub(in crate::strategy) struct Sweep {
    graph: Graph,
    fixed: Vec<IndexedPlacement>,
    weights: Vec<f64>,
    /// For each group and fleet, 1 if the fleet has a craft of the group, and otherwise 0.
    has_one: Vec<[f64; MAX_FLEETS]>,
    rows: Vec<Row>,
    /// For each profile and fleet, the ways to finish.
    endings: Vec<f64>,
}

impl Sweep {
    /// Returns `None` if it would take more than `max_work`, or if there are over 2⁵³ layouts.
    pub(super) fn new(constraints: &Constraints, max_work: usize) -> Option<Self> {
        Self::weighted(constraints, max_work, |_| 1.0).filter(Self::is_exact)
    }

    /// Whether no count was rounded. There must be no weights.
    pub fn is_exact(&self) -> bool {
        self.total() <= MAX_EXACT
    }

    /// A layout counts as much as the product of its placements' weights.
    pub(super) fn weighted(
        constraints: &Constraints,
        max_work: usize,
        weight: impl Fn(IndexedPlacement) -> f64,
    ) -> Option<Self> {
        let graph = Graph::new(constraints, max_work)?;
        let flags = |fleets: u128| std::array::from_fn(|fleet| (fleets >> fleet & 1) as u8 as f64);
        let mut sweep = Self {
            fixed: constraints.fixed.clone(),
            weights: graph.placements.iter().copied().map(weight).collect(),
            has_one: graph.digits.iter().map(|digit| flags(digit.has_one)).collect(),
            rows: vec![Row::default(); graph.profiles.len()],
            endings: Vec::new(),
            graph,
        };
        sweep.count_endings();
        Some(sweep)
    }

    /// The number of layouts, or their total weight.
    pub fn total(&self) -> f64 {
        self.ways(self.graph.first, self.graph.whole_fleet)
    }

    fn ways(&self, profile: u32, fleet: usize) -> f64 {
        let row = self.rows[profile as usize];
        match row.fleets().contains(&fleet) {
            true => self.endings[row.part(fleet..fleet + 1).start],
            false => 0.0,
        }
    }

    fn count_endings(&mut self) {
        let mut size = 0;
        for &number in std::iter::once(&END).chain(self.graph.order.iter().rev()) {
            let fleets = self.graph.profiles[number as usize].fleets;
            let end_fleet = (u128::BITS - fleets.leading_zeros()) as u8;
            let first_fleet = (fleets.trailing_zeros() as u8).min(end_fleet);
            self.rows[number as usize] = Row { offset: size, first_fleet, end_fleet };
            size += u32::from(end_fleet - first_fleet);
        }
        let mut endings = vec![0.0; size as usize];
        endings[self.rows[END as usize].fleets()].fill(1.0);
        for &number in self.graph.order.iter().rev() {
            let row = self.rows[number as usize];
            let (later, own) = endings.split_at_mut(row.offset as usize);
            for step in self.steps(number) {
                let sums = &mut own[Row { offset: 0, ..row }.part(step.before)];
                let ways = &later[self.rows[step.to as usize].part(step.after)];
                for ((sum, ways), can_take) in sums.iter_mut().zip(ways).zip(step.can_take) {
                    *sum += step.weight * can_take * ways;
                }
            }
        }
        self.endings = endings;
    }

    /// Lists the ways on from a profile.
    #[inline(always)]
    fn steps(&self, from: u32) -> impl Iterator<Item = Step<'_>> {
        let profile = &self.graph.profiles[from as usize];
        let own = self.rows[from as usize].fleets();
        let edges = self.graph.edges_of(profile);
        (0..edges.len() + 1).filter_map(move |at| {
            let (to, label, weight, stride, can_take) = match edges.get(at) {
                Some(&Edge { to, label, group }) => {
                    let (group, weight) = (usize::from(group), self.weights[usize::from(label)]);
                    (to, Some(label), weight, self.graph.digits[group].stride, &self.has_one[group])
                }
                None => (profile.skipped?, None, 1.0, 0, &[1.0; MAX_FLEETS]),
            };
            let next = self.rows[to as usize].fleets();
            let before = own.start.max(next.start + stride)..own.end.min(next.end + stride);
            let can_take = can_take.get(before.clone()).filter(|fleets| !fleets.is_empty())?;
            let after = before.start - stride..before.end - stride;
            Some(Step { to, label, weight, before, after, can_take })
        })
    }

    /// For each placement, the number of layouts that use it.
    pub(super) fn uses(&self) -> impl Iterator<Item = (IndexedPlacement, f64)> {
        let mut uses = vec![0.0; self.graph.placements.len()];
        let mut beginnings = Beginnings::new(self.rows.len(), self.graph.whole_fleet + 1);
        beginnings.of(self.graph.first)[self.graph.whole_fleet] = 1.0;
        let mut own = [0.0; MAX_FLEETS];
        let mut taken = [0.0; MAX_FLEETS];
        for &number in &self.graph.order {
            beginnings.take(number, self.rows[number as usize].fleets(), &mut own);
            for step in self.steps(number) {
                let taken = &mut taken[..step.before.len()];
                let sums = &mut beginnings.of(step.to)[step.after.clone()];
                let ways = own[step.before].iter().zip(step.can_take);
                for ((taken, sum), (ways, can_take)) in taken.iter_mut().zip(sums).zip(ways) {
                    *taken = step.weight * can_take * ways;
                    *sum += *taken;
                }
                if let Some(label) = step.label {
                    let endings = &self.endings[self.rows[step.to as usize].part(step.after)];
                    uses[usize::from(label)] += sum_of_products(taken, endings);
                }
            }
        }
        let fixed = self.fixed.iter().map(|&placement| (placement, self.total()));
        self.graph.placements.iter().copied().zip(uses).chain(fixed)
    }

    /// Draws a layout. Without weights, every layout is exactly as likely.
    pub fn draw(&self, generator: &mut Generator) -> Vec<IndexedPlacement> {
        let total = self.total();
        self.layout(match self.weights.iter().all(|&weight| weight == 1.0) && self.is_exact() {
            true => generator.random_range(0..total as u64) as f64,
            false => generator.random::<f64>() * total,
        })
    }

    /// Returns layout number `rank`, which must be below [`Sweep::total`]. If there are weights, each
    /// layout takes up as much of that range as it weighs.
    pub fn layout(&self, mut rank: f64) -> Vec<IndexedPlacement> {
        let mut layout = self.fixed.clone();
        let (mut at, mut fleet) = (self.graph.first, self.graph.whole_fleet);
        while at != END {
            let profile = &self.graph.profiles[at as usize];
            let mut chosen = None;
            // With weights, rounding can leave some of `rank` over. The last way on then gets it.
            let mut offer = |to, left, label: Option<u16>| {
                let weight = label.map_or(1.0, |label| self.weights[usize::from(label)]);
                let ways = weight * self.ways(to, left);
                if ways > 0.0 && rank >= 0.0 {
                    chosen = Some((to, left, label, rank / weight));
                    rank -= ways;
                }
            };
            for edge in self.graph.edges_of(profile) {
                let digit = self.graph.digits[usize::from(edge.group)];
                if digit.has_one >> fleet & 1 == 1 {
                    offer(edge.to, fleet - digit.stride, Some(edge.label));
                }
            }
            profile.skipped.into_iter().for_each(|to| offer(to, fleet, None));
            let label;
            (at, fleet, label, rank) = chosen.expect("a profile with endings has a way on");
            layout.extend(label.map(|label| self.graph.placements[usize::from(label)]));
        }
        layout
    }
}

/// For each profile that has been reached but not yet left, the ways to get there with each fleet. Few
/// profiles are in that state at once, so their rows are reused.
struct Beginnings {
    fleets: usize,
    counts: Vec<f64>,
    /// Where each profile's row starts in `counts`.
    row_of: Vec<Option<u32>>,
    spare: Vec<u32>,
}

impl Beginnings {
    fn new(profiles: usize, fleets: usize) -> Self {
        Self { fleets, counts: Vec::new(), row_of: vec![None; profiles], spare: Vec::new() }
    }

    #[inline]
    fn of(&mut self, profile: u32) -> &mut [f64] {
        let row = *self.row_of[profile as usize].get_or_insert_with(|| {
            self.spare.pop().unwrap_or_else(|| {
                self.counts.resize(self.counts.len() + self.fleets, 0.0);
                (self.counts.len() - self.fleets) as u32
            })
        });
        &mut self.counts[row as usize..][..self.fleets]
    }

    /// Moves the profile's counts into `out`. It must have none outside `fleets`.
    #[inline]
    fn take(&mut self, profile: u32, fleets: Range<usize>, out: &mut [f64; MAX_FLEETS]) {
        let row = &mut self.of(profile)[fleets.clone()];
        out[fleets].copy_from_slice(row);
        row.fill(0.0);
        self.spare.extend(self.row_of[profile as usize].take());
    }
}

/// Keeping four sums lets the compiler use vector instructions.
#[inline]
fn sum_of_products(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let add = |sums: [f64; 4], (a, b): (&[f64; 4], &[f64; 4])| {
        std::array::from_fn(|at| sums[at] + a[at] * b[at])
    };
    let sums = a.iter().zip(b).fold([0.0; 4], add);
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
