//! What surrounds a tournament: its entrants, its records, and the reports. `standings` and `check` share some.

pub(super) mod export;
pub(super) mod folder;
mod html;
pub(super) mod records;
mod report;
pub(super) mod roster;
mod table;
mod text;

pub(super) use report::ReportArgs;
