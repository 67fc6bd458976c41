//! `battleship join`

use anyhow::{Result, anyhow};

use super::{
    SeatArgs,
    sitting::{Sitting, latest, with_advice},
};
use crate::{
    api::matches::JoinRequest,
    cli::terminal::usage,
    matches::new_secret,
    remote::{Access, Failure, Link, Remote},
    storage::SavedSeat,
};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example, with quotes since the link has a #:\n  battleship join 'http://192.168.1.7:41234/#/join/…' --name Ben"
)]
pub(crate) struct JoinArgs {
    /// An invitation, a seat's own link, or a spectator's
    #[arg(value_name = "URL")]
    link: String,

    #[command(flatten)]
    seat: SeatArgs,
}

pub(crate) fn run(args: &JoinArgs) -> Result<()> {
    join(&args.link, &args.seat)
}

pub(crate) fn join(link: &str, args: &SeatArgs) -> Result<()> {
    let link: Link = link.parse().map_err(usage)?;
    let mut sitting = Sitting::prepare(args, link.access != Access::Watch)?;
    let Access::Invite(invite) = &link.access else {
        let remote = Remote::new(link);
        let (remote, position) = match remote.link.access {
            Access::Watch => {
                remote.fetch(None).map(|position| (remote, position)).map_err(with_advice)?
            }
            _ => latest(remote)?,
        };
        sitting.open_files(&position.scene.rules)?;
        return sitting.attend(remote, position, None);
    };

    let blank = SavedSeat::new(&link.id, false).ok();
    let saved = blank.as_ref().map(SavedSeat::saved).transpose()?.flatten();
    // Under another name, it is someone else who shares this data folder.
    let is_same = |saved_seat: &SavedSeat| {
        saved_seat.seat.is_none() || args.name.is_none() || args.name == saved_seat.name
    };
    let is_second_person = saved.as_ref().is_some_and(|saved_seat| !is_same(saved_seat));
    let saved = saved.filter(is_same);
    if let Some(Ok(seat)) =
        saved.as_ref().and_then(|saved_seat| saved_seat.seat.as_deref()).map(str::parse::<Link>)
    {
        let (remote, position) = latest(Remote::new(Link { server: link.server, ..seat }))?;
        sitting.open_files(&position.scene.rules)?;
        return sitting.with_saved_seat(saved).attend(remote, position, None);
    }

    // Whatever can fail does so before the invitation is used up.
    let remote = Remote::new(link.clone());
    sitting.open_files(&remote.fetch(None).map_err(with_advice)?.scene.rules)?;
    let (name, request_key) = saved.map_or_else(
        || (sitting.name(), new_secret()),
        |saved_seat| (saved_seat.name, saved_seat.request_key),
    );
    let mut saved_seat = blank.filter(|_| !is_second_person);
    if let Some(saved_seat) = &mut saved_seat {
        (saved_seat.invitation, saved_seat.name, saved_seat.request_key) =
            (link.to_string(), name.clone(), request_key.clone());
        // If this fails, so does the next save, which says so.
        _ = saved_seat.save();
    }
    match remote.join(&JoinRequest { invite: Some(invite.clone()), name }, &request_key) {
        Ok((remote, position)) => {
            sitting.with_saved_seat(saved_seat).attend(remote, position, None)
        }
        Err(Failure::Refused(409, why)) => {
            Err(anyhow!("{why}; to watch, run `battleship join '{}'`", link.with(Access::Watch)))
        }
        Err(failure) => Err(with_advice(failure)),
    }
}
