//! Records on disk, and the folder of people's matches.

mod recorder;
pub(crate) mod saved;

pub(crate) use recorder::Recorder;
