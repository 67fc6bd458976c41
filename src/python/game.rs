//! A match that can be saved as a record or a GIF.

use pyo3::prelude::*;

use super::options::refused;
use crate::{
    model::{Battle, Board, Contestant, Layout, Side},
    script::record::Record,
    visualiser::chart_gif,
};

#[pyclass(frozen, module = "battleship._core")]
pub(super) struct Game(pub Battle);

pub(super) fn agent(name: &str) -> Contestant {
    Contestant::new(name, "PlayerCustom", "custom")
}

impl Game {
    /// A match needs two sides. So the shooter gets `own_layout`, and the hider fires at one empty cell of it.
    pub fn against_passive_hider(own_layout: Layout, board: &Board) -> PyResult<Self> {
        let rules = *own_layout.rules();
        let empty = (0..rules.grid().cell_count()).find(|&index| own_layout.owner(index).is_none());
        let mut battle = Battle::new(rules, agent("Agent"), agent("Hider"));
        for layout in [own_layout, board.layout().clone()] {
            battle.place(layout).map_err(refused)?;
        }
        for shot in board.view().shots() {
            while battle.to_move() == Some(Side::Two) {
                battle.fire(rules.grid().coord(empty.unwrap_or(0))).map_err(refused)?;
            }
            battle.fire(shot.coord()).map_err(refused)?;
        }
        Ok(Self(battle))
    }
}

#[pymethods]
impl Game {
    /// Reads a record. With `__getnewargs__`, this lets a game be pickled.
    #[new]
    fn new(record: &str) -> PyResult<Self> {
        Ok(Self(record.parse::<Record>().map_err(refused)?.into_battle()))
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.record(),)
    }

    /// The winner's number, 1 or 2, once there is one.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.outcome().map(|outcome| outcome.winner().number())
    }

    /// The shots that each side has fired.
    #[getter]
    fn shots(&self) -> (usize, usize) {
        Side::BOTH.map(|side| self.0.view(side).shots().len()).into()
    }

    fn record(&self) -> String {
        Record::from(self.0.clone()).to_string()
    }

    fn gif(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| chart_gif(&self.0)).map_err(refused)
    }
}
