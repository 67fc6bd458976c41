//! `battleship serve`

use std::{io::Write, path::PathBuf, time::Duration};

use anyhow::Result;

use super::serving::{listen, parse_address, start_server};
use crate::{
    arcade::Registry,
    cli::terminal::{Interrupted, Stdout, note},
    server::{DEFAULT_MAX_GAMES, DEFAULT_TIMEOUT_MS, Settings},
    system::{data_folder::data_folder, interrupt},
};

/// The operator is told if the system allows fewer connections than this.
const FEW_CONNECTIONS: usize = 10_000;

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

    /// Delete a game N days after its last move [default: keep every game that was played]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    keep_days: Option<u32>,

    /// The time that a client has to send a request's headers, and again its body
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_TIMEOUT_MS, value_parser = clap::value_parser!(u32).range(1..))]
    timeout_ms: u32,
}

pub(crate) fn run(args: ServeArgs, registry: Registry) -> Result<()> {
    let listener = listen(&args.listen)?;
    let address = listener.local_addr()?;
    let path =
        args.data.map_or_else(|| data_folder().map(|folder| folder.join("games.sqlite")), Ok)?;
    let settings = Settings {
        max_games: args.max_games,
        keep_days: args.keep_days,
        timeout: Duration::from_millis(args.timeout_ms.into()),
        ..Settings::default()
    };
    let server = start_server(listener, registry, &path, settings)?;
    if server.max_connections < FEW_CONNECTIONS {
        note(format!(
            "the hard limit on open files allows only {} connections at once; raise `ulimit -Hn`",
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
