//! Builds random layouts that fit the clues.
//!
//! This is importance sampling. Each layout is built one craft at a time, and is weighted by the
//! inverse of the chance of building it. So the weighted layouts converge to the exact odds.

use rand::RngExt;

use super::{constraints::Constraints, room::Room};
use crate::strategy::{
    Generator, generator,
    geometry::{CellIndex, IndexedPlacement},
};

/// Each hit that a candidate covers makes the sampler this many times likelier to pick it.
const GAIN_PER_HIT: f64 = 12.0;

/// A placement that covers an open hit.
#[derive(Clone, Copy)]
struct Candidate {
    index: usize,
    group: usize,
    preference: f64,
}

pub(super) struct Sampler<'a> {
    constraints: &'a Constraints,
    /// Each open hit with the candidates that cover it. The hits with the fewest come first.
    hits: Vec<(CellIndex, Vec<Candidate>)>,
    /// For each group, the number of its crafts that the current layout still lacks.
    unplaced: Vec<usize>,
    /// A layout's weight is multiplied by this for each craft of a group, so that it cannot overflow.
    scales: Vec<f64>,
    /// A buffer for the open candidates of one hit, each with the sum of the preferences so far.
    usable: Vec<(Candidate, f64)>,
    generator: Generator,
    pub room: Room,
}

impl<'a> Sampler<'a> {
    pub fn new(constraints: &'a Constraints, is_for_many_layouts: bool) -> Self {
        let room = Room::new(constraints, is_for_many_layouts);
        let mut covering = vec![Vec::new(); constraints.open_hits.len()];
        let mut hit_numbers = constraints.geometry.per_cell(None);
        constraints.open_hits.iter().enumerate().for_each(|(at, &hit)| hit_numbers[hit] = Some(at));
        for (group, candidates) in room.candidates.iter().enumerate() {
            for index in candidates.clone() {
                let hits = || room.placements[index].cells().filter_map(|cell| hit_numbers[cell]);
                let preference = hits().fold(1.0, |preference, _| preference * GAIN_PER_HIT);
                hits().for_each(|at| covering[at].push(Candidate { index, group, preference }));
            }
        }
        let mut hits: Vec<_> = constraints.open_hits.iter().copied().zip(covering).collect();
        hits.sort_by_key(|(_, candidates)| candidates.len());
        let scales = constraints.groups.iter().map(|group| 1.0 / group.placements.len() as f64);
        Self {
            constraints,
            hits,
            unplaced: vec![0; constraints.groups.len()],
            scales: scales.collect(),
            usable: Vec::new(),
            generator: generator(&[]),
            room,
        }
    }

    /// Makes the next sample's random choices depend on `seed` alone.
    pub fn reseed(&mut self, seed: usize) {
        self.generator = generator(&[seed as i64]);
    }

    /// The latest layout, with the fixed crafts.
    pub fn layout(&self) -> Vec<IndexedPlacement> {
        let chosen = self.room.chosen.iter().map(|&index| self.room.placements[index]);
        chosen.chain(self.constraints.fixed.iter().copied()).collect()
    }

    /// Builds one random layout and returns its weight, or `None` if some craft found no room.
    #[inline]
    pub fn sample(&mut self) -> Option<f64> {
        let mut weight = self.explain_hits()?;
        for group in 0..self.unplaced.len() {
            for _ in 0..self.unplaced[group] {
                weight *= self.room.put_at_random(group, &mut self.generator)? * self.scales[group];
            }
        }
        Some(weight)
    }

    /// Starts a layout, and covers every open hit with a random candidate. Returns the weight so far.
    #[inline]
    fn explain_hits(&mut self) -> Option<f64> {
        self.room.clear();
        self.room.work += 3 + self.hits.len() / 2;
        let groups = self.unplaced.iter_mut().zip(&self.constraints.groups);
        groups.for_each(|(unplaced, group)| *unplaced = group.crafts);
        let Self { room, unplaced, usable, .. } = self;
        let mut weight = 1.0;
        for (hit, candidates) in &self.hits {
            if room.chosen.iter().any(|&index| room.placements[index].covers(*hit)) {
                continue;
            }
            room.work += 2 + candidates.len() / 3;
            usable.clear();
            let mut total = 0.0;
            for &candidate in candidates {
                if unplaced[candidate.group] > 0 && room.allows(candidate.index) {
                    total += candidate.preference * unplaced[candidate.group] as f64;
                    usable.push((candidate, total));
                }
            }
            let mark = self.generator.random::<f64>() * total;
            let (chosen, _) = *usable.get(usable.partition_point(|&(_, sum)| sum <= mark))?;
            weight *= total / chosen.preference * self.scales[chosen.group];
            unplaced[chosen.group] -= 1;
            room.put(chosen.index);
        }
        Some(weight)
    }
}
