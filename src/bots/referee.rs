//! Giving the bots of one run their time limits, their log and their sandboxes.

use std::{io, path::PathBuf, sync::Arc};

use super::{
    PlayerMaker,
    clock::TimeLimits,
    log::Log,
    sandbox::{Sandbox, Secrets},
    settings::BotSettings,
};
use crate::system::{open_files::keep_inherited_files_private, output_file::is_same_file};

const DEFAULT_MOVE_MS: u32 = 1000;
const DEFAULT_MEMORY_MIB: u32 = 1024;

/// How bots are run. Start from the default, and set the fields that you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BotOptions {
    /// The time for each answer. It is 1,000 ms if neither this nor `game_ms` is set.
    pub move_ms: Option<u32>,
    /// The time for all of a bot's answers in one game.
    pub game_ms: Option<u32>,
    /// A file for the whole exchange with each bot.
    pub log: Option<PathBuf>,
    /// Whether bots run in the sandbox.
    pub sandbox: Confinement,
    /// The memory for each process of a confined bot. The default is 1,024 MiB.
    pub memory_mib: Option<u32>,
    /// Whether to kill the daemons that bots leave behind, and so every new child of this process.
    pub(crate) ends_orphans: bool,
}

/// Whether bots run in the sandbox, which `docs/sandbox.md` describes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Confinement {
    /// They do. Where the system has no sandbox, a bot may not meet another bot or a person.
    #[default]
    Usual,
    /// They do. Where the system has no sandbox, no bot may run.
    Required,
    /// They run with your rights.
    Off,
}

impl BotOptions {
    /// The time for each answer, with the default filled in.
    pub(crate) fn move_limit_ms(&self) -> Option<u32> {
        self.move_ms.or(self.game_ms.is_none().then_some(DEFAULT_MOVE_MS))
    }
}

/// What a run must hide from its bots.
#[derive(Default)]
pub(crate) struct Stakes {
    /// The run's outputs, and any other files that are not a player's.
    pub files: Vec<PathBuf>,
    pub seed: Option<i64>,
    /// Whether a bot meets another bot or a person.
    pub is_contested: bool,
}

/// Sets up the bots of one run. It must outlive them.
pub(crate) struct Referee {
    log: Option<Arc<Log>>,
    /// A warning for the user, if the bots cannot be confined.
    pub warning: Option<String>,
    #[cfg(target_os = "linux")]
    _reaper: Option<crate::system::orphans::OrphanReaper>,
}

impl Referee {
    /// Gives each bot among `players` its settings.
    pub fn new(
        options: &BotOptions,
        mut players: Vec<&mut PlayerMaker>,
        stakes: &Stakes,
    ) -> io::Result<Self> {
        let inputs = players.iter().flat_map(|player| player.input_files());
        let mut files = inputs.chain(stakes.files.clone());
        if let Some(log) = &options.log
            && files.any(|file| is_same_file(&file, log))
        {
            let log = log.display();
            return Err(io::Error::other(format!(
                "{log} is in use for something else; choose another name for the log"
            )));
        }
        let log = options.log.as_deref().map(Log::create).transpose()?.map(Arc::new);
        let scripts: Vec<_> = players.iter().filter_map(|player| player.script_path()).collect();
        players.retain(|player| player.spec.is_bot());

        let commands: Vec<_> = players.iter().filter_map(|bot| bot.command()).collect();
        let wants_sandbox = options.sandbox != Confinement::Off && !commands.is_empty();
        let obstacle = wants_sandbox.then(Sandbox::check_system).and_then(Result::err);
        let warning =
            obstacle.map(|cause| allow_unconfined(options, stakes, &cause)).transpose()?;
        let mut sandboxes = Vec::new();
        if wants_sandbox && warning.is_none() {
            keep_inherited_files_private();
            let files: Vec<_> = stakes.files.iter().chain(&options.log).cloned().collect();
            let secrets = Secrets::new(&files, &scripts, stakes.seed);
            let memory_mib = options.memory_mib.unwrap_or(DEFAULT_MEMORY_MIB);
            sandboxes = Sandbox::for_each(&commands, &secrets, memory_mib);
        }

        let mut sandboxes = sandboxes.into_iter().map(Arc::new);
        for bot in &mut players {
            bot.settings = Some(Arc::new(BotSettings {
                limits: TimeLimits { move_ms: options.move_limit_ms(), game_ms: options.game_ms },
                log: log.clone(),
                folder: bot.folder().map(Into::into),
                sandbox: bot.command().and_then(|_| sandboxes.next()),
                ..BotSettings::default()
            }));
        }
        Ok(Self {
            log,
            warning,
            #[cfg(target_os = "linux")]
            _reaper: (options.ends_orphans && !players.is_empty())
                .then(crate::system::orphans::OrphanReaper::open),
        })
    }

    /// Replaces any older log. Call it once the run has passed all its checks.
    pub fn begin(&self) -> io::Result<()> {
        self.log.as_ref().map_or(Ok(()), |log| log.begin())
    }

    /// Fails if the log could not be written. Call it once the bots are gone.
    pub fn finish(self) -> io::Result<()> {
        self.log.as_ref().map_or(Ok(()), |log| log.check())
    }
}

/// Decides whether bots may run without a sandbox. Returns a warning if so, and an error if not.
fn allow_unconfined(
    options: &BotOptions,
    stakes: &Stakes,
    cause: &io::Error,
) -> io::Result<String> {
    let fact = format!("bots cannot be confined here ({cause})");
    if options.sandbox == Confinement::Required {
        Err(io::Error::other(format!("--sandbox is not possible: {cause}")))
    } else if stakes.is_contested {
        Err(io::Error::other(format!(
            "{fact}, so one could read its opponent's fleet; if you trust them, add --no-sandbox"
        )))
    } else {
        Ok(format!("{fact}, so they run with your rights"))
    }
}
