//! The flags for bots.

use std::path::PathBuf;

use anyhow::Result;

use super::terminal::note;
use crate::bots::{BotOptions, Confinement, PlayerMaker, Referee, Stakes};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Bots")]
pub(super) struct BotArgs {
    /// The time for each answer of a bot [default: 1000, unless --game-ms is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    move_ms: Option<u32>,

    /// The time for all of a bot's answers in one game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game_ms: Option<u32>,

    /// Keep the whole exchange with each bot
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// Refuse to run any bot where the system cannot confine it
    #[arg(long)]
    sandbox: bool,

    /// Run bots with your rights, so that they can save files and use the network, and also cheat
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,

    /// The memory for each process of a confined bot [default: 1024]
    #[arg(long, value_name = "N", conflicts_with = "no_sandbox", value_parser = clap::value_parser!(u32).range(1..))]
    memory_mb: Option<u32>,
}

impl BotArgs {
    pub fn options(&self) -> BotOptions {
        let sandbox = match (self.sandbox, self.no_sandbox) {
            (true, _) => Confinement::Required,
            (_, true) => Confinement::Off,
            _ => Confinement::Usual,
        };
        BotOptions {
            move_ms: self.move_ms,
            game_ms: self.game_ms,
            log: self.log.clone(),
            sandbox,
            memory_mib: self.memory_mb,
            ends_orphans: true,
        }
    }

    /// Creates a referee for the bots among `players`, and prints its warning.
    pub fn referee(&self, players: &mut [PlayerMaker], stakes: &Stakes) -> Result<Referee> {
        let referee = Referee::new(&self.options(), players.iter_mut().collect(), stakes)?;
        referee.warning.iter().for_each(note);
        Ok(referee)
    }

    /// These flags without `--log`, so that a rematch does not overwrite the first match's log.
    pub fn for_rematch(&self) -> Self {
        Self { log: None, ..self.clone() }
    }
}
