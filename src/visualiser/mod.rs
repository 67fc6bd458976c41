//! Ways to show a match: the trait, its factory, and a file for each.

mod chart;
mod console;
mod factory;
mod gif;
mod json;
mod options;
mod plain;
mod scores;

use std::io;

pub(crate) use chart::{altered_names, shots_per_frame};
pub use factory::VisualiserKind;
pub(crate) use factory::chart_gif;
pub use options::VisualiserOptions;
pub(crate) use {console::showing, json::json_summary, scores::scores_text};

use crate::model::Battle;

/// Something that shows a match. See [`Game`](crate::Game) for an example.
pub trait Visualiser {
    /// Is shown the battle once the fleets are placed, and after each shot or forfeit.
    fn show(&mut self, battle: &Battle) -> Result<(), VisualiserError>;

    /// Is called once, when play has ended or stopped. An error during play skips it.
    fn close(&mut self, _battle: &Battle) -> Result<(), VisualiserError> {
        Ok(())
    }
}

/// Several visualisers at once; an empty list shows nothing.
impl Visualiser for Vec<Box<dyn Visualiser + '_>> {
    fn show(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.iter_mut().try_for_each(|visualiser| visualiser.show(battle))
    }

    fn close(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.iter_mut().try_for_each(|visualiser| visualiser.close(battle))
    }
}

/// Why a match cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VisualiserError {
    /// The output cannot be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The options ask for what the format cannot hold.
    #[error("{0}")]
    Options(String),
}
