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
mod standing;
#[cfg(feature = "server")]
mod ticket;

#[cfg(feature = "tui")]
pub(crate) use choices::Choices;
pub(crate) use recorder::{Margin, Recorder};
pub(crate) use standing::Standing;
#[cfg(feature = "server")]
pub(crate) use ticket::Ticket;
