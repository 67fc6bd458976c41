//! A seat at a remote table, or a spectator's place beside it.

mod client;
mod link;
mod position;
mod seat;

pub(crate) use client::{Failure, Remote};
pub(crate) use link::{Access, Link, ServerUrl};
pub(crate) use position::Position;
pub(crate) use seat::{RemoteSeat, Update};
