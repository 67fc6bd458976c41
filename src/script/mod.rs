//! Moves as text: scripts, records, and what people type.

pub(crate) mod check;
mod command;
mod error;
mod hint;
mod judge;
mod lines;
mod picture;
mod reader;
pub(crate) mod record;
pub(crate) mod typed;

pub use error::ScriptError;
pub(crate) use lines::{Limits, Lines};
pub(crate) use picture::draw_fleet;
pub(crate) use reader::Script;

#[cfg(test)]
mod tests;
