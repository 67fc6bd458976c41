//! The strongest player against random layouts. It extends `density` with more careful odds after a
//! hit, and plans the end of its search.

use rand::seq::IndexedRandom;

use super::{
    Aim, Density, Generator, NoLayout, Placer, Strategy,
    density::Biases,
    evidence::Evidence,
    generator,
    geometry::{CellIndex, Geometry, IndexedPlacement},
    hit_odds,
    kind_state::KindState,
    planner::Planner,
    targeting::{TARGETING_WEIGHT, add_candidate_chances},
};
use crate::model::{Coord, CraftKind, Layout, ShotResult, View};

/// `expert` also favours the larger crafts' lattices, because those shots stay useful after the
/// smallest craft sinks. All the weights in this file were tuned by simulation.
const BIASES: Biases =
    Biases { larger_lattice_bonus: [1.0, 1.0, 1.0, 1.05, 1.04, 1.03], edge: 0.94 };
/// If crafts may not touch, a craft at the edge blocks fewer placements of the others. That makes
/// the edge likelier.
const BIASES_APART: Biases = Biases { edge: 1.08, ..BIASES };
/// The bonus for a cell whose neighbours cannot hold a Boat. It is multiplied by the square of the
/// chance that a cell holds a Boat.
const ENCLOSED_BOAT_BONUS: f32 = 130.0;
/// How strongly targeting prefers a cell where a miss would still help the search.
const SEARCH_BONUS: f32 = 1.3;
/// The bonus is smaller if crafts may not touch, because sinking a craft reveals the water around
/// it anyway.
const SEARCH_BONUS_APART: f32 = 0.35;
/// With more crafts afloat than this, a hit usually ends a plan before the plan has saved any
/// shots.
const MAX_CRAFTS_PLANNED: usize = 3;
/// The work allowed for improving a plan. One attempt costs about the square of the board's cell
/// count, so a larger board gets fewer attempts.
const PLANNING_WORK: usize = 2_000_000;
const MAX_CELLS_PLANNED: usize = 400;
/// `expert` draws one of these numbers of random layouts, and uses the best hidden. Varying the
/// number keeps an opponent from learning a single style.
const LAYOUTS_COMPARED: [usize; 4] = [8, 24, 64, 200];

#[derive(Clone)]
pub(crate) struct Expert {
    density: Density,
    seed: i64,
    /// The evidence at the start of the current search, or `None` if that search is not worth
    /// planning.
    search_start: Option<Evidence>,
    /// The cells to shoot, in order, for as long as they miss. The plan is made from `search_start`
    /// when it is first needed.
    plan: Option<Vec<CellIndex>>,
}

impl Strategy for Expert {
    const NAME: &'static str = "expert";
    const KIND: &'static str = "PlayerExpert";

    fn new(view: &View, seed: i64) -> Self {
        let biases = if view.rules().touching() { BIASES } else { BIASES_APART };
        let density = Density::with_biases(view, seed, biases);
        let mut expert = Self { density, seed, search_start: None, plan: None };
        expert.note_search_start();
        expert
    }

    fn hide(layout: &mut Layout, generator: &mut Generator) -> Result<(), NoLayout> {
        let choices = *LAYOUTS_COMPARED.choose(generator).unwrap_or(&1);
        let geometry = Geometry::of(layout.rules().grid());
        // Measures how easily a search finds a placement. Small crafts are found last, so they
        // count most.
        let exposure = |placement: &IndexedPlacement| {
            let coverage = &geometry.placements(placement.shape.kind).coverage;
            let size = placement.shape.offsets.len() as f32;
            placement.cells().map(|cell| coverage[cell]).sum::<f32>() / (size * size * size)
        };
        Placer::complete_best_of(layout, generator, choices, |placements| {
            placements.iter().map(exposure).sum()
        })
    }
}

