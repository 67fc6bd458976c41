//! `battleship join`

use std::io::{IsTerminal, stdin};

use anyhow::{Context, Result, anyhow};

use super::{
    SeatArgs,
    sitting::{Sitting, UNSAVED, come_back, with_advice},
};
use crate::{
    api::matches::JoinRequest,
    cli::terminal::usage,
    matches::new_secret,
    model::Side,
    prompt::{prompt, read_line},
    remote::{Access, Failure, Link, Remote},
    storage::SavedSeat,
};

const EXAMPLES: &str = "\
Examples:
  battleship join --name Ben                   (it asks for the link)
  battleship join 'http://192.168.1.7:41234/#/join/…' --name Ben";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct JoinArgs {
    /// An invitation, a seat's own link, or a spectator's, in quotes
    ///
    /// Without it, or with `-`, the link is the first line of standard input. Give a seat's own link that way, since other users of this machine can read a command line.
    #[arg(value_name = "URL")]
    link: Option<String>,

    #[command(flatten)]
    seat: SeatArgs,
}

pub(crate) fn run(args: &JoinArgs) -> Result<()> {
    match args.link.as_deref() {
        None | Some("-") => join(&ask_for_link()?, &args.seat),
        Some(link) => join(link, &args.seat),
    }
}

fn ask_for_link() -> Result<String> {
    if stdin().is_terminal() {
        prompt("Paste the link:");
    }
    loop {
        let line = read_line()?.ok_or_else(|| usage("no link was given"))?;
        let link = line.trim_start_matches('\u{feff}').trim();
        if !link.is_empty() {
            return Ok(link.to_owned());
        }
    }
}

pub(crate) fn join(link: &str, args: &SeatArgs) -> Result<()> {
    let link: Link = link.parse().map_err(usage)?;
    let mut sitting = Sitting::prepare(args, link.access != Access::Watch)?;
    let remote = Remote::new(link.clone())?;
    let found = match link.access {
        Access::Invite(invite) => return accept_invitation(sitting, &remote, invite, args),
        // The files and the JSON are of the match that the link names.
        Access::Watch if args.output.is_json() || !args.output.files().is_empty() => {
            remote.fetch().map(|position| (remote, position))
        }
        Access::Watch | Access::Seat(_) => remote.latest(),
    };
    let (remote, position) = found.map_err(with_advice)?;
    sitting.open_files(&position.scene.rules)?;
    sitting.attend(remote, position, None)
}

/// Takes the invitation's seat, or returns to it if this person has taken it before.
fn accept_invitation(
    mut sitting: Sitting<'_>,
    remote: &Remote,
    invite: String,
    args: &SeatArgs,
) -> Result<()> {
    let link = &remote.link;
    let mut new_seat = SavedSeat::new(&link.id, false).context(UNSAVED)?;
    // A damaged file matters only if the seat turns out to be taken.
    let (saved, damage) = match new_seat.saved() {
        Ok(saved) => (saved, None),
        Err(error) => (None, Some(error)),
    };
    // Under another name, it is someone else who shares this data folder.
    let is_own =
        |saved: &SavedSeat| saved.seat.is_none() || args.name.is_none() || args.name == saved.name;
    let saved = saved.filter(is_own);
    if let Some(saved) = &saved
        && let Some(Ok(seat)) = saved.seat.as_deref().map(str::parse::<Link>)
    {
        match come_back(Link { server: link.server.clone(), ..seat }, link) {
            // A server that was restored from a backup may not know the seat, so it is taken again.
            Err(Failure::Refused(403, _)) => {}
            found => {
                let (remote, position) = found.map_err(with_advice)?;
                sitting.open_files(&position.scene.rules)?;
                return sitting.with_saved_seat(saved.clone()).attend(remote, position, None);
            }
        }
    }

    // Whatever can fail does so before the invitation is used up.
    let position = remote.fetch().map_err(with_advice)?;
    let is_free = !position.player(Side::Two).joined;
    let refusal = |why: &str| {
        let damage = damage.as_ref().map(|error| format!(" (if it is yours: {error})"));
        let watch = link.with(Access::Watch);
        anyhow!("{why}{}; to watch, run `battleship join '{watch}'`", damage.unwrap_or_default())
    };
    if !is_free && saved.is_none() {
        return Err(refusal("the seat is taken"));
    }
    sitting.get_ready(&position.scene.rules)?;
    new_seat.invitation = link.to_string();
    (new_seat.name, new_seat.request_key) = match saved {
        Some(saved) => (saved.name, saved.request_key),
        None => (sitting.name(), new_secret()),
    };
    new_seat.save().context(UNSAVED)?;
    let request = JoinRequest { invite: Some(invite), name: new_seat.name.clone() };
    match remote.join(&request, &new_seat.request_key) {
        Ok((remote, position)) => sitting.with_saved_seat(new_seat).attend(remote, position, None),
        Err(Failure::Refused(409, why)) => Err(refusal(&why)),
        Err(failure) => Err(with_advice(failure)),
    }
}
