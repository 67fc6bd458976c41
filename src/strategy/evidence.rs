//! What the shots so far prove about where each craft can be.

use super::{
    geometry::{CellIndex, Geometry, IndexedPlacement},
    kind_state::KindState,
};
use crate::model::{Answers, CraftKind, Shot, ShotResult, View};

/// A placement that covers at least one open hit, where a craft afloat may be. If the answers tell no
/// sinkings, every craft counts as afloat, and all of a candidate's cells may be hits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub placement: IndexedPlacement,
    pub hits: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub geometry: &'static Geometry,
    pub touching: bool,
    /// Whether a plain hit shows that nothing sank.
    pub are_sinkings_told: bool,
    pub shots_read: usize,
    /// For each cell index, whether it is on the board and its content is still unknown.
    pub unseen: Vec<bool>,
    /// The state of each kind that has a craft afloat.
    pub kind_states: Vec<KindState>,
    /// The hits that are not known to belong to a sunk craft.
    pub open_hits: Vec<CellIndex>,
    pub candidates: Vec<Candidate>,
    /// The possible placements of each sunk craft whose placement is uncertain.
    pub wrecks: Vec<Vec<IndexedPlacement>>,
}

impl Evidence {
    /// Starts from the rules and fleet of `view`, without reading its shots.
    pub fn new(view: &View) -> Self {
        let geometry = Geometry::of(view.rules().grid());
        let mut unseen = geometry.per_cell(false);
        geometry.cells.iter().for_each(|&cell| unseen[cell] = true);
        let kinds = view.fleet().chunk_by(PartialEq::eq);
        let mut kind_states = Vec::with_capacity(view.fleet().len());
        kind_states.extend(kinds.map(|kinds| KindState::new(geometry, kinds[0], kinds.len())));
        Self {
            geometry,
            touching: view.rules().touching(),
            are_sinkings_told: view.rules().answers() != Answers::Hit,
            shots_read: 0,
            unseen,
            kind_states,
            open_hits: Vec::with_capacity(16),
            candidates: Vec::with_capacity(64),
            wrecks: Vec::new(),
        }
    }

    /// Reads every shot of `view`.
    pub fn of(view: &View) -> Self {
        let mut evidence = Self::new(view);
        evidence.catch_up(view);
        evidence
    }

    /// Reads the shots of `view` that it has not read yet.
    pub fn catch_up(&mut self, view: &View) {
        view.shots()[self.shots_read..].iter().for_each(|&shot| self.read(shot));
    }

    pub fn kind_state(&self, kind: CraftKind) -> Option<&KindState> {
        self.kind_states.iter().find(|state| state.kind == kind)
    }

    pub fn read(&mut self, shot: Shot) {
        self.shots_read += 1;
        let cell = self.geometry.cell_at(shot.coord());
        match shot.result() {
            ShotResult::Repeat => return,
            ShotResult::Water => self.rule_out(cell),
            ShotResult::Hit => self.read_hit(cell),
            ShotResult::NamedHit(kind) => {
                self.read_hit(cell);
                self.candidates.retain(|Candidate { placement, .. }| {
                    placement.shape.number == kind.number() || !placement.covers(cell)
                });
            }
            ShotResult::Sunk(kind) => self.read_sinking(cell, kind),
        }
        if shot.result().is_damage() && !self.touching {
            self.kind_states.iter_mut().for_each(|state| state.remove_beside(cell));
            self.candidates.retain(|candidate| !candidate.placement.borders(cell));
        }
        while self.locate_a_wreck() {}
    }

    /// Records that no craft afloat covers `cell`.
    fn rule_out(&mut self, cell: CellIndex) {
        if std::mem::take(&mut self.unseen[cell]) {
            self.kind_states.iter_mut().for_each(|state| state.remove_covering(cell));
            retain_branchless(&mut self.candidates, |candidate| !candidate.placement.covers(cell));
        }
    }

