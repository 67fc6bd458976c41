//! `battleship serve`

use std::{io::Write, net::TcpListener, path::PathBuf, time::Duration};

use anyhow::{Context, Result};

use crate::cli::terminal::{Interrupted, Stdout};
use crate::{
    arcade::Registry,
    server::{Store, serve},
    system::{data_folder::data_folder, interrupt},
};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example, for everyone on your network:\n  battleship serve --listen 0.0.0.0:8080"
)]
pub(crate) struct ServeArgs {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080", value_parser = parse_address)]
    listen: String,

    /// The database of games [default: games.sqlite in the data folder]
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,

    /// The most games to keep
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..))]
    max_games: u32,

    /// The time that a client has to send a request's headers, and again its body
    #[arg(long, value_name = "MS", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    timeout_ms: u32,
}

fn parse_address(text: &str) -> Result<String, &'static str> {
    let is_whole = text
        .rsplit_once(':')
        .is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
    is_whole.then(|| text.to_owned()).ok_or("write it like 127.0.0.1:8080")
}

pub(crate) fn run(args: ServeArgs, registry: Registry) -> Result<()> {
    let listener = TcpListener::bind(&args.listen)
        .with_context(|| format!("cannot listen on {}", args.listen))?;
    let path =
        args.data.map_or_else(|| data_folder().map(|folder| folder.join("games.sqlite")), Ok)?;
    let store = Store::open(&path, args.max_games)
        .with_context(|| format!("cannot use {}", path.display()))?;

    let (stop, stopped) = tokio::sync::oneshot::channel();
    interrupt::divert(move |exit_code| _ = stop.send(exit_code));
    writeln!(Stdout, "listening on http://{}", listener.local_addr()?)?;
    match serve(listener, registry, store, Duration::from_millis(args.timeout_ms.into()), stopped)?
    {
        Ok(interrupt::INTERRUPTED) => Err(Interrupted.into()),
        _ => Ok(()),
    }
}
