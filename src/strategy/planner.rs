//! Planning the whole search for the crafts that have not been hit.
//!
//! A plan is the cells to shoot, in order, for as long as they miss. What it costs on average can be
//! worked out without sampling, so plans can be compared and improved a little at a time.

use rand::{RngExt, seq::IndexedRandom};

use super::{
    Generator,
    evidence::Evidence,
    lattice::Lattice,
    scores::{highest, weigh_cover, weight},
    squadron::Squadron,
};

/// The bias towards a lattice, or towards the cells of the plan so far.
const LOYALTY: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub spots: Vec<usize>,
    /// The shots expected until every craft has been hit, plus the misses in sinking them.
    cost: f32,
}

pub(super) struct Planner<'a> {
    evidence: &'a Evidence,
    jitter: &'a [f32],
    squadrons: Vec<Squadron>,
    /// The greedy search that draws up a plan multiplies its scores by these.
    bias: Vec<f32>,
    scores: Vec<f32>,
}

impl<'a> Planner<'a> {
    pub fn new(evidence: &'a Evidence, jitter: &'a [f32]) -> Self {
        let (bias, scores) = (jitter.to_vec(), evidence.sea.table(0.0));
        Self { evidence, jitter, squadrons: evidence.squadrons.clone(), bias, scores }
    }

    /// The best of one plan for each lattice, after `revisions` tries at a better one.
    pub fn plan(&mut self, revisions: usize, generator: &mut Generator) -> Option<Plan> {
        let sea = self.evidence.sea;
        let span = self.squadrons.iter().map(|squadron| squadron.berths.span).min()?;
        let on_lattice = |lattice: Lattice| {
            self.bias.copy_from_slice(self.jitter);
            (0..sea.grid.layers())
                .for_each(|z| lattice.for_each(sea, z, |spot| self.bias[spot] *= LOYALTY));
            self.draw_up()
        };
        let mut best =
            Lattice::all(span).map(on_lattice).min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        for _ in 0..revisions {
            self.revise(&best, generator)?;
            let plan = self.draw_up();
            if plan.cost <= best.cost {
                best = plan;
            }
        }
        Some(best)
    }

    /// Sets the bias to keep to `plan`, except in one small part of the board.
    fn revise(&mut self, plan: &Plan, generator: &mut Generator) -> Option<()> {
        let sea = self.evidence.sea;
        self.bias.copy_from_slice(self.jitter);
        plan.spots.iter().for_each(|&spot| self.bias[spot] *= LOYALTY);
        let centre = sea.coord(*plan.spots.choose(generator)?)?;
        let reach = generator.random_range(1..=2);
        for dy in -reach..=reach {
            for dx in -reach..=reach {
                if let Some(index) = sea.grid.index(centre.offset(dx, dy)) {
                    self.bias[sea.spots[index]] = 1.0 + generator.random::<f32>();
                }
            }
        }
        Some(())
    }

    /// The plan that always takes the best biased score.
    fn draw_up(&mut self) -> Plan {
        let (sea, start) = (self.evidence.sea, &self.evidence.squadrons);
        self.squadrons.iter_mut().zip(start).for_each(|(now, start)| now.reset_to(start));
        let weights: Vec<f32> = start.iter().map(weight).collect();
        let mut plan = Plan { spots: Vec::with_capacity(32), cost: 0.0 };
        let mut all_hit = 0.0;
        loop {
            weigh_cover(
                sea,
                &self.squadrons,
                weights.iter().copied(),
                &self.bias,
                &mut self.scores,
            );
            let Some(spot) = highest(sea, &self.scores) else { return plan };
            plan.spots.push(spot);
            plan.cost += 1.0 - all_hit;
            all_hit = 1.0;
            for (now, start) in self.squadrons.iter_mut().zip(start) {
                // The more places a first hit leaves open, the more misses it takes to tell them apart.
                let places = now.cover[spot];
                plan.cost += start.share() * places * (places - 1.0) / now.berths.span as f32;
                now.remove_through(spot);
                let hit = 1.0 - now.free as f32 / start.free.max(1) as f32;
                all_hit = (0..now.afloat).fold(all_hit, |chance, _| chance * hit);
            }
        }
    }
}
