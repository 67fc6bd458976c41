//! A spec, with everything needed to create its player any number of times.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{BotCommand, player::Bot, settings::BotSettings};
use crate::{
    model::{Dims, Rules},
    player::{
        PlayerError, PlayerSpec, SendPlayer,
        file::{self, FilePlayer},
    },
    strategy::{NoLayout, Placer, derive_seed},
};

#[derive(Clone, Debug)]
pub(crate) struct PlayerMaker {
    pub spec: PlayerSpec,
    /// A bot's working folder, or the base of a script's path. `None` is our working folder.
    folder: Option<PathBuf>,
    /// Whether `folder` belongs to this player alone.
    owns_folder: bool,
    script_text: Option<Arc<[u8]>>,
    /// A [`Referee`](super::Referee) sets these for a bot.
    pub settings: Option<Arc<BotSettings>>,
}

impl PlayerMaker {
    pub fn new(spec: PlayerSpec) -> Self {
        Self { spec, folder: None, owns_folder: false, script_text: None, settings: None }
    }

    pub fn in_folder(self, folder: PathBuf, owns_folder: bool) -> Self {
        Self { folder: Some(folder), owns_folder, ..self }
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn create(&self, name: &str) -> Result<Box<SendPlayer>, PlayerError> {
        Ok(match (&self.spec, &self.settings) {
            (PlayerSpec::Bot(command), Some(settings)) => {
                Box::new(Bot::start(name, command, Arc::clone(settings))?)
            }
            (PlayerSpec::Script(path), _) => {
                Box::new(FilePlayer::open(name, path, self.script_text.clone())?)
            }
            (spec, _) => spec.create_sendable(name)?,
        })
    }

    /// Reads a script now, so that it can play any number of games.
    pub fn preload(&mut self) -> Result<(), PlayerError> {
        if let Some(path) = self.script_path().filter(|_| self.script_text.is_none()) {
            self.script_text = Some(file::preload(&path)?);
        }
        Ok(())
    }

    /// Checks before play for problems that would stop the run, rather than forfeit a game.
    pub fn try_out(&self, rules: Rules) -> Result<(), PlayerError> {
        match (&self.spec, self.script_path(), &self.settings) {
            (_, Some(path), _) => Ok(file::first_error(&path, self.script_text.clone(), rules)?),
            (PlayerSpec::Bot(command), _, Some(settings)) => Bot::try_out(command, settings, rules),
            _ => Ok(()),
        }
    }

    /// A script's path, relative to our working folder.
    pub fn script_path(&self) -> Option<PathBuf> {
        let path = self.spec.script()?;
        let folder = self.folder().filter(|_| !self.spec.reads_stdin());
        Some(folder.map_or(path.into(), |folder| folder.join(path).components().collect()))
    }

    /// `None` unless it is a bot whose command can be split into words.
    pub(super) fn command(&self) -> Option<BotCommand> {
        let PlayerSpec::Bot(text) = &self.spec else { return None };
        BotCommand::parse(text, self.folder(), self.owns_folder)
    }

    /// The files that the player reads, which no output may replace.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let mut paths = match self.script_path() {
            _ if self.spec.reads_stdin() => vec!["/dev/stdin".into()],
            Some(path) => vec![path],
            None => self.command().map(|command| command.files()).unwrap_or_default(),
        };
        paths.retain(|path| path.exists());
        paths
    }

    /// A checksum of a bot's files, or of a script that has been read, so that resuming notices an edit.
    pub fn checksum(&self) -> io::Result<Option<String>> {
        let Some(text) = &self.script_text else {
            return self.command().map(|command| command.checksum()).transpose();
        };
        let sum = text.iter().fold(0, |sum, &byte| derive_seed(&[sum, byte.into()]));
        Ok(Some(format!("{sum:016x}")))
    }
}

/// Adapts `rules` to these players. A bot is told the fleet, so its opponent must place that fleet too.
/// It fails if a bot or a person would be asked to place a fleet that does not fit.
pub(crate) fn rules_for(players: &[PlayerMaker], mut rules: Rules) -> Result<Rules, NoLayout> {
    if players.iter().any(|player| player.spec.is_bot()) {
        rules = rules.with_fleet_required();
    }
    if players.iter().any(|player| player.spec.is_bot() || player.spec.is_person()) {
        Placer::check(rules)?;
    }
    Ok(rules)
}

/// The dimensions that most of the scripts are written for. In a tie, the first script decides.
pub(crate) fn usual_dims<'a>(players: impl Iterator<Item = &'a PlayerMaker>) -> Option<Dims> {
    let scripts = players.filter(|player| player.spec.script().is_some());
    let all: Vec<_> = scripts.filter_map(|script| script.create("").ok()?.dims()).collect();
    let votes = |dims: &Dims| all.iter().filter(|&other| other == dims).count();
    all.iter().copied().rev().max_by_key(votes)
}
