//! A file for each subcommand.

pub(super) mod advise;
pub(super) mod arcade;
pub(super) mod check;
pub(super) mod engine;
pub(super) mod forget;
pub(super) mod history;
pub(super) mod odds;
pub(super) mod play;
pub(super) mod replay;
pub(super) mod resume;
pub(super) mod review;
pub(super) mod sim;
pub(super) mod standings;
pub(super) mod tournament;
