//! Advice on a position or an observation.

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::{
    observation::{self, CALLED, PLANES, UNKNOWN, board_shape},
    options::{RuleSet, level, refused},
};
use crate::{
    advice::{Given, MAX_SHOTS, Position},
    model::Coord,
};

/// It becomes a dictionary.
#[derive(IntoPyObject)]
pub(super) struct AdviceFields<'py> {
    cells: Bound<'py, PyArrayDyn<f64>>,
    actions: Vec<usize>,
    shots: Vec<String>,
    reason: String,
    error: f64,
    layouts: Option<u128>,
    afloat: Vec<String>,
}

/// `called` has the cells of a salvo so far, and `spare` is any cell that could still join them.
fn advise<'py>(
    py: Python<'py>,
    position: &Position,
    (called, spare): (&[Coord], Option<Coord>),
    player: &str,
    shots: i64,
) -> PyResult<AdviceFields<'py>> {
    let count = usize::try_from(shots).ok().filter(|count| (1..=MAX_SHOTS).contains(count));
    let count =
        count.ok_or_else(|| refused(format!("a salvo has 1 to {MAX_SHOTS} shots, not {shots}")))?;
    let level = level(player)?;
    let advice = py.detach(|| position.advise_after(called, level, count)).map_err(refused)?;
    let (odds, rules) = (advice.odds(), position.rules());
    // A salvo must be filled, even if its called cells are all that could hit.
    let spare = spare.filter(|_| !called.is_empty());
    let shots = if advice.shots().is_empty() { spare.as_slice() } else { advice.shots() };
    Ok(AdviceFields {
        cells: PyArray1::from_slice(py, &odds.chances).reshape(board_shape(rules))?,
        actions: shots.iter().filter_map(|&cell| rules.grid().index(cell)).collect(),
        shots: shots.iter().map(|&cell| position.letters().label(cell)).collect(),
        reason: advice.reason().to_owned(),
        error: odds.error(),
        layouts: odds.layouts(),
        afloat: advice.afloat().iter().map(ToString::to_string).collect(),
    })
}

/// Without `rules`, the text may name its own.
#[pyfunction]
pub(super) fn advise_on_text<'py>(
    py: Python<'py>,
    text: &str,
    rules: Option<&RuleSet>,
    player: &str,
    shots: i64,
) -> PyResult<AdviceFields<'py>> {
    let given = Given { rules: rules.map(|rules| rules.0), letters: None };
    let position = Position::from_text(text, given).map_err(refused)?;
    advise(py, &position, (&[], None), player, shots)
}

/// It reads the first two planes, so it also takes an observation of a duel.
#[pyfunction]
pub(super) fn advise_on_observation<'py>(
    planes: PyReadonlyArrayDyn<'py, i64>,
    rules: &RuleSet,
    player: &str,
    shots: i64,
) -> PyResult<AdviceFields<'py>> {
    let (rules, board) = (rules.0, board_shape(&rules.0));
    if !matches!(planes.shape(), [count, rest @ ..] if *count >= PLANES && rest == board) {
        let wanted = [&[PLANES], &board[..]].concat();
        return Err(refused(format!(
            "under these rules an observation has the shape {wanted:?}, not {:?}",
            planes.shape()
        )));
    }
    let values: Vec<_> =
        planes.as_array().iter().copied().take(PLANES * rules.grid().cell_count()).collect();
    let position = observation::position(rules, &values);
    let position =
        position.ok_or_else(|| refused("the observation holds a value that has no meaning"))?;
    let cells_in = |wanted: i8| {
        let states = rules.cells().zip(&values);
        states.filter(move |&(_, &state)| state == i64::from(wanted)).map(|(cell, _)| cell)
    };
    let called: Vec<_> = cells_in(CALLED).collect();
    advise(planes.py(), &position, (&called, cells_in(UNKNOWN).next()), player, shots)
}
