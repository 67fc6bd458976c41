//! A seat at a match on a server, or a spectator's place beside it.

mod client;
mod connection;
mod handle;
mod link;
mod position;
mod program;

pub(crate) use client::{Failure, Remote};
pub(crate) use handle::RemoteMatch;
pub(crate) use link::{Access, Link, ServerUrl};
pub(crate) use position::Position;
pub(crate) use program::Program;
