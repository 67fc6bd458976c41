//! `battleship serve`

use std::{io::Write, path::PathBuf};

use anyhow::Result;

use super::serving::{listen, parse_address, start_server};
use crate::{
    arcade::Registry,
    cli::terminal::{Interrupted, Stdout, note},
    server::{DEFAULT_MAX_GAMES, DEFAULT_TIMEOUT_MS, MAX_CONNECTIONS, Tenancy},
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

    /// The most games and matches to keep
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GAMES, value_parser = clap::value_parser!(u32).range(1..))]
    max_games: u32,

    /// The time that a client has to send a request's headers, and again its body
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_TIMEOUT_MS, value_parser = clap::value_parser!(u32).range(1..))]
    timeout_ms: u32,
}

pub(crate) fn run(args: ServeArgs, registry: Registry) -> Result<()> {
    let listener = listen(&args.listen)?;
    let address = listener.local_addr()?;
    let path =
        args.data.map_or_else(|| data_folder().map(|folder| folder.join("games.sqlite")), Ok)?;
    let server =
        start_server(listener, registry, (&path, Tenancy::Sole), args.max_games, args.timeout_ms)?;
    if server.max_connections < MAX_CONNECTIONS {
        note(format!(
            "the hard limit on open files allows only {} connections at once, not {MAX_CONNECTIONS}; raise `ulimit -Hn`",
            server.max_connections
        ));
    }

    let (stop, stopped) = std::sync::mpsc::channel();
    interrupt::divert(move |exit_code| _ = stop.send(exit_code));
    writeln!(Stdout, "listening on http://{address}")?;
    match stopped.recv() {
        Ok(interrupt::INTERRUPTED) => Err(Interrupted.into()),
        _ => Ok(()),
    }
}
