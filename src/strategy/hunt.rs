//! The easy player. It shoots at random on a lattice, and then around each hit.

use rand::seq::SliceRandom;

use super::{
    Aim, Strategy, generator,
    geometry::{CellIndex, Geometry, IndexedPlacement},
};
use crate::model::{Coord, CraftKind, Shot, ShotResult, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CellState {
    Unseen,
    /// The cell was hit, and has not been assigned to a sunk craft.
    OpenHit,
    /// The cell is known water, part of a wreck, or padding.
    Resolved,
}

#[derive(Clone)]
pub(crate) struct Hunt {
    geometry: &'static Geometry,
    touching: bool,
    states: Vec<CellState>,
    open_hits: Vec<CellIndex>,
    /// The kind that each named hit was said to be.
    names: Vec<(CellIndex, CraftKind)>,
    shots_read: usize,
    /// The index of every cell with its diagonal, x + y, in random order.
    order: Vec<(u16, u8)>,
    /// Every cell before this position in `order` is already known or is off the lattice.
    cursor: usize,
    /// Bit n tells whether the cells with x + y = n are on the lattice.
    diagonals: u64,
    /// A diagonal, chosen at random, that every lattice of this game includes.
    phase: usize,
}

impl Strategy for Hunt {
    const NAME: &'static str = "hunt";
    const KIND: &'static str = "PlayerHunt";

    fn new(view: &View, seed: i64) -> Self {
        let geometry = Geometry::of(view.rules().grid());
        let mut states = geometry.per_cell(CellState::Resolved);
        let mut order = Vec::with_capacity(geometry.cells.len());
        for &cell in &geometry.cells {
            states[cell] = CellState::Unseen;
            order.extend(
                geometry.coord(cell).map(|coord| (cell as u16, (coord.x() + coord.y()) as u8)),
            );
        }
        order.shuffle(&mut generator(&[seed]));
        let touching = view.rules().touching();
        let phase = order[0].1.into();
        let open_hits = Vec::with_capacity(16);
        let mut hunt = Self {
            geometry,
            touching,
            states,
            open_hits,
            names: Vec::new(),
            shots_read: 0,
            order,
            cursor: 0,
            diagonals: 0,
            phase,
        };
        hunt.choose_lattice(view.fleet());
        hunt
    }
}

impl Aim for Hunt {
    const WEIGHS_HITS: bool = false;

    fn aim(&mut self, view: &View) -> Option<Coord> {
        for &shot in &view.shots()[self.shots_read..] {
            self.read(shot, view);
        }
        self.shots_read = view.shots().len();
        let cell = self.follow_up(view).or_else(|| self.search())?;
        self.geometry.coord(cell)
    }
}

impl Hunt {
    fn read(&mut self, shot: Shot, view: &View) {
        let cell = self.geometry.cell_at(shot.coord());
        if shot.result() == ShotResult::Water {
            self.states[cell] = CellState::Resolved;
        } else if shot.result().is_damage() {
            self.states[cell] = CellState::OpenHit;
            self.open_hits.push(cell);
        }
        match shot.result() {
            ShotResult::NamedHit(kind) => self.names.push((cell, kind)),
            ShotResult::Sunk(kind) => {
                self.guess_wreck(cell, kind);
                self.choose_lattice(view.afloat());
            }
            _ => {}
        }
    }

    fn name_at(&self, cell: CellIndex) -> Option<CraftKind> {
        self.names.iter().find(|&&(hit, _)| hit == cell).map(|&(_, kind)| kind)
    }

    /// Assigns hits to the craft that has just sunk, using the first placement that consists only
    /// of open hits.
    fn guess_wreck(&mut self, cell: CellIndex, kind: CraftKind) {
        let shapes = self.geometry.placements(kind).shapes.iter();
        let mut placements = shapes.flat_map(|shape| {
            let origins = shape.offsets.iter().filter_map(|&offset| cell.checked_sub(offset));
            origins.map(move |origin| IndexedPlacement { shape, origin })
        });
        let is_its_hit = |cell: CellIndex| {
            self.states.get(cell) == Some(&CellState::OpenHit)
                && self.name_at(cell).is_none_or(|name| name == kind)
        };
        if let Some(wreck) = placements.find(|placement| placement.cells().all(is_its_hit)) {
            wreck.cells().for_each(|cell| self.states[cell] = CellState::Resolved);
            if !self.touching {
                wreck.neighbours().for_each(|cell| self.states[cell] = CellState::Resolved);
            }
        }
        self.states[cell] = CellState::Resolved;
        self.open_hits.retain(|&hit| self.states[hit] == CellState::OpenHit);
    }

    /// Chooses the most widely spaced diagonals that every craft afloat must still cross.
    fn choose_lattice(&mut self, afloat: &[CraftKind]) {
        let spacing =
            afloat.iter().map(|&kind| self.geometry.placements(kind).span).min().unwrap_or(1);
        let diagonals =
            (self.phase % spacing..40).step_by(spacing).fold(0, |bits, n| bits | 1 << n);
        if std::mem::replace(&mut self.diagonals, diagonals) != diagonals {
            self.cursor = 0;
        }
    }

    /// Chooses a cell near an open hit. It tries the end of a line of hits first, then a cell
    /// beside a hit, and last a diagonal neighbour, which a Transport's wing may reach.
    fn follow_up(&self, view: &View) -> Option<CellIndex> {
        self.open_hits.first()?;
        let row = self.geometry.row_stride as isize;
        let around = |steps: [isize; 4], behind: Option<CellState>| {
            self.open_hits.iter().rev().find_map(|&hit| {
                let is = |step, state| self.states[hit.wrapping_add_signed(step)] == state;
                let is_wanted = |&step: &isize| {
                    let is_same_craft =
                        || self.name_at(hit) == self.name_at(hit.wrapping_add_signed(-step));
                    is(step, CellState::Unseen)
                        && behind.is_none_or(|state| is(-step, state) && is_same_craft())
                };
                steps.into_iter().find(is_wanted).map(|step| hit.wrapping_add_signed(step))
            })
        };
        let sides = [1, row, -1, -row];
        around(sides, Some(CellState::OpenHit)).or_else(|| around(sides, None)).or_else(|| {
            let has_wings =
                view.afloat().iter().any(|&kind| self.geometry.placements(kind).has_corner_joint);
            has_wings.then(|| around([row + 1, row - 1, 1 - row, -1 - row], None))?
        })
    }

    fn search(&mut self) -> Option<CellIndex> {
        let is_unseen = |cell: u16| self.states[usize::from(cell)] == CellState::Unseen;
        let is_next =
            |&(cell, diagonal): &(u16, u8)| (self.diagonals >> diagonal & 1 == 1) & is_unseen(cell);
        let rest = &self.order[self.cursor..];
        self.cursor += rest.iter().position(is_next).unwrap_or(rest.len());
        // A wrong guess about a wreck can leave a craft that the lattice misses. Then any unseen
        // cell will do.
        let next = self
            .order
            .get(self.cursor)
            .or_else(|| self.order.iter().find(|&&(cell, _)| is_unseen(cell)));
        next.map(|&(cell, _)| cell.into())
    }
}
