//! A placed fleet under fire.

use super::{Coord, Layout, Mark, Placement, Shot, ShotResult, View};

/// One side's fleet, its damage, and what the opponent has learnt of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    layout: Layout,
    /// For each craft, how many of its cells are not hit.
    whole_cells: Vec<u8>,
    view: View,
}

impl Board {
    pub fn new(layout: Layout) -> Self {
        let kinds = layout.crafts().iter().map(|craft| craft.kind());
        let whole_cells = kinds.clone().map(|kind| kind.cell_count() as u8).collect();
        let view = View::new(*layout.rules(), kinds.collect());
        Self { layout, whole_cells, view }
    }

    /// Takes a shot. Off the board it returns `None`, and changes nothing.
    #[inline]
    pub fn fire(&mut self, coord: Coord) -> Option<Shot> {
        let index = self.layout.rules().grid().index(coord)?;
        let result = match self.layout.owner(index) {
            None => ShotResult::Water,
            Some(_) if self.view.marks()[index] != Mark::Unseen => ShotResult::Repeat,
            Some(craft) => {
                self.whole_cells[craft] -= 1;
                match self.whole_cells[craft] {
                    0 => ShotResult::Sunk(self.layout.crafts()[craft].kind()),
                    _ => ShotResult::Hit,
                }
            }
        };
        let shot = Shot::new(coord, result);
        self.view.learn(shot);
        Some(shot)
    }

    pub fn is_cleared(&self) -> bool {
        self.view.afloat().is_empty()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What the opponent knows.
    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn sunk_crafts(&self) -> impl Iterator<Item = Placement> {
        let crafts = self.layout.crafts().iter().zip(&self.whole_cells);
        crafts.filter(|&(_, &whole)| whole == 0).map(|(&craft, _)| craft)
    }

    /// The wrecks that follow from the answers: none where crafts may touch. Neither the order of
    /// placing shows in them, nor which way a ship's bow points.
    pub fn deduced_wrecks(&self) -> Vec<Placement> {
        let rules = self.layout.rules();
        let deduced = self.sunk_crafts().filter(|_| !rules.touching());
        let mut wrecks: Vec<_> = deduced.map(Placement::as_its_cells_tell).collect();
        wrecks.sort_by_key(|&wreck| self.layout.indices(wreck).next());
        wrecks
    }
}
