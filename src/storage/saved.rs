//! People's matches, kept in the data folder so that none is lost.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    model::{Battle, Side},
    script::record::Record,
    system::data_folder::data_folder,
};

/// A file with this extension holds the path of a record that is kept elsewhere.
const POINTER: &str = "link";

/// A path for a new match's record.
pub(crate) fn new_record() -> io::Result<PathBuf> {
    new_entry("record")
}

/// Notes where a person's match is recorded, if that is not in the data folder.
pub(crate) fn remember(record: &Path) -> io::Result<()> {
    let record = std::path::absolute(record)?;
    if record.starts_with(std::path::absolute(folder()?)?) {
        return Ok(());
    }
    fs::write(new_entry(POINTER)?, record.to_string_lossy().as_bytes())
}

/// The newest matches that a person can go on with.
#[cfg(feature = "tui")]
pub(crate) fn unfinished(most: usize) -> Vec<(PathBuf, Battle)> {
    /// Reading further back would only slow the menu.
    const MOST_READ: usize = 200;
    let entries = folder().and_then(fs::read_dir).into_iter().flatten().flatten();
    let mut entries: Vec<_> = entries.map(|entry| entry.path()).collect();
    entries.sort_unstable();
    let record = |entry: PathBuf| match entry.extension() {
        Some(extension) if extension == POINTER => {
            fs::read_to_string(entry).ok().map(PathBuf::from)
        }
        _ => Some(entry),
    };
    let mut seen = std::collections::HashSet::new();
    let records = entries.into_iter().rev().take(MOST_READ).filter_map(record);
    let resumable = |path: PathBuf| {
        let battle = unfinished_at(&path).filter(|_| !super::recorder::is_in_play(&path))?;
        let has_bot = Side::BOTH.iter().any(|&side| battle.contestant(side).is_bot());
        (!has_bot).then_some((path, battle))
    };
    records.filter(|path| seen.insert(path.clone())).filter_map(resumable).take(most).collect()
}

/// If `path` holds a person's unfinished match, copies it to the data folder and returns where.
pub(crate) fn rescue(path: &Path) -> io::Result<Option<PathBuf>> {
    let copy = |_| new_record().and_then(|copy| fs::copy(path, &copy).map(|_| copy));
    unfinished_at(path).map(copy).transpose()
}

fn unfinished_at(path: &Path) -> Option<Battle> {
    let battle = path.is_file().then(|| Record::open(path))?.ok()?.into_battle();
    let has_person = Side::BOTH.iter().any(|&side| battle.contestant(side).is_person());
    (has_person && battle.outcome().is_none()).then_some(battle)
}

fn folder() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("matches"))
}

/// Names sort by age, and no two programs pick the same.
fn new_entry(extension: &str) -> io::Result<PathBuf> {
    let folder = folder()?;
    fs::create_dir_all(&folder)?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    Ok(folder.join(format!("{now}-{}.{extension}", std::process::id())))
}
