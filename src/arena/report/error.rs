//! Why a tournament failed to produce its report.

use std::io;

use super::Report;
use crate::{game::GameError, player::PlayerError};

/// Why a tournament was refused, or stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There are too few or too many entrants, or two have one name.
    #[error("{0}")]
    Roster(String),
    /// Some entrants cannot play, so nothing was played.
    #[error("{summary}")]
    Broken {
        /// Their names, and what to do.
        summary: String,
        /// What is wrong with each.
        causes: Vec<PlayerError>,
    },
    /// A player could not move. A forfeit is not an error.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A file could not be read or written, or belongs to another tournament.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The games were played, but a file of the report could not be written.
    #[error("{1}")]
    Unsaved(Box<Report>, io::Error),
}
