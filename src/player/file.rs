//! The player that follows a script.

use std::path::Path;

use super::{Player, PlayerError, Reply};
use crate::{
    model::{Coord, Dims, Layout, View},
    script::{Limits, Lines, Script},
};

/// The path that stands for standard input.
pub(crate) const STDIN: &str = "-";

pub(super) struct FilePlayer {
    name: String,
    path: String,
    script: Script,
}

impl FilePlayer {
    pub fn open(name: &str, path: &str) -> Result<Self, PlayerError> {
        let lines = match path {
            STDIN => Lines::stdin(Limits::SCRIPT),
            _ => Lines::open(Path::new(path), Limits::SCRIPT)?,
        };
        Ok(Self { name: name.to_owned(), path: path.to_owned(), script: Script::new(lines) })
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
        format!("file:{}", self.path)
    }

    fn dims(&mut self) -> Option<Dims> {
        self.script.dims()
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
