//! A Python function as a player.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::PyArray1;
use pyo3::{exceptions::PyTypeError, prelude::*};

use super::{
    observation::{self, PLANES, UNKNOWN},
    options::{index, refused},
};
use crate::{
    model::{Coord, Layout, View},
    player::{Player, PlayerError, Reply},
    strategy::{Placer, generator},
};

/// It shoots as its function says, and hides its fleet at random.
#[derive(Clone)]
pub(super) struct Policy {
    pub name: String,
    function: Arc<Py<PyAny>>,
    seed: i64,
    /// A player can fail only with our own error, so the function's exception waits here.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Policy {
    pub fn new(function: &Bound<'_, PyAny>, seed: i64) -> PyResult<Self> {
        if !function.is_callable() {
            return Err(PyTypeError::new_err(
                "a player is the name of a computer, or a function of an observation and a mask",
            ));
        }
        let name = function.getattr("__name__").and_then(|name| name.extract());
        let function = Arc::new(function.clone().unbind());
        Ok(Self {
            name: name.unwrap_or_else(|_| "policy".to_owned()),
            function,
            seed,
            raised: Arc::default(),
        })
    }

    /// Raises whatever the function has raised, in this policy or in a clone.
    pub fn check(&self) -> PyResult<()> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    fn choose(&self, py: Python<'_>, view: &View) -> PyResult<Coord> {
        let (planes, grid) = (observation::of(view), view.rules().grid());
        // The last salvo may have more shots than there are cells left.
        if view.unseen().next().is_none() {
            return Ok(grid.coord(0));
        }
        let mask = PyArray1::from_iter(py, observation::mask(&planes));
        let array = observation::array(py, planes.clone(), &[PLANES], view.rules())?;
        let index = index(self.function.call1(py, (array, mask))?.extract(py)?, grid.cell_count())?;
        match planes[index] {
            UNKNOWN => Ok(grid.coord(index)),
            _ => {
                Err(refused(format!("{} chose action {index}, which the mask forbids", self.name)))
            }
        }
    }
}

impl Player for Policy {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        self.seed = seed;
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        Placer::complete(layout, &mut generator(&[self.seed]))
            .map(Reply::Move)
            .map_err(PlayerError::other)
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        Python::attach(|py| self.choose(py, view)).map(Reply::Move).map_err(|exception| {
            *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(exception);
            PlayerError::other("the policy raised an exception")
        })
    }
}
