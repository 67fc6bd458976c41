//! The odds and the expert's choice, for a person who asks.

use crate::{
    model::{Coord, View},
    strategy::{Expert, Odds, Shooter, Strategy},
};

#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub view: View,
    /// The chance of a craft in each cell.
    pub chances: Vec<f64>,
    pub choice: Option<Coord>,
}

impl Hint {
    /// This can take seconds.
    pub fn work_out(view: View) -> Self {
        Self {
            chances: Odds::in_play(&view).chances,
            choice: Shooter::new(Expert::new(&view, 0)).aim(&view),
            view,
        }
    }
}
