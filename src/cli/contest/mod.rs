//! What surrounds a tournament: its entrants, its records, and the reports. `standings` and `check` share some.

mod entrants_file;
pub(super) mod export;
pub(super) mod folder;
mod html;
pub(super) mod records;
mod report;
pub(super) mod roster;
pub(super) mod spreadsheet;
mod table;
mod text;

pub(super) use report::ReportArgs;
