//! Plans the whole search for the crafts that have not been hit.
//!
//! A plan lists the cells to shoot, in order, for as long as they miss. Its expected cost can be
//! computed without sampling, so the planner can compare plans and improve one step by step.

use rand::{RngExt, seq::IndexedRandom};

use super::{
    Generator,
    evidence::Evidence,
    geometry::CellIndex,
    kind_state::KindState,
    lattice::Lattice,
    scores::{highest, weigh_coverage, weight},
};

/// The factor that favours the cells of a lattice, or of the best plan so far.
const PREFERRED_CELL_BONUS: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub cells: Vec<CellIndex>,
    /// The expected number of shots until every craft has been hit, plus the misses expected while
    /// sinking them.
    cost: f32,
}

pub(super) struct Planner<'a> {
    evidence: &'a Evidence,
    jitter: &'a [f32],
    kind_states: Vec<KindState>,
    /// [`Self::greedy_plan`] multiplies each cell's score by this factor.
    bias: Vec<f32>,
    scores: Vec<f32>,
}

impl<'a> Planner<'a> {
    pub fn new(evidence: &'a Evidence, jitter: &'a [f32]) -> Self {
        let bias = jitter.to_vec();
        let scores = evidence.geometry.per_cell(0.0);
        Self { evidence, jitter, kind_states: evidence.kind_states.clone(), bias, scores }
    }

    /// Makes a plan for each lattice, takes the cheapest, and tries `revisions` times to improve
    /// it.
    pub fn plan(&mut self, revisions: usize, generator: &mut Generator) -> Option<Plan> {
        let geometry = self.evidence.geometry;
        let span = self.kind_states.iter().map(|state| state.placements.span).min()?;
        let on_lattice = |lattice: Lattice| {
            self.bias.copy_from_slice(self.jitter);
            (0..geometry.grid.layers()).for_each(|z| {
                lattice.for_each(geometry, z, |cell| self.bias[cell] *= PREFERRED_CELL_BONUS)
            });
            self.greedy_plan()
        };
        let mut best =
            Lattice::all(span).map(on_lattice).min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        for _ in 0..revisions {
            self.perturb_bias(&best, generator)?;
            let plan = self.greedy_plan();
            if plan.cost <= best.cost {
                best = plan;
            }
        }
        Some(best)
    }

    /// Sets the bias so that the next plan follows `plan`, except in one small random part of the
    /// board.
    fn perturb_bias(&mut self, plan: &Plan, generator: &mut Generator) -> Option<()> {
        let geometry = self.evidence.geometry;
        self.bias.copy_from_slice(self.jitter);
        plan.cells.iter().for_each(|&cell| self.bias[cell] *= PREFERRED_CELL_BONUS);
        let centre = geometry.coord(*plan.cells.choose(generator)?)?;
        let reach = generator.random_range(1..=2);
        for dy in -reach..=reach {
            for dx in -reach..=reach {
                if let Some(index) = geometry.grid.index(centre.offset(dx, dy)) {
                    self.bias[geometry.cells[index]] = 1.0 + generator.random::<f32>();
                }
            }
        }
        Some(())
    }

    /// Makes a plan by always shooting the cell with the highest biased score.
    fn greedy_plan(&mut self) -> Plan {
        let geometry = self.evidence.geometry;
        let start = &self.evidence.kind_states;
        self.kind_states.iter_mut().zip(start).for_each(|(now, start)| now.reset_to(start));
        let weights: Vec<f32> = start.iter().map(weight).collect();
        let mut plan = Plan { cells: Vec::with_capacity(32), cost: 0.0 };
        let mut all_hit = 0.0;
        loop {
            weigh_coverage(
                geometry,
                &self.kind_states,
                weights.iter().copied(),
                &self.bias,
                &mut self.scores,
            );
            let Some(cell) = highest(geometry, &self.scores) else { return plan };
            plan.cells.push(cell);
            plan.cost += 1.0 - all_hit;
            all_hit = 1.0;
            for (now, start) in self.kind_states.iter_mut().zip(start) {
                // The more placements a first hit leaves possible, the more misses it takes to tell
                // them apart.
                let placements = now.coverage[cell];
                plan.cost +=
                    start.share() * placements * (placements - 1.0) / now.placements.span as f32;
                now.remove_covering(cell);
                let hit = 1.0 - now.free as f32 / start.free.max(1) as f32;
                all_hit = (0..now.afloat).fold(all_hit, |chance, _| chance * hit);
            }
        }
    }
}
