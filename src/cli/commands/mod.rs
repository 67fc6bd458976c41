//! A file for each subcommand.

pub(super) mod arcade;
pub(super) mod check;
pub(super) mod forget;
pub(super) mod history;
#[cfg(feature = "server")]
pub(super) mod host;
#[cfg(feature = "server")]
pub(super) mod join;
pub(super) mod odds;
pub(super) mod play;
pub(super) mod replay;
pub(super) mod resume;
pub(super) mod review;
#[cfg(feature = "server")]
pub(super) mod serve;
pub(super) mod sim;
pub(super) mod standings;
pub(super) mod tournament;
