//! The player that follows a script.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Player, PlayerError, Reply};
use crate::{
    model::{Coord, Dims, Layout, Rules, View},
    script::{Limits, Lines, Script, ScriptError, check::check},
};

pub(crate) const STDIN: &str = "-";

pub(crate) struct FilePlayer {
    name: String,
    path: PathBuf,
    /// The script's text, if it was read beforehand so that it can play many games.
    preloaded: Option<Arc<[u8]>>,
    script: Script,
}

impl FilePlayer {
    pub fn open(
        name: &str,
        path: &Path,
        preloaded: Option<Arc<[u8]>>,
    ) -> Result<Self, ScriptError> {
        let script = Script::new(lines(path, preloaded.clone())?);
        Ok(Self { name: name.to_owned(), path: path.to_owned(), preloaded, script })
    }
}

/// Reads the whole script now, since a pipe can be read only once.
pub(crate) fn preload(path: &Path) -> Result<Arc<[u8]>, ScriptError> {
    lines(path, None)?.keep()
}

/// The first error that `battleship check` would report, even if play would never reach it.
pub(crate) fn first_error(
    path: &Path,
    preloaded: Option<Arc<[u8]>>,
    rules: Rules,
) -> Result<(), ScriptError> {
    let findings = check(Script::new(lines(path, preloaded)?), rules, rules.dims());
    findings.errors.into_iter().next().map_or(Ok(()), Err)
}

fn lines(path: &Path, preloaded: Option<Arc<[u8]>>) -> Result<Lines, ScriptError> {
    match preloaded {
        Some(text) => Ok(Lines::of_kept(&path.to_string_lossy(), text)),
        None if path == STDIN => Ok(Lines::stdin(Limits::SCRIPT)),
        None => Lines::open(path, Limits::SCRIPT),
    }
}

impl Player for FilePlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &str {
        "PlayerFile"
    }

    fn spec(&self) -> String {
        format!("file:{}", self.path.display())
    }

    fn dims(&mut self) -> Option<Dims> {
        self.script.dims()
    }

    fn new_game(&mut self, _seed: i64) -> Result<(), PlayerError> {
        self.script = Script::new(lines(&self.path, self.preloaded.clone())?);
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        Ok(Reply::Move(self.script.put_crafts(layout)?))
    }

    fn rejoin(&mut self, view: &View) -> Result<(), PlayerError> {
        Ok(self.script.skip_played(view)?)
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        Ok(self.script.next_shot(view.rules())?.map_or(Reply::NoMore, Reply::Move))
    }
}
