//! `host`, `join` and `serve`.

pub(super) mod host;
pub(super) mod join;
mod remote_outputs;
mod seat_args;
mod serve;
mod serving;
mod sitting;

pub(super) use seat_args::SeatArgs;

use crate::arcade::Registry;

#[derive(Debug, clap::Subcommand)]
pub(super) enum OnlineCommand {
    /// Invite a friend to a match, by a link
    Host(Box<host::HostArgs>),
    /// Play or watch the match that a link leads to
    Join(join::JoinArgs),
    /// Host the games for browsers and other clients
    Serve(serve::ServeArgs),
}

impl OnlineCommand {
    pub fn run(self, registry: Registry) -> anyhow::Result<()> {
        match self {
            Self::Host(args) => host::run(&args, &registry),
            Self::Join(args) => join::run(&args),
            Self::Serve(args) => serve::run(args, registry),
        }
    }
}
