//! Reads what Python passes in, and refuses what is wrong with a `ValueError`.

use std::{collections::BTreeMap, fmt::Display};

use pyo3::{exceptions::PyValueError, prelude::*};

use crate::{
    model::{RuleOptions, Rules, UnknownWord},
    player::Level,
    strategy::Placer,
};

const NAMES: [&str; 7] = ["rules", "size", "dims", "fleet", "touching", "turns", "answers"];

pub(super) fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(super) fn level(name: &str) -> PyResult<Level> {
    name.to_lowercase().parse().map_err(refused)
}

/// The index of the cell or the placement that `action` names, of which there are `count`.
pub(super) fn index(action: i64, count: usize) -> PyResult<usize> {
    let index = usize::try_from(action).ok().filter(|&index| index < count);
    index.ok_or_else(|| refused(format!("an action is 0 to {}, not {action}", count - 1)))
}

/// Rules whose fleet is known to fit.
#[pyclass(frozen, name = "Rules", module = "battleship._core")]
pub(super) struct RuleSet(pub Rules);

#[pymethods]
impl RuleSet {
    /// The options have the names and the values of the flags.
    #[new]
    fn new(mut options: BTreeMap<String, String>) -> PyResult<Self> {
        if let Some(name) = options.keys().find(|name| !NAMES.contains(&name.as_str())) {
            return Err(refused(UnknownWord::new("option", name, NAMES)));
        }
        options.entry("rules".to_owned()).or_insert_with(|| "classic".to_owned());
        let options = RuleOptions::read(|name| options.get(name).map(String::as_str));
        let rules = options.map_err(refused)?.rules().map_err(refused)?.with_fleet_required();
        Placer::check(rules)
            .map_err(|no_room| refused(no_room.to_string().replace("--size ", "size=")))?;
        Ok(Self(rules))
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self(self.0)
    }

    /// The board's rows and columns, after its layers in 3D.
    #[getter]
    fn shape(&self) -> Vec<usize> {
        super::observation::board_shape(&self.0)
    }

    /// The names of the kinds of craft. An observation numbers them from 1.
    #[getter]
    fn kinds(&self) -> Vec<String> {
        super::observation::kinds(&self.0).iter().map(ToString::to_string).collect()
    }
}
