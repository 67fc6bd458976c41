//! The flags for bots.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, bail};

use crate::{
    player::{
        PlayerSpec,
        bot::{Clocks, Log, Sandbox, Terms},
    },
    system::output_file::is_same_file,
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
}

/// What must outlive the bots.
pub(super) struct Referee {
    log: Option<Arc<Log>>,
    #[cfg(feature = "tui")]
    clocks: Clocks,
    #[cfg(target_os = "linux")]
    _reaper: Option<crate::system::orphans::OrphanReaper>,
}

impl Referee {
    #[cfg(feature = "tui")]
    pub fn terms_for_rematch(&self) -> BotArgs {
        BotArgs { move_ms: self.clocks.move_ms, game_ms: self.clocks.game_ms, log: None }
    }

    /// Call it once the bots are gone, so that their last lines are in the log.
    pub fn finish(self) -> Result<()> {
        Ok(self.log.as_ref().map_or(Ok(()), |log| log.check())?)
    }
}

impl BotArgs {
    /// Gives the bots among `specs` their terms. The log may be none of `other_files`.
    pub fn engage(&self, specs: &mut [PlayerSpec], other_files: &[PathBuf]) -> Result<Referee> {
        self.engage_in(specs, other_files, &[])
    }

    pub fn clocks(&self) -> Clocks {
        Clocks { move_ms: self.move_ms, game_ms: self.game_ms }
    }

    /// The same, with each bot in the sandbox that has its place in the list.
    pub fn engage_in(
        &self,
        specs: &mut [PlayerSpec],
        other_files: &[PathBuf],
        sandboxes: &[Option<Arc<Sandbox>>],
    ) -> Result<Referee> {
        let mut files =
            specs.iter().flat_map(PlayerSpec::input_files).chain(other_files.iter().cloned());
        if let Some(log) =
            self.log.as_ref().filter(|log| files.any(|file| is_same_file(&file, log)))
        {
            bail!(
                "{} is in use for something else; choose another name for the log",
                log.display()
            );
        }
        let log = self.log.as_deref().map(Log::create).transpose()?.map(Arc::new);
        for (at, spec) in specs.iter_mut().enumerate() {
            let (folder, sandbox) =
                (spec.folder().map(Into::into), sandboxes.get(at).cloned().flatten());
            spec.set_terms(Terms {
                clocks: self.clocks(),
                log: log.clone(),
                folder,
                sandbox,
                ..Terms::default()
            });
        }
        Ok(Referee {
            log,
            #[cfg(feature = "tui")]
            clocks: self.clocks(),
            #[cfg(target_os = "linux")]
            _reaper: specs
                .iter()
                .any(PlayerSpec::is_bot)
                .then(crate::system::orphans::OrphanReaper::open),
        })
    }
}
