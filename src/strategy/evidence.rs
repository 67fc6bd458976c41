//! What the shots so far prove about where each craft can be.

use super::{
    sea::{Place, Sea},
    squadron::Squadron,
};
use crate::model::{CraftKind, Shot, ShotResult, View};

/// A place through at least one open hit, where a craft that is afloat may be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub place: Place,
    pub hits: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub sea: &'static Sea,
    pub touching: bool,
    pub shots_read: usize,
    /// For each spot, whether it is a cell that may still be shot.
    pub unseen: Vec<bool>,
    /// One for each kind afloat.
    pub squadrons: Vec<Squadron>,
    /// The hits that no sunk craft is known to account for.
    pub open_hits: Vec<usize>,
    pub leads: Vec<Lead>,
    /// For each sunk craft whose place is in doubt, the places where it may be.
    pub wrecks: Vec<Vec<Place>>,
}

impl Evidence {
    /// The evidence before any shot of `view`.
    pub fn new(view: &View) -> Self {
        let sea = Sea::of(view.rules().grid());
        let mut unseen = sea.table(false);
        sea.spots.iter().for_each(|&spot| unseen[spot] = true);
        let kinds = view.fleet().chunk_by(PartialEq::eq);
        let mut squadrons = Vec::with_capacity(CraftKind::ALL.len());
        squadrons.extend(kinds.map(|kinds| Squadron::new(sea, kinds[0], kinds.len())));
        Self {
            sea,
            touching: view.rules().touching(),
            shots_read: 0,
            unseen,
            squadrons,
            open_hits: Vec::with_capacity(16),
            leads: Vec::with_capacity(64),
            wrecks: Vec::new(),
        }
    }

    /// The evidence after every shot of `view`.
    pub fn of(view: &View) -> Self {
        let mut evidence = Self::new(view);
        view.shots().iter().for_each(|&shot| evidence.read(shot));
        evidence
    }

    pub fn squadron(&self, kind: CraftKind) -> Option<&Squadron> {
        self.squadrons.iter().find(|squadron| squadron.kind == kind)
    }

    pub fn read(&mut self, shot: Shot) {
        self.shots_read += 1;
        let spot = self.sea.spot(shot.coord());
        match shot.result() {
            ShotResult::Repeat => return,
            ShotResult::Water => self.rule_out(spot),
            ShotResult::Hit => self.read_hit(spot),
            ShotResult::Sunk(kind) => self.read_sinking(spot, kind),
        }
        if shot.result().is_damage() && !self.touching {
            self.squadrons.iter_mut().for_each(|squadron| squadron.remove_beside(spot));
            self.leads.retain(|lead| !lead.place.borders(spot));
        }
        while self.settle_a_wreck() {}
    }

    /// No craft that is afloat covers `spot`.
    fn rule_out(&mut self, spot: usize) {
        if std::mem::take(&mut self.unseen[spot]) {
            self.squadrons.iter_mut().for_each(|squadron| squadron.remove_through(spot));
            keep(&mut self.leads, |lead| !lead.place.covers(spot));
        }
    }

    fn read_hit(&mut self, spot: usize) {
        self.unseen[spot] = false;
        self.open_hits.push(spot);
        // A craft in a place that this hit completes would have sunk.
        keep(&mut self.leads, |lead| {
            lead.hits += usize::from(lead.place.covers(spot));
            lead.hits < lead.place.shape.cells.len()
        });
        for squadron in &mut self.squadrons {
            let can_be_afloat = squadron.kind != CraftKind::Boat;
            squadron.sift_through(spot, |place, was_free| {
                // Adding one and taking it back is quicker than a branch that cannot be foretold.
                let count = self.leads.len() + usize::from(was_free & can_be_afloat);
                self.leads.push(Lead { place, hits: 1 });
                self.leads.truncate(count);
            });
        }
    }

    fn read_sinking(&mut self, spot: usize, kind: CraftKind) {
        self.open_hits.push(spot);
        self.wrecks.push(self.places_completed(spot, kind));
        if self.open_hits.len() == kind.cell_count() {
            // Every hit was on this craft, as is usual.
            self.leads.clear();
        }
        self.strike_off(kind);
        self.rule_out(spot);
    }

    /// The places of `kind` that lack only a hit at `spot`.
    fn places_completed(&self, spot: usize, kind: CraftKind) -> Vec<Place> {
        if let Some(boats) = self.squadron(kind).filter(|_| kind == CraftKind::Boat) {
            return boats.free_places().filter(|place| place.origin == spot).collect();
        }
        let hits = kind.cell_count() - 1;
        let nearly_whole =
            self.leads.iter().filter(|lead| lead.hits == hits).map(|lead| lead.place);
        nearly_whole.filter(|place| (place.shape.kind == kind) & place.covers(spot)).collect()
    }

    fn strike_off(&mut self, kind: CraftKind) {
        let Some(at) = self.squadrons.iter().position(|squadron| squadron.kind == kind) else {
            return;
        };
        self.squadrons[at].afloat -= 1;
        if self.squadrons[at].afloat == 0 {
            self.squadrons.remove(at);
            keep(&mut self.leads, |lead| lead.place.shape.kind != kind);
        }
    }

    /// Narrows the wrecks and leads, and tells whether that fixed some wreck's place.
    fn settle_a_wreck(&mut self) -> bool {
        for at in 0..self.wrecks.len() {
            let mut wreck = std::mem::take(&mut self.wrecks[at]);
            if wreck.len() != 1 {
                self.make_room_for(&wreck);
                for &hit in &self.open_hits {
                    let leads = self.leads.iter().map(|lead| &lead.place);
                    if !leads.chain(self.wrecks.iter().flatten()).any(|place| place.covers(hit)) {
                        wreck.retain(|place| place.covers(hit));
                    }
                }
            }
            if let [place] = wreck[..] {
                self.wrecks.remove(at);
                self.settle(place);
                return true;
            }
            self.wrecks[at] = wreck;
        }
        false
    }

    /// Drops the leads, and the places of other wrecks, that overlap every one of `places`.
    fn make_room_for(&mut self, places: &[Place]) {
        let leaves_room = |place: Place| places.iter().any(|own| !own.overlaps(place));
        keep(&mut self.leads, |lead| leaves_room(lead.place));
        self.wrecks.iter_mut().for_each(|other| other.retain(|&place| leaves_room(place)));
    }

    fn settle(&mut self, wreck: Place) {
        self.open_hits.retain(|&hit| !wreck.covers(hit));
        self.make_room_for(&[wreck]);
        if !self.touching {
            wreck.shore().for_each(|spot| self.rule_out(spot));
        }
    }
}

/// `retain_mut`, without a branch on each lead, which a processor could not foretell.
#[inline]
fn keep(leads: &mut Vec<Lead>, is_kept: impl Fn(&mut Lead) -> bool) {
    let (all, mut kept) = (&mut leads[..], 0);
    for at in 0..all.len() {
        let mut lead = all[at];
        let is_kept = is_kept(&mut lead);
        all[kept] = lead;
        kept += usize::from(is_kept);
    }
    leads.truncate(kept);
}
