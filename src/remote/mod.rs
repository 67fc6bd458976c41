//! A seat at a match on a server, or a spectator's place beside it.

mod client;
mod connection;
mod failure;
mod handle;
mod link;
mod pace;
mod position;
mod program;
mod proxy;
mod routes;

pub(crate) use failure::Failure;
pub(crate) use handle::RemoteMatch;
pub(crate) use link::{Access, Link, ServerUrl};
pub(crate) use position::Position;
pub(crate) use program::Program;
pub(crate) use routes::Remote;