    fn read_hit(&mut self, cell: CellIndex) {
        self.unseen[cell] = false;
        self.open_hits.push(cell);
        // Drop the candidates that this hit completes, if a sinking would have been told.
        let keeps_complete = !self.are_sinkings_told;
        retain_branchless(&mut self.candidates, |candidate| {
            candidate.hits += usize::from(candidate.placement.covers(cell));
            (candidate.hits < candidate.placement.shape.offsets.len()) | keeps_complete
        });
        for state in &mut self.kind_states {
            let can_be_afloat = state.placements.length != 1 || keeps_complete;
            state.remove_covering_and_visit(cell, |placement, was_free| {
                // Always pushing and then truncating is quicker than an unpredictable branch.
                let count = self.candidates.len() + usize::from(was_free & can_be_afloat);
                self.candidates.push(Candidate { placement, hits: 1 });
                self.candidates.truncate(count);
            });
        }
    }

    fn read_sinking(&mut self, cell: CellIndex, kind: CraftKind) {
        self.open_hits.push(cell);
        self.wrecks.push(self.placements_completed(cell, kind));
        if self.open_hits.len() == kind.cell_count() {
            // Every open hit belongs to this craft, which is the usual case.
            self.candidates.clear();
        }
        self.count_as_sunk(kind);
        self.rule_out(cell);
    }

    /// Returns the placements of `kind` in which every cell but `cell` had already been hit.
    fn placements_completed(&self, cell: CellIndex, kind: CraftKind) -> Vec<IndexedPlacement> {
        if let Some(boats) = self.kind_state(kind).filter(|state| state.placements.length == 1) {
            return boats.free_placements().filter(|placement| placement.origin == cell).collect();
        }
        let hits = kind.cell_count() - 1;
        let nearly_sunk = self
            .candidates
            .iter()
            .filter(|candidate| candidate.hits == hits)
            .map(|candidate| candidate.placement);
        nearly_sunk
            .filter(|placement| (placement.shape.number == kind.number()) & placement.covers(cell))
            .collect()
    }

    fn count_as_sunk(&mut self, kind: CraftKind) {
        let Some(at) = self.kind_states.iter().position(|state| state.kind == kind) else {
            return;
        };
        self.kind_states[at].afloat -= 1;
        if self.kind_states[at].afloat == 0 {
            self.kind_states.remove(at);
            retain_branchless(&mut self.candidates, |candidate| {
                candidate.placement.shape.number != kind.number()
            });
        }
    }

    /// Rules out the wreck placements and candidates that contradict each other. Returns true as
    /// soon as a wreck has only one placement left.
    fn locate_a_wreck(&mut self) -> bool {
        for at in 0..self.wrecks.len() {
            let mut wreck = std::mem::take(&mut self.wrecks[at]);
            if wreck.len() != 1 {
                self.make_room_for(&wreck);
                for &hit in &self.open_hits {
                    let candidates = self.candidates.iter().map(|candidate| &candidate.placement);
                    if wreck.iter().any(|placement| placement.covers(hit))
                        && !candidates
                            .chain(self.wrecks.iter().flatten())
                            .any(|placement| placement.covers(hit))
                    {
                        wreck.retain(|placement| placement.covers(hit));
                    }
                }
            }
            if let [placement] = wreck[..] {
                self.wrecks.remove(at);
                self.fix_wreck(placement);
                return true;
            }
            self.wrecks[at] = wreck;
        }
        false
    }

    /// Drops each candidate, and each placement of another wreck, that overlaps all of
    /// `placements`.
    fn make_room_for(&mut self, placements: &[IndexedPlacement]) {
        let leaves_room =
            |placement: IndexedPlacement| placements.iter().any(|own| !own.overlaps(placement));
        retain_branchless(&mut self.candidates, |candidate| leaves_room(candidate.placement));
        self.wrecks.iter_mut().for_each(|other| other.retain(|&placement| leaves_room(placement)));
    }

    fn fix_wreck(&mut self, wreck: IndexedPlacement) {
        self.open_hits.retain(|&hit| !wreck.covers(hit));
        self.make_room_for(&[wreck]);
        if !self.touching {
            wreck.neighbours().for_each(|cell| self.rule_out(cell));
        }
    }
}

/// Does the same as `Vec::retain_mut`, but avoids an unpredictable branch for each candidate.
#[inline]
fn retain_branchless(candidates: &mut Vec<Candidate>, is_kept: impl Fn(&mut Candidate) -> bool) {
    let all = &mut candidates[..];
    let mut kept = 0;
    for at in 0..all.len() {
        let mut candidate = all[at];
        let is_kept = is_kept(&mut candidate);
        all[kept] = candidate;
        kept += usize::from(is_kept);
    }
    candidates.truncate(kept);
}
