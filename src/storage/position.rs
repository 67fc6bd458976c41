//! The position that the adviser was last left in.

use std::{io, path::PathBuf};

use super::folder::save;
use crate::{
    advice::{Given, LIMITS, Position, VERSION},
    script::Lines,
    system::data_folder::data_folder,
};

/// Returns `None` if there is none. `docs/formats.md` gives the format.
pub(crate) fn load() -> io::Result<Option<Position>> {
    let Some(path) = path().ok().filter(|path| path.is_file()) else { return Ok(None) };
    let read =
        Lines::open(&path, LIMITS).and_then(|lines| Position::from_lines(lines, Given::default()));
    read.map(Some).map_err(io::Error::other)
}

pub(crate) fn keep(position: &Position) -> io::Result<()> {
    save(&path()?, &format!("battleship position {VERSION}\n{position}"))
}

fn path() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("position.txt"))
}
