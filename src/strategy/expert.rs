//! The best shot at uniform layouts: `density`, with careful odds after a hit and a planned search.

use rand::seq::IndexedRandom;

use super::{
    Density, Generator, NoLayout, Placer, Strategy,
    density::Leanings,
    evidence::Evidence,
    generator, hit_odds,
    planner::Planner,
    pursuit::{PURSUIT, add_leads},
    sea::{Place, Sea},
    squadron::Squadron,
};
use crate::model::{Coord, CraftKind, Layout, ShotResult, View};

/// A shot that suits the larger crafts' lattices too still counts once the smallest is sunk.
/// These and the other weights were tuned by simulation.
const LEANINGS: Leanings = Leanings { side_bonus: [1.0, 1.0, 1.0, 1.05, 1.04, 1.03], edge: 0.94 };
/// Where crafts lie apart, one at the edge is less in the others' way, and so likelier.
const LEANINGS_APART: Leanings = Leanings { edge: 1.08, ..LEANINGS };
/// What a cell gains if all its neighbours are known, times the squared chance of a Boat in a cell.
const NOOK_BONUS: f32 = 130.0;
/// How much a shot beside a hit gains if a miss there would still serve the search.
const THRIFT: f32 = 1.3;
/// Less where crafts lie apart, since a sinking gives the water beside it for nothing.
const THRIFT_APART: f32 = 0.35;
/// With more crafts afloat, each find upsets a plan before it pays.
const MAX_CRAFTS_PLANNED: usize = 3;
/// The cost of a plan grows with the square of the board's cells, so the tries at a better one shrink with it.
const PLANNING_WORK: usize = 2_000_000;
const MAX_CELLS_PLANNED: usize = 400;
/// How many random layouts to pick the best hidden from. The mix keeps an opponent from learning one style.
const CHOICES: [usize; 4] = [8, 24, 64, 200];

pub(crate) struct Expert {
    density: Density,
    seed: i64,
    /// The evidence when the present search began, if it is one to plan.
    search_start: Option<Evidence>,
    /// The plan made from `search_start`, once it was needed.
    plan: Option<Vec<usize>>,
}

impl Strategy for Expert {
    const NAME: &'static str = "expert";
    const KIND: &'static str = "PlayerExpert";

    fn new(view: &View, seed: i64) -> Self {
        let leanings = if view.rules().touching() { LEANINGS } else { LEANINGS_APART };
        let density = Density::leaning(view, seed, leanings);
        let mut expert = Self { density, seed, search_start: None, plan: None };
        expert.note_search();
        expert
    }

    fn aim(&mut self, view: &View) -> Option<Coord> {
        for &shot in &view.shots()[self.density.evidence.shots_read..] {
            self.density.evidence.read(shot);
            if matches!(shot.result(), ShotResult::Sunk(_)) {
                self.density.choose_lattices();
            }
            if shot.result().is_damage() {
                (self.search_start, self.plan) = (None, None);
            }
            self.note_search();
        }
        if let Some(spot) = self.planned_shot(view) {
            return self.density.evidence.sea.coord(spot);
        }
        self.density.score_search();
        favour_nooks(&self.density.evidence, &mut self.density.scores);
        match hit_odds::chances(&self.density.evidence) {
            Some(chances) => self.pursue(&chances, view),
            None => add_leads(&self.density.evidence, &mut self.density.scores),
        }
        self.density.best(view)
    }

    fn hide(layout: &mut Layout, generator: &mut Generator) -> Result<(), NoLayout> {
        let choices = *CHOICES.choose(generator).unwrap_or(&1);
        let sea = Sea::of(layout.rules().grid());
        // How well a search for its kind covers a place. Small crafts are found last, so they matter most.
        let exposure = |place: &Place| {
            let (cover, size) =
                (&sea.berths(place.shape.kind).cover, place.shape.cells.len() as f32);
            place.spots().map(|spot| cover[spot]).sum::<f32>() / (size * size * size)
        };
        Placer::complete_best_of(layout, generator, choices, |places| {
            places.iter().map(exposure).sum()
        })
    }
}

impl Expert {
    fn pursue(&mut self, chances: &[f32], view: &View) {
        let scores = &mut self.density.scores;
        let top = scores.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let thrift = thrift(view);
        for (score, chance) in scores.iter_mut().zip(chances) {
            *score += PURSUIT * chance * (1.0 + thrift * *score / top);
        }
    }

    fn note_search(&mut self) {
        let evidence = &self.density.evidence;
        let afloat: usize = evidence.squadrons.iter().map(|squadron| squadron.afloat).sum();
        let is_small =
            afloat <= MAX_CRAFTS_PLANNED && evidence.sea.spots.len() <= MAX_CELLS_PLANNED;
        // A plan takes no account of the water that a find clears, which is all that matters for Boats.
        let is_worth_planning = is_small && boats_apart(evidence).is_none();
        if self.search_start.is_none() && evidence.leads.is_empty() && is_worth_planning {
            self.search_start = Some(evidence.clone());
        }
    }

    fn planned_shot(&mut self, view: &View) -> Option<usize> {
        let Density { evidence, jitter, .. } = &self.density;
        let plan_from = |evidence: &Evidence| {
            let revisions = PLANNING_WORK / evidence.sea.spots.len().max(100).pow(2);
            let mut generator = generator(&[self.seed, evidence.shots_read as i64]);
            Planner::new(evidence, jitter).plan(revisions, &mut generator).unwrap_or_default().spots
        };
        let start = self.search_start.as_ref()?;
        let plan = self.plan.get_or_insert_with(|| plan_from(start));
        let fired =
            view.shots()[start.shots_read..].iter().map(|shot| evidence.sea.spot(shot.coord()));
        match plan.split_at_checked(fired.len()) {
            Some((done, rest)) if fired.eq(done.iter().copied()) => rest.first().copied(),
            // Someone else has been shooting.
            _ => plan_from(evidence).first().copied(),
        }
    }
}

/// A Boat is likelier among known cells, and open water pays more later, when a find there clears it.
pub(super) fn favour_nooks(evidence: &Evidence, scores: &mut [f32]) {
    let Some(boats) = boats_apart(evidence) else { return };
    let bonus = NOOK_BONUS * boats.share() * boats.share();
    for place in boats.free_places() {
        let closed = place.shore().filter(|&spot| boats.cover[spot] == 0.0).count();
        scores[place.origin] += bonus * closed as f32 / place.shape.shore.len() as f32;
    }
}

pub(super) fn thrift(view: &View) -> f32 {
    match view.rules().touching() {
        _ if view.afloat().len() == 1 => 0.0,
        true => THRIFT,
        false => THRIFT_APART,
    }
}

/// The Boats afloat, if crafts may not touch.
fn boats_apart(evidence: &Evidence) -> Option<&Squadron> {
    evidence.squadron(CraftKind::Boat).filter(|_| !evidence.touching)
}
