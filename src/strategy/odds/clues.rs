//! What is known of each cell, and which placements that allows.

use std::cmp::Reverse;

use crate::{
    model::{Answers, Coord, CraftKind, Rules, ShotResult, View},
    strategy::geometry::{CellIndex, Geometry, IndexedPlacement},
};

/// What is known of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clue {
    Unshot,
    Miss,
    /// A shot hit a craft here. It sank nothing, unless the answers tell no sinkings.
    Hit(Which),
    /// A shot here sank a craft.
    Sinking(Which),
    /// The cell is part of a sunk craft. The order of the shots at that craft is unknown.
    Wreck,
    /// The cell may or may not have been shot. The rows of a picture are like this until they are read.
    Unread,
}

/// What an answer told of its craft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Which {
    Any,
    Kind(CraftKind),
    /// It has this many cells.
    Length(usize),
}

impl Which {
    pub fn includes(self, kind: CraftKind) -> bool {
        match self {
            Self::Any => true,
            Self::Kind(own) => own == kind,
            Self::Length(cells) => kind.cell_count() == cells,
        }
    }
}

impl Clue {
    /// Whether the cell is known to hold a craft.
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Hit(_) | Self::Sinking(_) | Self::Wreck)
    }

    /// The same as a shot's result, unless it is too vague for one.
    pub fn result(self) -> Option<ShotResult> {
        match self {
            Self::Miss => Some(ShotResult::Water),
            Self::Hit(Which::Kind(kind)) => Some(ShotResult::NamedHit(kind)),
            Self::Hit(_) => Some(ShotResult::Hit),
            Self::Sinking(Which::Kind(kind)) => Some(ShotResult::Sunk(kind)),
            _ => None,
        }
    }
}

impl From<ShotResult> for Clue {
    fn from(result: ShotResult) -> Self {
        match result {
            ShotResult::Water => Self::Miss,
            ShotResult::Hit | ShotResult::Repeat => Self::Hit(Which::Any),
            ShotResult::NamedHit(kind) => Self::Hit(Which::Kind(kind)),
            ShotResult::Sunk(kind) => Self::Sinking(Which::Kind(kind)),
        }
    }
}

/// The clues for a whole board. Unlike a [`View`], they may be vague, or fit no layout at all.
#[derive(Clone, Debug)]
pub(crate) struct Clues {
    pub(in crate::strategy) geometry: &'static Geometry,
    rules: Rules,
    /// The crafts to find, the largest first.
    pub(super) fleet: Vec<CraftKind>,
    cells: Vec<Clue>,
    /// For each cell, the number of clues that were known before its own.
    order: Vec<u16>,
    known: u16,
    /// The cells that are known to hold a craft.
    pub(super) hits: Vec<CellIndex>,
    /// For each cell, whether a craft on it might lie next to a hit. It is false if crafts may touch.
    is_near_hit: Vec<bool>,
}

impl Clues {
    /// The clues of a board at which nobody has shot.
    pub fn new(rules: Rules, fleet: &[CraftKind]) -> Self {
        let geometry = Geometry::of(rules.grid());
        let mut fleet = fleet.to_vec();
        fleet.sort_unstable_by_key(|&kind| (Reverse(kind.cell_count()), kind));
        Self {
            geometry,
            rules,
            fleet,
            cells: geometry.per_cell(Clue::Unshot),
            order: geometry.per_cell(0),
            known: 0,
            hits: Vec::new(),
            is_near_hit: geometry.per_cell(false),
        }
    }

    pub fn of(view: &View) -> Self {
        let mut clues = Self::new(*view.rules(), view.fleet());
        for shot in view.shots() {
            if clues.get(shot.coord()) == Clue::Unshot {
                clues.add(shot.coord(), shot.result().into());
            }
        }
        clues
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// `coord` must be on the board.
    pub fn get(&self, coord: Coord) -> Clue {
        self.cells[self.geometry.cell_at(coord)]
    }

    /// Adds the next clue. `coord` must be a cell of the board that has none yet.
    pub fn add(&mut self, coord: Coord, clue: Clue) {
        let cell = self.geometry.cell_at(coord);
        self.cells[cell] = clue;
        self.order[cell] = self.known;
        self.known += 1;
        if clue.is_hit() {
            self.hits.push(cell);
            let grid = self.geometry.grid;
            let index = grid.index(coord).filter(|_| !self.rules.touching());
            for near in index.into_iter().flat_map(|index| grid.surroundings(index)) {
                self.is_near_hit[self.geometry.cells[near]] = true;
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.known == 0
    }

    pub(in crate::strategy) fn at(&self, cell: CellIndex) -> Clue {
        self.cells[cell]
    }

    /// The number of the placement's cells that have been hit.
    pub(in crate::strategy) fn hits_on(&self, placement: IndexedPlacement) -> usize {
        placement.cells().filter(|&cell| self.cells[cell].is_hit()).count()
    }

    /// Whether a craft on `placement` would have given these clues. A layout fits the clues if this is
    /// true of all its crafts, and they cover every hit.
    pub(super) fn allows(&self, placement: IndexedPlacement) -> bool {
        let size = placement.shape.offsets.len();
        let (mut hits, mut sinkings, mut wrecks, mut unread) = (0, 0, 0, 0);
        let mut is_near_hit = false;
        for cell in placement.cells() {
            is_near_hit |= self.is_near_hit[cell];
            match self.cells[cell] {
                Clue::Unshot => {}
                Clue::Hit(which) if which.includes(placement.shape.kind) => hits += 1,
                Clue::Sinking(which) if which.includes(placement.shape.kind) => sinkings += 1,
                Clue::Wreck => wrecks += 1,
                Clue::Unread => unread += 1,
                Clue::Miss | Clue::Hit(_) | Clue::Sinking(_) => return false,
            }
        }
        let fits_own_cells = match (wrecks, sinkings) {
            (0, 0) => hits < size || self.rules.answers() == Answers::Hit,
            (0, _) => hits + 1 == size && self.ends_with_sinking(placement),
            _ => wrecks + unread == size,
        };
        fits_own_cells
            && !(is_near_hit && placement.neighbours().any(|cell| self.cells[cell].is_hit()))
    }

    fn ends_with_sinking(&self, placement: IndexedPlacement) -> bool {
        let last = placement.cells().max_by_key(|&cell| self.order[cell]);
        last.is_some_and(|cell| matches!(self.cells[cell], Clue::Sinking(_)))
    }
}
