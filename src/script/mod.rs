//! Moves as text: scripts, records, and what people type.

pub(crate) mod check;
mod command;
mod diagnosis;
mod error;
mod hint;
pub(crate) mod judge;
mod label;
mod line;
mod lines;
mod picture;
mod reader;
pub(crate) mod record;
pub(crate) mod spec;
pub(crate) mod text;
pub(crate) mod typed;
mod warnings;

pub(crate) use command::Command;
pub(crate) use error::Fault;
pub use error::ScriptError;
pub(crate) use label::label;
pub(crate) use line::{Line, Word};
pub(crate) use lines::{Limits, Lines};
pub(crate) use picture::draw_fleet;
pub(crate) use reader::Script;

#[cfg(test)]
mod check_tests;
#[cfg(test)]
mod tests;
