//! `battleship host`

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use anyhow::{Context, Result, bail};

use super::{
    SeatArgs,
    serving::{listen, parse_address, start_server},
    sitting::{Sitting, UNSAVED, announce, come_back, with_advice},
};
use crate::{
    api::matches::{NewMatchRequest, TURN_SECONDS},
    arcade::Registry,
    cli::{rule_args::RuleArgs, terminal::note},
    matches::new_secret,
    model::Rules,
    remote::{Access, Link, Position, Remote, ServerUrl},
    server::{Role, Server, Settings},
    storage::SavedSeat,
    strategy::Placer,
    system::{data_folder::data_folder, network::local_address},
};

const EXAMPLES: &str = "\
Examples:
  battleship host --name Ana --rules classic
  battleship host --server https://games.example.org --turn-seconds 60
  battleship host --as 'exec:python3 bot.py'
  battleship host --resume";

#[derive(Debug, Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct HostArgs {
    /// The address to listen on [default: 0.0.0.0 and a free port]
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_address)]
    listen: Option<String>,

    /// Use a running server, and start none
    #[arg(long, value_name = "URL", conflicts_with = "listen")]
    server: Option<ServerUrl>,

    /// The time to place a fleet, and for each shot [default: no clock]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*TURN_SECONDS.start())..=i64::from(*TURN_SECONDS.end())))]
    turn_seconds: Option<u32>,

    /// Take up the match that was hosted last, under the same links
    #[arg(long)]
    resume: bool,

    #[command(flatten)]
    seat: SeatArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

impl HostArgs {
    pub fn for_seat(seat: SeatArgs) -> Self {
        Self { seat, ..Self::default() }
    }
}

pub(crate) fn run(args: &HostArgs, registry: &Registry) -> Result<()> {
    if !args.resume {
        return host(args, args.rules.rules(|| None)?, registry);
    }
    let saved_seat = SavedSeat::last_hosted()?;
    resume(args, saved_seat.context("no match has been hosted from this data folder")?, registry)
}

pub(crate) fn host(args: &HostArgs, rules: Rules, registry: &Registry) -> Result<()> {
    let mut sitting = Sitting::prepare(&args.seat, true)?;
    Placer::check(rules)?;
    sitting.get_ready(&rules)?;
    SavedSeat::check_folder().context(UNSAVED)?;
    let server = match &args.server {
        Some(url) => MatchServer::elsewhere(url),
        None => MatchServer::here(args.listen.as_deref().unwrap_or("0.0.0.0:0"), None, registry)?,
    };
    let request = NewMatchRequest::new(sitting.name(), args.turn_seconds, &rules);
    let (remote, position) = Remote::create(&server.own_url, &request, &new_secret())?;
    let invite =
        Access::Invite(position.body.invite.clone().context("the server gave no invitation")?);
    let saved_seat = SavedSeat::new(&remote.link.id, true)?;
    let _lock = saved_seat.lock_for_hosting().context(UNSAVED)?;
    server.sit(sitting, remote.link.with(invite), (remote, position), saved_seat)
}

/// The match keeps its rules, its clock and its names, whatever `args` say.
pub(crate) fn resume(args: &HostArgs, saved_seat: SavedSeat, registry: &Registry) -> Result<()> {
    let _lock = saved_seat.lock_for_hosting()?;
    let mut sitting = Sitting::prepare(&args.seat, true)?;
    let damaged = || format!("cannot read {}: it is damaged", saved_seat.path.display());
    let read = |link: &str| link.parse::<Link>().ok().with_context(damaged);
    let invitation = read(&saved_seat.invitation)?;
    let seat = read(saved_seat.seat.as_deref().unwrap_or_default())?;
    let Access::Seat(key) = &seat.access else { bail!(damaged()) };
    let server = match &saved_seat.listen {
        Some(before) => {
            MatchServer::here(args.listen.as_ref().unwrap_or(before), Some(key), registry)?
        }
        None => MatchServer::elsewhere(args.server.as_ref().unwrap_or(&seat.server)),
    };
    let seat = Link { server: server.own_url.clone(), ..seat };
    let (remote, position) = come_back(seat, &invitation).map_err(with_advice)?;
    sitting.open_files(&position.scene.rules)?;
    server.sit(sitting, invitation, (remote, position), saved_seat)
}

/// The server that a hosted match is played on.
struct MatchServer {
    /// If it runs inside this program: itself, and where it listens.
    here: Option<(Server, SocketAddr)>,
    own_url: ServerUrl,
    friends_url: ServerUrl,
}

impl MatchServer {
    fn elsewhere(url: &ServerUrl) -> Self {
        Self { here: None, own_url: url.clone(), friends_url: url.clone() }
    }

    /// `key` is the host's own, if the match exists already.
    fn here(address: &str, key: Option<&str>, registry: &Registry) -> Result<Self> {
        let listener = listen(address)?;
        let bound = listener.local_addr()?;
        let settings =
            Settings { role: Role::Host { key: key.map(str::to_owned) }, ..Settings::default() };
        let server = start_server(
            listener,
            registry.clone(),
            &data_folder()?.join("host.sqlite"),
            settings,
        )?;
        let (mut own, mut friends) = (bound, bound);
        if bound.ip().is_unspecified() {
            own.set_ip(if bound.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
            friends.set_ip(local_address().map_or(own.ip(), Into::into));
        }
        Ok(Self { here: Some((server, bound)), own_url: own.into(), friends_url: friends.into() })
    }

    fn sit(
        self,
        sitting: Sitting<'_>,
        invitation: Link,
        (remote, position): (Remote, Position),
        mut saved_seat: SavedSeat,
    ) -> Result<()> {
        let invitation = Link { server: self.friends_url.clone(), ..invitation };
        saved_seat.invitation = invitation.to_string();
        saved_seat.seat = Some(remote.link.to_string());
        saved_seat.listen = self.here.as_ref().map(|(_, bound)| bound.to_string());
        // This comes before anyone can have the link, or a crash could strand them.
        saved_seat.save().context(UNSAVED)?;
        let sitting = sitting.with_saved_seat(saved_seat).hosting(invitation.clone());
        announce("invite", &invitation);
        if self.friends_url.is_on_this_machine() {
            note("that link works on this machine alone");
        }
        sitting.attend(remote, position, self.here.as_ref().map(|(server, _)| server))
    }
}
