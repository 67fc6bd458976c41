//! People's matches, kept in the data folder so that none is lost.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

use super::folder::create_private;
use crate::{
    model::{Battle, Rules, Side},
    script::record::Record,
    system::data_folder::data_folder,
};

/// A file with this extension holds the path of a record that is kept elsewhere.
const POINTER: &str = "link";
/// A file with this extension holds a [`Forgetting`], which goes for the entries before it.
const FORGETTING: &str = "forget";

#[derive(Serialize, Deserialize)]
struct Forgetting {
    version: u32,
    /// `None` for everyone.
    name: Option<String>,
}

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
    let resumable = |path: PathBuf| {
        let battle = unfinished_at(&path).filter(|_| !super::recorder::is_in_play(&path))?;
        let has_bot = Side::BOTH.iter().any(|&side| battle.contestant(side).is_bot());
        (!has_bot).then_some((path, battle))
    };
    /// Reading further back would only slow the menu.
    const MOST_READ: usize = 200;
    records(entries().take(MOST_READ)).filter_map(resumable).take(most).collect()
}

/// The latest finished matches of the person `name` under `rules`, oldest first, each with the side
/// of their opponent. None is from before they last asked to be forgotten.
pub(crate) fn lessons(name: &str, rules: &Rules) -> Vec<(Battle, Side)> {
    const MOST_READ: usize = 1000;
    const MOST_LESSONS: usize = 100;
    // A request that cannot be read is honoured all the same.
    let is_for_them = |entry: &Path| {
        let request = fs::read(entry)
            .ok()
            .and_then(|bytes| serde_json::from_slice::<Forgetting>(&bytes).ok());
        request.and_then(|request| request.name).is_none_or(|whom| whom == name)
    };
    let remembered =
        entries().take_while(|entry| !(has_extension(entry, FORGETTING) && is_for_them(entry)));
    let lesson = |path: PathBuf| {
        let battle = battle_at(&path).filter(|battle| {
            battle.rules() == rules && battle.has_started() && battle.outcome().is_some()
        })?;
        let is_them = |&side: &Side| {
            battle.contestant(side).is_person() && battle.contestant(side).name() == name
        };
        let opponent = Side::BOTH.into_iter().find(is_them)?.opponent();
        Some((battle, opponent))
    };
    let mut lessons: Vec<_> =
        records(remembered.take(MOST_READ)).filter_map(lesson).take(MOST_LESSONS).collect();
    lessons.reverse();
    lessons
}

/// Ends the [`lessons`] of the person `name`, or of everyone, here. Their records stay.
pub(crate) fn forget(name: Option<&str>) -> io::Result<()> {
    let request = Forgetting { version: 1, name: name.map(str::to_owned) };
    fs::write(new_entry(FORGETTING)?, serde_json::to_string(&request)? + "\n")
}

/// If `path` holds a person's unfinished match, copies it to the data folder and returns where.
pub(crate) fn rescue(path: &Path) -> io::Result<Option<PathBuf>> {
    let copy = |_| new_record().and_then(|copy| fs::copy(path, &copy).map(|_| copy));
    unfinished_at(path).map(copy).transpose()
}

fn unfinished_at(path: &Path) -> Option<Battle> {
    let battle = battle_at(path)?;
    let has_person = Side::BOTH.iter().any(|&side| battle.contestant(side).is_person());
    (has_person && battle.outcome().is_none()).then_some(battle)
}

fn battle_at(path: &Path) -> Option<Battle> {
    Some(path.is_file().then(|| Record::open(path))?.ok()?.into_battle())
}

/// The files of the folder, newest first.
fn entries() -> impl Iterator<Item = PathBuf> {
    let entries = folder().and_then(fs::read_dir).into_iter().flatten().flatten();
    let mut entries: Vec<_> = entries.map(|entry| entry.path()).collect();
    entries.sort_unstable();
    entries.into_iter().rev()
}

/// The record that each entry is or points to, each once.
fn records(entries: impl Iterator<Item = PathBuf>) -> impl Iterator<Item = PathBuf> {
    let record = |entry: PathBuf| match has_extension(&entry, POINTER) {
        true => fs::read_to_string(entry).ok().map(PathBuf::from),
        false => Some(entry),
    };
    let mut seen = HashSet::new();
    entries.filter_map(record).filter(move |path| seen.insert(path.clone()))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

fn folder() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("matches"))
}

/// Names sort by age, and no two programs pick the same.
fn new_entry(extension: &str) -> io::Result<PathBuf> {
    let folder = folder()?;
    create_private(&folder)?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    Ok(folder.join(format!("{now}-{}.{extension}", std::process::id())))
}
