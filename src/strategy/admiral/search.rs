//! The shooting of one game: `expert`'s odds, with a weight for each place and a route left to chance.

use rand::RngExt;

use super::{
    belief::Belief,
    chart::{Sheet, growth},
    contact::ContactOdds,
    recall::Suspects,
    shelter::Shelter,
};
use crate::{
    model::{Coord, CraftKind, Shot, ShotResult, View},
    strategy::{
        Generator,
        density::LATTICE_BONUS,
        evidence::Evidence,
        expert::{favour_nooks, thrift},
        hit_odds,
        lattice::Lattice,
        pursuit::{PURSUIT, add_leads},
        scores::{highest, urgency},
        sea::Place,
    },
};

// Each of these holds at full wariness, and shrinks with it.
/// The range of the logarithm of a cell's random factor: in the search, and beside a hit.
const WHIM: f32 = 0.62;
const HUNCH: f32 = 0.2;
/// What a cell gains for each hit two steps away. Crafts that huddle leave wide water to search in vain.
const HUDDLE: f32 = 0.07;
/// How many shots dearer than the best a lattice may be.
const LATTICE_SLACK: f32 = 1.0;

/// How much more a cell counts on the lattice of a larger craft.
const SIDE_BONUS: f32 = 1.04;

/// What is expected of the opponent before a game.
pub(super) struct Outlook {
    /// One for each kind in its fleet.
    pub sheets: Vec<Sheet>,
    pub contact: ContactOdds,
    pub suspects: Suspects,
    /// From 0 to 1: how far to leave the route to chance, which costs shots but cannot be foreseen.
    pub wariness: f32,
}

pub(super) struct Search {
    evidence: Evidence,
    beliefs: Vec<Belief>,
    /// One for each belief.
    shelters: Vec<Shelter>,
    contact: ContactOdds,
    suspects: Suspects,
    wariness: f32,
    generator: Generator,
    /// For each spot, this game's random factor in the search.
    whims: Vec<f32>,
    /// Likewise, beside a hit.
    hunches: Vec<f32>,
    /// `whims`, raised on the lattices that the search should keep to.
    bias: Vec<f32>,
    scores: Vec<f32>,
}

impl Search {
    pub fn new(view: &View, outlook: Outlook, mut generator: Generator) -> Self {
        let (evidence, Outlook { sheets, contact, suspects, wariness }) =
            (Evidence::new(view), outlook);
        let sea = evidence.sea;
        let (mut whims, mut hunches) = (sea.table(0.0), sea.table(0.0));
        // Without wariness, chance still breaks ties.
        let mut factor =
            |range: f32| growth((generator.random::<f32>() - 0.5) * (range * wariness + 0.002));
        for &spot in &sea.spots {
            (whims[spot], hunches[spot]) = (factor(WHIM), factor(HUNCH));
        }
        let beliefs = sheets.into_iter().map(|sheet| Belief::new(sea, sheet)).collect();
        let shelters = evidence
            .squadrons
            .iter()
            .map(|squadron| Shelter::new(sea, squadron, wariness))
            .collect();
        let (bias, scores) = (whims.clone(), sea.table(0.0));
        let mut search = Self {
            evidence,
            beliefs,
            shelters,
            contact,
            suspects,
            wariness,
            generator,
            whims,
            hunches,
            bias,
            scores,
        };
        search.choose_lattices();
        search
    }

    /// An unseen cell, if there is one. `view` must go on from that of the last call.
    pub fn aim(&mut self, view: &View) -> Option<Coord> {
        view.shots()[self.evidence.shots_read..].iter().for_each(|&shot| self.read(shot));
        self.score_search();
        favour_nooks(&self.evidence, &mut self.scores);
        self.pursue(view);
        let Self { evidence, scores, .. } = self;
        self.suspects.chances(|spot, chance| {
            scores[spot] += PURSUIT * chance * f32::from(evidence.unseen[spot]);
        });
        let sea = evidence.sea;
        highest(sea, scores).map_or_else(|| view.unseen().next(), |spot| sea.coord(spot))
    }