impl Aim for Expert {
    fn aim(&mut self, view: &View) -> Option<Coord> {
        for &shot in &view.shots()[self.density.evidence.shots_read..] {
            self.density.evidence.read(shot);
            if matches!(shot.result(), ShotResult::Sunk(_)) {
                self.density.choose_lattices();
            }
            if shot.result().is_damage() {
                (self.search_start, self.plan) = (None, None);
            }
            self.note_search_start();
        }
        if let Some(cell) = self.planned_shot(view) {
            return self.density.evidence.geometry.coord(cell);
        }
        self.density.score_search();
        favour_enclosed_cells(&self.density.evidence, &mut self.density.scores);
        match hit_odds::chances(&self.density.evidence) {
            Some(chances) => self.add_targeting(&chances, view),
            None => add_candidate_chances(&self.density.evidence, &mut self.density.scores),
        }
        self.density.best(view)
    }
}

impl Expert {
    fn add_targeting(&mut self, chances: &[f32], view: &View) {
        let scores = &mut self.density.scores;
        let top = scores.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let search_bonus = search_bonus(view);
        for (score, chance) in scores.iter_mut().zip(chances) {
            *score += TARGETING_WEIGHT * chance * (1.0 + search_bonus * *score / top);
        }
    }

    fn note_search_start(&mut self) {
        let evidence = &self.density.evidence;
        let afloat: usize = evidence.kind_states.iter().map(|state| state.afloat).sum();
        let is_small =
            afloat <= MAX_CRAFTS_PLANNED && evidence.geometry.cells.len() <= MAX_CELLS_PLANNED;
        // A plan ignores the water that a sinking reveals, but that water decides how best to
        // search for Boats.
        let is_worth_planning = is_small && boats_apart(evidence).is_none();
        if self.search_start.is_none() && evidence.candidates.is_empty() && is_worth_planning {
            self.search_start = Some(evidence.clone());
        }
    }

    fn planned_shot(&mut self, view: &View) -> Option<CellIndex> {
        let Density { evidence, jitter, .. } = &self.density;
        let plan_from = |evidence: &Evidence| {
            let revisions = PLANNING_WORK / evidence.geometry.cells.len().max(100).pow(2);
            let mut generator = generator(&[self.seed, evidence.shots_read as i64]);
            Planner::new(evidence, jitter).plan(revisions, &mut generator).unwrap_or_default().cells
        };
        let start = self.search_start.as_ref()?;
        let plan = self.plan.get_or_insert_with(|| plan_from(start));
        let fired = view.shots()[start.shots_read..]
            .iter()
            .map(|shot| evidence.geometry.cell_at(shot.coord()));
        match plan.split_at_checked(fired.len()) {
            Some((done, rest)) if fired.eq(done.iter().copied()) => rest.first().copied(),
            // The shots have not followed the plan, so another player fired them. Plan again from
            // here.
            _ => plan_from(evidence).first().copied(),
        }
    }
}

/// Raises the scores of cells whose neighbours are ruled out, if there are Boats and crafts may not
/// touch. A Boat is likelier in such a cell. Open water is better left for later, since a sinking
/// may clear it for free.
pub(super) fn favour_enclosed_cells(evidence: &Evidence, scores: &mut [f32]) {
    let Some(boats) = boats_apart(evidence) else { return };
    let bonus = ENCLOSED_BOAT_BONUS * boats.share() * boats.share();
    for placement in boats.free_placements() {
        let ruled_out = placement.neighbours().filter(|&cell| boats.coverage[cell] == 0.0).count();
        scores[placement.origin] +=
            bonus * ruled_out as f32 / placement.shape.neighbours.len() as f32;
    }
}

pub(super) fn search_bonus(view: &View) -> f32 {
    match view.rules().touching() {
        _ if view.afloat().len() == 1 => 0.0,
        true => SEARCH_BONUS,
        false => SEARCH_BONUS_APART,
    }
}

/// Returns the state of the Boats, if any is known to be afloat and crafts may not touch.
fn boats_apart(evidence: &Evidence) -> Option<&KindState> {
    evidence
        .kind_state(CraftKind::Boat)
        .filter(|_| !evidence.touching && evidence.are_sinkings_told)
}
