//! The placements that the clues allow, after setting aside the crafts whose place is certain.

use super::{blocked::Blocked, clues::Clues};
use crate::strategy::geometry::{CellIndex, Geometry, IndexedPlacement};

/// Interchangeable crafts that share a list of possible placements.
pub(super) struct Group {
    pub crafts: usize,
    /// The candidates, followed by the free placements.
    pub placements: Vec<IndexedPlacement>,
    pub candidate_count: usize,
}

impl Group {
    pub fn candidates(&self) -> &[IndexedPlacement] {
        &self.placements[..self.candidate_count]
    }

    fn retain(&mut self, is_kept: impl Fn(IndexedPlacement) -> bool) {
        self.candidate_count = self.candidates().iter().filter(|&&own| is_kept(own)).count();
        self.placements.retain(|&own| is_kept(own));
    }
}

/// A layout fits if it has the `fixed` crafts, and puts each group's crafts on that group's placements so
/// that they cover the open hits.
pub(super) struct Constraints {
    pub geometry: &'static Geometry,
    pub touching: bool,
    pub is_empty_board: bool,
    pub fixed: Vec<IndexedPlacement>,
    /// The hits that no fixed craft covers.
    pub open_hits: Vec<CellIndex>,
    pub groups: Vec<Group>,
}

impl Constraints {
    /// Returns `None` if it is plain that no layout fits.
    pub fn of(clues: &Clues) -> Option<Self> {
        let group = |kinds: &[_]| {
            let all = clues.geometry.placements(kinds[0]).all.iter().copied();
            let (mut placements, free): (Vec<_>, Vec<_>) =
                all.filter(|&own| clues.allows(own)).partition(|&own| clues.hits_on(own) > 0);
            let candidate_count = placements.len();
            placements.extend(free);
            Group { crafts: kinds.len(), placements, candidate_count }
        };
        let mut constraints = Self {
            geometry: clues.geometry,
            touching: clues.rules().touching(),
            is_empty_board: clues.is_empty(),
            fixed: Vec::new(),
            open_hits: clues.hits.clone(),
            groups: clues.fleet.chunk_by(PartialEq::eq).map(group).collect(),
        };
        while constraints.split_off_known_crafts()? {
            constraints.fix_certain_crafts()?;
        }
        let has_room = |group: &Group| group.placements.len() >= group.crafts;
        constraints.groups.iter().all(has_room).then_some(constraints)
    }

    /// Each fixed craft, with its chance of 1.
    pub fn certainties(&self) -> impl Iterator<Item = (IndexedPlacement, f64)> {
        self.fixed.iter().map(|&placement| (placement, 1.0))
    }

    pub fn craft_count(&self) -> usize {
        self.groups.iter().map(|group| group.crafts).sum()
    }

    pub fn placement_count(&self) -> usize {
        self.groups.iter().map(|group| group.placements.len()).sum()
    }

    /// If only one group can cover a hit, the craft that does so becomes a group of its own. Returns
    /// whether any craft was split off or can be fixed, and `None` if nothing can cover some hit.
    fn split_off_known_crafts(&mut self) -> Option<bool> {
        let mut has_changed = false;
        for &hit in &self.open_hits {
            let covers = |own: IndexedPlacement| own.covers(hit);
            let can_cover = |group: &&mut Group| group.candidates().iter().copied().any(covers);
            let mut groups = self.groups.iter_mut().filter(can_cover);
            let (group, None) = (groups.next()?, groups.next()) else { continue };
            let placements: Vec<_> =
                group.candidates().iter().copied().filter(|&own| covers(own)).collect();
            if group.crafts == 1 && placements.len() == group.placements.len() {
                has_changed |= placements.len() == 1;
                continue;
            }
            group.crafts -= 1;
            group.retain(|own| !covers(own));
            self.groups.retain(|group| group.crafts > 0);
            self.groups.push(Group { crafts: 1, candidate_count: placements.len(), placements });
            has_changed = true;
        }
        Some(has_changed)
    }

    /// Fixes each craft that has only one placement. Returns `None` if two of them clash.
    fn fix_certain_crafts(&mut self) -> Option<()> {
        let mut blocked = Blocked::new(self.geometry, self.touching);
        let is_certain = |group: &mut Group| group.crafts == 1 && group.placements.len() == 1;
        for group in self.groups.extract_if(.., is_certain) {
            let placement = Some(group.placements[0]).filter(|&own| blocked.allows(own))?;
            blocked.add(placement);
            self.fixed.push(placement);
            self.open_hits.retain(|&hit| !placement.covers(hit));
        }
        self.groups.iter_mut().for_each(|group| group.retain(|own| blocked.allows(own)));
        Some(())
    }
}
