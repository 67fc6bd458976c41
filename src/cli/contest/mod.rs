//! What surrounds a tournament: its entrants, its records, and the reports that `standings` shares.

mod html;
pub(super) mod records;
mod report;
pub(super) mod roster;
mod table;
mod text;

pub(super) use report::ReportArgs;
