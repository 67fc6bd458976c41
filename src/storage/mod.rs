//! Records on disk, the folder of people's matches, and their seats in remote ones.

pub(crate) mod accuracies;
mod choices;
mod folder;
pub(crate) mod history;
pub(crate) mod labels;
mod lock;
pub(crate) mod position;
mod recorder;
pub(crate) mod saved;
mod saved_seat;
mod standing;

pub(crate) use choices::Choices;
pub(crate) use recorder::{NoteWriter, Recorder};
pub(crate) use saved_seat::SavedSeat;
pub(crate) use standing::Standing;
