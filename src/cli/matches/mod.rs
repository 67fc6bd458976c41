//! Playing a match from the command line: setting up a local one, and the line prompts for any.

mod keyboard;
mod local;
mod narration;
mod players;
mod prompts;
mod records;

pub(super) use local::MatchRunner;
pub(super) use prompts::Prompts;
pub(super) use records::{open_record, tell_if_unfinished};
