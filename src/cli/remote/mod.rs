//! What `host` and `join` share: being at a remote match and its rematches, on whichever view.

mod keyboard;
mod meeting;
mod narration;
mod program;
mod unseen;

use anyhow::{Result, anyhow};
pub(super) use meeting::Meeting;

use super::{bot_args::BotArgs, outputs::OutputArgs};
use crate::{
    api::matches::checked_name,
    player::PlayerSpec,
    remote::{Failure, Link, Position, Remote},
    system::prompt::say,
};

#[derive(Debug, Default, clap::Args)]
pub(crate) struct SeatArgs {
    /// Your name, of up to 40 characters
    #[arg(long, value_name = "NAME", value_parser = |name: &str| checked_name(name).map(|_| name.to_owned()))]
    pub name: Option<String>,

    /// Who plays this seat [default: human]
    #[arg(long = "as", value_name = "SPEC", allow_negative_numbers = true)]
    player: Option<PlayerSpec>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    bots: BotArgs,
}

impl SeatArgs {
    #[cfg(feature = "tui")]
    pub fn full_screen(name: Option<String>) -> Self {
        Self { name, output: OutputArgs::full_screen(), ..Self::default() }
    }
}

/// Prints a link, on a line that a script can find.
pub(super) fn announce(what: &str, link: &Link) {
    say(&format!("{what}: {link}"));
}

/// The last of a match's rematches, since a seat's old link must lead to where play is.
pub(super) fn latest(mut remote: Remote) -> Result<(Remote, Position)> {
    /// A server that is not ours might never stop.
    const MAX_REMATCHES: usize = 1000;
    for _ in 0..MAX_REMATCHES {
        let position = remote.fetch(None).map_err(with_advice)?;
        match &position.body.rematch {
            Some(id) => remote = remote.rematch(id),
            None => return Ok((remote, position)),
        }
    }
    Err(anyhow!("the match has over {MAX_REMATCHES} rematches; use a newer link"))
}

pub(super) fn with_advice(failure: Failure) -> anyhow::Error {
    match failure {
        Failure::Refused(404, why) => {
            anyhow!("{why}: the link is wrong, or so old that its match has been deleted")
        }
        Failure::Refused(_, why) => anyhow!(why),
        Failure::Unreachable(why) => {
            anyhow!("{why}; is the server running, and on a network that this machine can reach?")
        }
    }
}
