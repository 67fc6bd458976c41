//! A shooter's view as an array of two planes. `docs/python.md` gives their values.

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

use crate::{
    advice::Position,
    model::{CraftKind, Dims, Mark, Rules, Shot, ShotResult, View},
    strategy::{Clue, Which},
};

pub(super) const PLANES: usize = 2;
pub(super) const UNKNOWN: i8 = 0;
const WATER: i8 = 1;
const HIT: i8 = 2;
const SINKING: i8 = 3;
pub(super) const CALLED: i8 = 4;

pub(super) type Array<'py> = Bound<'py, PyArrayDyn<i8>>;

pub(super) fn board_shape(rules: &Rules) -> Vec<usize> {
    let grid = rules.grid();
    let layers = (rules.dims() == Dims::Three).then(|| grid.layers());
    layers.into_iter().chain([grid.rows(), grid.columns()]).collect()
}

/// Each kind once, in the order of the fleet.
pub(super) fn kinds(rules: &Rules) -> Vec<CraftKind> {
    let fleet = rules.fleet().iter().enumerate();
    fleet.filter(|&(at, kind)| !rules.fleet()[..at].contains(kind)).map(|(_, &kind)| kind).collect()
}

pub(super) fn kind_number(rules: &Rules, kind: CraftKind) -> i8 {
    kinds(rules).iter().position(|&own| own == kind).map_or(0, |at| at as i8 + 1)
}

/// The planes for `view`, one after the other.
pub(super) fn of(view: &View) -> Vec<i8> {
    let mut planes = vec![UNKNOWN; PLANES * view.marks().len()];
    view.shots().iter().for_each(|&shot| add(&mut planes, view, shot));
    let called = view.called().iter().filter_map(|&cell| view.rules().grid().index(cell));
    called.for_each(|index| planes[index] = CALLED);
    planes
}

/// Adds a shot that `view` already has.
#[inline]
pub(super) fn add(planes: &mut [i8], view: &View, shot: Shot) {
    let (states, crafts) = planes.split_at_mut(view.marks().len());
    let (index, result) = (shot.index(view.rules().grid()), shot.result());
    match result {
        ShotResult::Repeat => return,
        ShotResult::Water => states[index] = WATER,
        ShotResult::Hit | ShotResult::NamedHit(_) => states[index] = HIT,
        ShotResult::Sunk(_) => {
            states[index] = SINKING;
            let water =
                states.iter_mut().zip(view.marks()).filter(|(_, mark)| **mark == Mark::Water);
            water.for_each(|(state, _)| *state = WATER);
        }
    }
    if let Some(kind) = result.craft() {
        crafts[index] = kind_number(view.rules(), kind);
    }
}

/// For each cell, 1 if it is worth a shot.
pub(super) fn mask(planes: &[i8]) -> impl Iterator<Item = i8> {
    planes[..planes.len() / PLANES].iter().map(|&state| i8::from(state == UNKNOWN))
}

/// The position that `planes` show. They have no order, so the sinkings come last. Returns `None` if
/// they hold a value that has no meaning.
pub(super) fn position(rules: Rules, planes: &[i64]) -> Option<Position> {
    let (states, crafts) = planes.split_at(rules.grid().cell_count());
    let kinds = kinds(&rules);
    let mut clues = Vec::new();
    for ((cell, &state), &craft) in rules.cells().zip(states).zip(crafts) {
        let which = match usize::try_from(craft).ok()?.checked_sub(1) {
            Some(at) => Which::Kind(*kinds.get(at)?),
            None => Which::Any,
        };
        match i8::try_from(state).ok()? {
            UNKNOWN | CALLED => {}
            WATER => clues.push((cell, Clue::Miss)),
            HIT => clues.push((cell, Clue::Hit(which))),
            SINKING => clues.push((cell, Clue::Sinking(which))),
            _ => return None,
        }
    }
    clues.sort_by_key(|(_, clue)| matches!(clue, Clue::Sinking(_)));
    let mut position = Position::new(rules);
    clues.into_iter().for_each(|(cell, clue)| position.add(cell, clue));
    Some(position)
}

/// Makes an array whose last axes are those of the board, and whose first are `outer`.
pub(super) fn array<'py>(
    py: Python<'py>,
    values: Vec<i8>,
    outer: &[usize],
    rules: &Rules,
) -> PyResult<Array<'py>> {
    PyArray1::from_vec(py, values).reshape([outer, &board_shape(rules)].concat())
}