    fn read(&mut self, shot: Shot) {
        let spot = self.evidence.sea.spot(shot.coord());
        let is_wall = shot.result().is_damage() || !self.evidence.leads.is_empty();
        self.evidence.read(shot);
        self.suspects.read(spot, shot.result());
        if shot.result().is_damage() && self.contact != [1.0; 3] {
            self.beliefs.iter_mut().for_each(|belief| belief.note_hit(spot, self.contact));
        }
        if is_wall && self.evidence.touching {
            self.shelters.iter_mut().for_each(|shelter| shelter.add_wall(spot));
        }
        if shot.result().is_damage() && self.evidence.touching {
            self.favour_huddles(shot.coord());
        }
        if matches!(shot.result(), ShotResult::Sunk(_)) {
            self.choose_lattices();
        }
    }

    fn favour_huddles(&mut self, hit: Coord) {
        let (sea, gain) = (self.evidence.sea, 1.0 + self.wariness * HUDDLE);
        for (dx, dy) in [(0, -2), (-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1), (0, 2)] {
            if let Some(index) = sea.grid.index(hit.offset(dx, dy)) {
                self.whims[sea.spots[index]] *= gain;
                self.bias[sea.spots[index]] *= gain;
            }
        }
    }

    fn belief(&self, kind: CraftKind) -> usize {
        let at = self.beliefs.iter().position(|belief| belief.sheet.kind == kind);
        at.expect("the outlook has every kind in the fleet")
    }

    /// Scores each cell by its use in finding the crafts that have not been hit.
    fn score_search(&mut self) {
        let area = self.evidence.sea.area.clone();
        self.scores[area.clone()].fill(0.0);
        for squadron in &self.evidence.squadrons {
            let at = self.belief(squadron.kind);
            let belief = &mut self.beliefs[at];
            belief.survey(squadron);
            let share = urgency(squadron) * squadron.afloat as f32 / belief.free.max(1e-9);
            let covers =
                belief.cover[area.clone()].iter().zip(&self.shelters[at].factors[area.clone()]);
            let cells = self.scores[area.clone()].iter_mut().zip(covers);
            cells.for_each(|(score, (cover, factor))| *score += share * cover * factor);
        }
        let cells = self.scores[area.clone()].iter_mut().zip(&self.bias[area]);
        cells.for_each(|(score, bias)| *score *= bias);
    }

    /// Adds the chance that each cell belongs to a craft that has been hit.
    fn pursue(&mut self, view: &View) {
        if self.evidence.leads.is_empty() {
            return;
        }
        let belief = |place: Place| &self.beliefs[self.belief(place.shape.kind)];
        let weight = |place: Place| f64::from(belief(place).weight(place));
        let rarity = |place: Place| f64::from(belief(place).free).max(1e-6) / weight(place);
        let Some(chances) = hit_odds::weighted_chances(&self.evidence, rarity, weight) else {
            return add_leads(&self.evidence, &mut self.scores);
        };
        let area = self.evidence.sea.area.clone();
        let top = self.scores[area.clone()]
            .iter()
            .fold(f32::MIN_POSITIVE, |a, &b| if b > a { b } else { a });
        let thrift = thrift(view);
        for spot in area {
            let score = &mut self.scores[spot];
            *score += PURSUIT * chances[spot] * self.hunches[spot] * (1.0 + thrift * *score / top);
        }
    }

    /// For each span, and in each layer, favours a lattice that has few useful cells left.
    fn choose_lattices(&mut self) {
        let (sea, squadrons) = (self.evidence.sea, &self.evidence.squadrons);
        self.bias.copy_from_slice(&self.whims);
        let by_span = (1..=5)
            .filter_map(|span| squadrons.iter().find(|squadron| squadron.berths.span == span));
        for (rank, squadron) in by_span.enumerate() {
            let span = squadron.berths.span;
            let bonus = match (rank, span) {
                (_, 1) | (1.., 2) => continue,
                (0, _) => LATTICE_BONUS[span],
                _ => SIDE_BONUS,
            };
            for z in 0..sea.grid.layers() {
                let shots_needed = |lattice: Lattice| {
                    let mut shots =
                        self.generator.random::<f32>() * (0.1 + LATTICE_SLACK * self.wariness);
                    lattice.for_each(sea, z, |spot| shots += f32::from(squadron.cover[spot] > 0.0));
                    (shots, lattice)
                };
                if let Some((_, lattice)) =
                    Lattice::all(span).map(shots_needed).min_by(|a, b| a.0.total_cmp(&b.0))
                {
                    lattice.for_each(sea, z, |spot| self.bias[spot] *= bonus);
                }
            }
        }
    }
}
