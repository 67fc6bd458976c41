//! The easy player: random shots on a lattice, then around each hit.

use rand::seq::SliceRandom;

use super::{
    Strategy, generator,
    sea::{Place, Sea},
};
use crate::model::{Coord, CraftKind, Shot, ShotResult, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Unseen,
    /// Hit, and not put down to a sunk craft.
    Open,
    Done,
}

pub(crate) struct Hunt {
    sea: &'static Sea,
    touching: bool,
    cells: Vec<Cell>,
    open_hits: Vec<usize>,
    shots_read: usize,
    /// Every cell's spot with its x + y, shuffled.
    order: Vec<(u16, u8)>,
    /// The cells of `order` before this one are known, or off the lattice.
    cursor: usize,
    /// Bit n tells whether the cells with x + y = n are on the lattice.
    diagonals: u64,
    phase: usize,
}

impl Strategy for Hunt {
    const NAME: &'static str = "hunt";
    const KIND: &'static str = "PlayerHunt";

    fn new(view: &View, seed: i64) -> Self {
        let sea = Sea::of(view.rules().grid());
        let mut cells = sea.table(Cell::Done);
        let mut order = Vec::with_capacity(sea.spots.len());
        for &spot in &sea.spots {
            cells[spot] = Cell::Unseen;
            order.extend(sea.coord(spot).map(|cell| (spot as u16, (cell.x() + cell.y()) as u8)));
        }
        order.shuffle(&mut generator(&[seed]));
        let (touching, phase) = (view.rules().touching(), order[0].1.into());
        let open_hits = Vec::with_capacity(16);
        let mut hunt = Self {
            sea,
            touching,
            cells,
            open_hits,
            shots_read: 0,
            order,
            cursor: 0,
            diagonals: 0,
            phase,
        };
        hunt.choose_lattice(view.fleet());
        hunt
    }

    fn aim(&mut self, view: &View) -> Option<Coord> {
        for &shot in &view.shots()[self.shots_read..] {
            self.read(shot, view);
        }
        self.shots_read = view.shots().len();
        let spot = self.follow_up(view).or_else(|| self.search())?;
        self.sea.coord(spot)
    }
}

impl Hunt {
    fn read(&mut self, shot: Shot, view: &View) {
        let spot = self.sea.spot(shot.coord());
        if shot.result() == ShotResult::Water {
            self.cells[spot] = Cell::Done;
        } else if shot.result().is_damage() {
            self.cells[spot] = Cell::Open;
            self.open_hits.push(spot);
        }
        if let ShotResult::Sunk(kind) = shot.result() {
            self.guess_wreck(spot, kind);
            self.choose_lattice(view.afloat());
        }
    }

    /// Puts the first hits that have the sunk craft's shape down to it.
    fn guess_wreck(&mut self, spot: usize, kind: CraftKind) {
        let shapes = self.sea.berths(kind).shapes.iter();
        let mut places = shapes.flat_map(|shape| {
            shape.cells.iter().map(move |offset| Place { shape, origin: spot - offset })
        });
        if let Some(wreck) =
            places.find(|place| place.spots().all(|spot| self.cells[spot] == Cell::Open))
        {
            wreck.spots().for_each(|spot| self.cells[spot] = Cell::Done);
            if !self.touching {
                wreck.shore().for_each(|spot| self.cells[spot] = Cell::Done);
            }
        }
        self.cells[spot] = Cell::Done;
        self.open_hits.retain(|&hit| self.cells[hit] == Cell::Open);
    }

    /// Diagonals as far apart as they can be and still meet every craft afloat.
    fn choose_lattice(&mut self, afloat: &[CraftKind]) {
        let spacing = afloat.iter().map(|&kind| self.sea.berths(kind).span).min().unwrap_or(1);
        let diagonals =
            (self.phase % spacing..40).step_by(spacing).fold(0, |bits, n| bits | 1 << n);
        if std::mem::replace(&mut self.diagonals, diagonals) != diagonals {
            self.cursor = 0;
        }
    }

    /// The end of a line of hits, else a cell beside a hit, else a corner that a wing may reach.
    fn follow_up(&self, view: &View) -> Option<usize> {
        self.open_hits.first()?;
        let row = self.sea.row as isize;
        let around = |steps: [isize; 4], behind: Option<Cell>| {
            self.open_hits.iter().rev().find_map(|&hit| {
                let is = |step, cell| self.cells[hit.wrapping_add_signed(step)] == cell;
                let suits = |&step: &isize| {
                    is(step, Cell::Unseen) && behind.is_none_or(|cell| is(-step, cell))
                };
                steps.into_iter().find(suits).map(|step| hit.wrapping_add_signed(step))
            })
        };
        let sides = [1, row, -1, -row];
        around(sides, Some(Cell::Open)).or_else(|| around(sides, None)).or_else(|| {
            let has_wings = view.afloat().contains(&CraftKind::Transport);
            has_wings.then(|| around([row + 1, row - 1, 1 - row, -1 - row], None))?
        })
    }

    fn search(&mut self) -> Option<usize> {
        let is_unseen = |spot: u16| self.cells[usize::from(spot)] == Cell::Unseen;
        let is_due =
            |&(spot, diagonal): &(u16, u8)| (self.diagonals >> diagonal & 1 == 1) & is_unseen(spot);
        let rest = &self.order[self.cursor..];
        self.cursor += rest.iter().position(is_due).unwrap_or(rest.len());
        // A wrong guess at a wreck can hide a craft from the lattice.
        let next = self
            .order
            .get(self.cursor)
            .or_else(|| self.order.iter().find(|&&(spot, _)| is_unseen(spot)));
        next.map(|&(spot, _)| spot.into())
    }
}
