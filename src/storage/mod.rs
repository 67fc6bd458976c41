//! Records on disk, the folder of people's matches, and their seats in remote ones.

pub(crate) mod accuracies;
#[cfg(feature = "tui")]
mod choices;
mod folder;
pub(crate) mod history;
pub(crate) mod labels;
mod lock;
mod recorder;
pub(crate) mod saved;
#[cfg(feature = "server")]
mod saved_seat;
mod standing;

#[cfg(feature = "tui")]
pub(crate) use choices::Choices;
pub(crate) use recorder::{NoteWriter, Recorder};
#[cfg(feature = "server")]
pub(crate) use saved_seat::SavedSeat;
pub(crate) use standing::Standing;
