//! Advice for a person in one of our own matches.

use super::{
    Letters,
    choice::{Choice, Question},
};
use crate::{
    model::{Coord, View},
    player::Level,
    strategy::Odds,
};

#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub view: View,
    /// The chance of a craft in each cell.
    pub chances: Vec<f64>,
    /// The advised cell, if there is one.
    pub shots: Vec<Coord>,
    pub reason: String,
}

impl Hint {
    pub fn work_out(view: View) -> Self {
        let odds = Odds::in_play(&view);
        let question = Question {
            view: &view,
            odds: &odds,
            level: Level::Expert,
            shot_count: 1,
            letters: Letters::Columns,
            is_in_doubt: false,
        };
        let Choice { shots, reason } = question.answer();
        Self { view, chances: odds.chances, shots, reason }
    }
}
