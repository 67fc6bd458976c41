//! The native part of the Python package, `battleship._core`. `python/battleship` wraps it for users.

mod advice;
mod boards;
mod contest;
mod duel;
mod game;
mod observation;
mod options;
mod policy;

use pyo3::prelude::pymodule;

#[pymodule(name = "_core")]
mod native {
    #[pymodule_export]
    use super::{
        advice::{advise_on_observation, advise_on_text},
        boards::Boards,
        contest::{Bot, compare, play},
        duel::Duel,
        game::Game,
        options::RuleSet,
    };
}
