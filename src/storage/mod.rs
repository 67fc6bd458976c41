//! Records on disk, the folder of people's matches, and their seats in remote ones.

mod folder;
mod recorder;
pub(crate) mod saved;
#[cfg(feature = "server")]
mod ticket;

pub(crate) use recorder::{Margin, Recorder};
#[cfg(feature = "server")]
pub(crate) use ticket::Ticket;
