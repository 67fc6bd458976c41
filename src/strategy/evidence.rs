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
        Self {
            sea,
            touching: view.rules().touching(),
            shots_read: 0,
            unseen,
            squadrons: kinds.map(|kinds| Squadron::new(sea, kinds[0], kinds.len())).collect(),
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
            ShotResult::Hit => self.read_hit(spot, None),
            ShotResult::Sunk(kind) => self.read_hit(spot, Some(kind)),
        }
        while self.settle_a_wreck() {}
    }

    /// No craft that is afloat covers `spot`.
    fn rule_out(&mut self, spot: usize) {
        if std::mem::take(&mut self.unseen[spot]) {
            self.squadrons.iter_mut().for_each(|squadron| squadron.remove_through(spot, drop));
            keep(&mut self.leads, |lead| !lead.place.covers(spot));
        }
    }

    fn read_hit(&mut self, spot: usize, sunk: Option<CraftKind>) {
        self.unseen[spot] = false;
        self.open_hits.push(spot);
        self.leads.iter_mut().for_each(|lead| lead.hits += usize::from(lead.place.covers(spot)));
        for squadron in &mut self.squadrons {
            squadron.remove_through(spot, |place| self.leads.push(Lead { place, hits: 1 }));
        }
        if !self.touching {
            self.squadrons.iter_mut().for_each(|squadron| squadron.remove_beside(spot));
            self.leads.retain(|lead| !lead.place.borders(spot));
        }

        // A place that this hit completes is the sunk craft's, or else nobody's.
        let is_complete = |lead: &Lead| lead.hits == lead.place.shape.cells.len();
        if let Some(kind) = sunk {
            let complete =
                self.leads.iter().filter(|lead| is_complete(lead)).map(|lead| lead.place);
            self.wrecks.push(complete.filter(|place| place.shape.kind == kind).collect());
            self.strike_off(kind);
        }
        keep(&mut self.leads, |lead| !is_complete(lead));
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
            let leaves_room =
                |place: Place, wreck: &[Place]| wreck.iter().any(|own| !own.overlaps(place));
            keep(&mut self.leads, |lead| leaves_room(lead.place, &wreck));
            for other in &mut self.wrecks {
                other.retain(|&place| leaves_room(place, &wreck));
            }
            if wreck.len() > 1 {
                for &hit in &self.open_hits {
                    let others = self
                        .leads
                        .iter()
                        .map(|lead| &lead.place)
                        .chain(self.wrecks.iter().flatten());
                    if !others.into_iter().any(|place| place.covers(hit)) {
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

    fn settle(&mut self, wreck: Place) {
        self.open_hits.retain(|&hit| !wreck.covers(hit));
        self.leads.retain(|lead| !lead.place.overlaps(wreck));
        self.wrecks.iter_mut().for_each(|other| other.retain(|place| !place.overlaps(wreck)));
        if !self.touching {
            wreck.shore().for_each(|spot| self.rule_out(spot));
        }
    }
}

/// `retain`, without a branch on each lead, which a processor could not foretell.
#[inline]
fn keep(leads: &mut Vec<Lead>, is_kept: impl Fn(&Lead) -> bool) {
    let mut kept = 0;
    for at in 0..leads.len() {
        let lead = leads[at];
        leads[kept] = lead;
        kept += usize::from(is_kept(&lead));
    }
    leads.truncate(kept);
}
