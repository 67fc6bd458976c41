//! The flags for bots.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result, bail};

use super::terminal::note;
use crate::{
    player::{
        PlayerSpec,
        bot::{Clocks, DEFAULT_MEMORY_MIB, Log, Sandbox, Secrets, Terms},
    },
    system::{open_files::keep_inherited_files_private, output_file::is_same_file},
};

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

/// What a run must keep from its bots.
#[derive(Default)]
pub(super) struct Stakes {
    /// Its outputs, and any other files that are not a player's.
    pub files: Vec<PathBuf>,
    pub seed: Option<i64>,
    /// Whether a bot meets another bot or a person.
    pub is_contested: bool,
}

/// What must outlive the bots.
pub(super) struct Referee {
    log: Option<Arc<Log>>,
    #[cfg(feature = "tui")]
    args: BotArgs,
    #[cfg(target_os = "linux")]
    _reaper: Option<crate::system::orphans::OrphanReaper>,
}

impl Referee {
    #[cfg(feature = "tui")]
    pub fn terms_for_rematch(&self) -> BotArgs {
        BotArgs { log: None, ..self.args.clone() }
    }

    /// Call it once nothing can refuse the run any more, since it replaces an older log.
    pub fn begin(&self) -> Result<()> {
        Ok(self.log.as_ref().map_or(Ok(()), |log| log.begin())?)
    }

    /// Call it once the bots are gone, so that their last lines are in the log.
    pub fn finish(self) -> Result<()> {
        Ok(self.log.as_ref().map_or(Ok(()), |log| log.check())?)
    }
}

impl BotArgs {
    pub fn clocks(&self) -> Clocks {
        Clocks { move_ms: self.move_ms, game_ms: self.game_ms }
    }

    /// Gives the bots among `specs` their clocks, their log and their sandboxes.
    pub fn engage(&self, specs: &mut [PlayerSpec], stakes: &Stakes) -> Result<Referee> {
        let mut files = specs.iter().flat_map(PlayerSpec::input_files).chain(stakes.files.clone());
        if let Some(log) =
            self.log.as_ref().filter(|log| files.any(|file| is_same_file(&file, log)))
        {
            bail!(
                "{} is in use for something else; choose another name for the log",
                log.display()
            );
        }
        let log = self.log.as_deref().map(Log::create).transpose()?.map(Arc::new);
        let mut sandboxes = self.sandboxes(specs, stakes)?.into_iter().map(Arc::new);
        for spec in specs.iter_mut().filter(|spec| spec.is_bot()) {
            spec.set_terms(Terms {
                clocks: self.clocks(),
                log: log.clone(),
                folder: spec.folder().map(Into::into),
                sandbox: spec.command().and_then(|_| sandboxes.next()),
                ..Terms::default()
            });
        }
        Ok(Referee {
            log,
            #[cfg(feature = "tui")]
            args: self.clone(),
            #[cfg(target_os = "linux")]
            _reaper: specs
                .iter()
                .any(PlayerSpec::is_bot)
                .then(crate::system::orphans::OrphanReaper::open),
        })
    }

    /// One for each of `specs` that has a command, or else none at all.
    fn sandboxes(&self, specs: &[PlayerSpec], stakes: &Stakes) -> Result<Vec<Sandbox>> {
        let bots: Vec<_> = specs.iter().filter_map(PlayerSpec::command).collect();
        if bots.is_empty() || self.no_sandbox {
            return Ok(Vec::new());
        }
        match Sandbox::check_system() {
            Err(cause) if self.sandbox => return Err(cause).context("--sandbox is not possible"),
            Err(cause) if stakes.is_contested => bail!(
                "bots cannot be confined here ({cause}), so one could read its opponent's fleet; if you trust them, add --no-sandbox"
            ),
            Err(cause) => {
                note(format!(
                    "bots cannot be confined here ({cause}), so they run with your rights"
                ));
                return Ok(Vec::new());
            }
            Ok(()) => keep_inherited_files_private(),
        }
        let files: Vec<_> = stakes.files.iter().chain(&self.log).cloned().collect();
        let scripts: Vec<_> = specs.iter().filter_map(PlayerSpec::script_path).collect();
        let secrets = Secrets::new(&files, &scripts, stakes.seed);
        Ok(Sandbox::for_each(&bots, &secrets, self.memory_mb.unwrap_or(DEFAULT_MEMORY_MIB)))
    }
}
