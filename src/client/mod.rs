//! A seat at a remote table, or a spectator's place beside it.

mod link;
mod position;
mod remote;
mod seat;

pub(crate) use link::{Access, Link, ServerUrl};
pub(crate) use position::Position;
pub(crate) use remote::{Failure, Remote};
pub(crate) use seat::{RemoteSeat, Update};
