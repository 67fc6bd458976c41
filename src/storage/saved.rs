//! People's matches, kept in the data folder so that none is lost.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};

use super::accuracies::fingerprint;
use super::folder::save;
use crate::{
    model::{Battle, Rules, Side},
    script::record::{Note, Record},
    system::{data_folder::data_folder, output_file::is_same_file, private},
};

const RECORD: &str = "record";
/// A file with this extension holds the path of a record that is kept elsewhere.
const POINTER: &str = "link";
/// A file with this extension holds a [`ForgetRequest`], which applies to the entries before it.
const FORGET: &str = "forget";

#[derive(Serialize, Deserialize)]
struct ForgetRequest {
    version: u32,
    /// `None` for everyone.
    name: Option<String>,
}

pub(crate) fn new_record() -> io::Result<PathBuf> {
    new_entry(RECORD)
}

/// Notes where a person's match is recorded, if that is not in the data folder.
pub(super) fn remember(record: &Path) -> io::Result<()> {
    if !is_kept_elsewhere(record) {
        return Ok(());
    }
    save(&new_entry(POINTER)?, &std::path::absolute(record)?.to_string_lossy())
}

/// Whether a record is the user's own file, outside the data folder.
pub(crate) fn is_kept_elsewhere(record: &Path) -> bool {
    let record = std::path::absolute(record);
    let folder = folder().and_then(std::path::absolute);
    !record.is_ok_and(|record| folder.is_ok_and(|folder| record.starts_with(folder)))
}

/// Whether a file is meant to be a record, rather than a stray file in the folder.
pub(super) fn should_be_record(path: &Path) -> bool {
    has_extension(path, RECORD) || is_kept_elsewhere(path)
}

/// Saves the record of a finished remote match, once for each seat. It mends a copy that is cut short.
pub(crate) fn keep_remote(id: &str, seat: Side, record: &Record) -> io::Result<()> {
    // Hash the id, since anyone who saw it in the file's name could watch the match.
    let parts: Vec<_> = id.bytes().chain([seat.number()]).map(i64::from).collect();
    let ending = format!("{:016x}.{RECORD}", crate::strategy::derive_seed(&parts));
    let text = record.to_string();
    match entries().find(|entry| entry.to_string_lossy().ends_with(&ending)) {
        Some(entry) if fs::read(&entry).is_ok_and(|kept| kept == text.as_bytes()) => Ok(()),
        Some(entry) => save(&entry, &text),
        None => save(&new_entry(&ending)?, &text),
    }
}

/// Deletes a record in the data folder. For a record kept elsewhere, it deletes only the pointer.
pub(crate) fn delete(record: &Path) -> io::Result<()> {
    if super::lock::is_in_play(record) {
        return Err(io::Error::other("another battleship is playing that match"));
    }
    let leads_to_it = |entry: &PathBuf| record_of(entry).is_some_and(|path| path == record);
    entries().filter(leads_to_it).try_for_each(fs::remove_file)
}

/// The sides of the people who played `record` at this machine.
pub(crate) fn people_here(record: &Record) -> impl Iterator<Item = Side> {
    Side::BOTH.into_iter().filter(|&side| {
        record.battle().contestant(side).is_person()
            && !record.notes.contains(&Note::WasRemote(side))
    })
}

/// Every record that still exists, newest first, and when its match began.
pub(super) fn dated_records() -> impl Iterator<Item = (PathBuf, SystemTime)> {
    records(entries())
        .filter(|(_, record)| record.is_file())
        .filter_map(|(entry, record)| Some((record, time_of(&entry)?)))
}

/// The time in the file's name, or else its modification time, as for a record that was copied in.
fn time_of(entry: &Path) -> Option<SystemTime> {
    time_in_name(entry).or_else(|| entry.metadata().ok()?.modified().ok())
}

fn time_in_name(entry: &Path) -> Option<SystemTime> {
    let (millis, _) =
        entry.file_name()?.to_str()?.split_once('-').filter(|(millis, _)| millis.len() == 13)?;
    Some(SystemTime::UNIX_EPOCH + Duration::from_millis(millis.parse().ok()?))
}

/// The latest finished matches of the person `name` under `rules`, oldest first, each with the side
/// of their opponent. It leaves out those before their last `battleship forget`.
pub(crate) fn lessons(name: &str, rules: &Rules) -> Vec<(Battle, Side)> {
    const MAX_READ: usize = 1000;
    const MAX_LESSONS: usize = 100;
    // A request that cannot be read applies to everyone.
    let is_for_them = |entry: &Path| {
        let request = fs::read(entry)
            .ok()
            .and_then(|bytes| serde_json::from_slice::<ForgetRequest>(&bytes).ok());
        request.and_then(|request| request.name).is_none_or(|whom| whom == name)
    };
    let remembered =
        entries().take_while(|entry| !(has_extension(entry, FORGET) && is_for_them(entry)));
    let lesson = |(_, path): (_, PathBuf)| {
        let record = record_at(&path)?;
        let battle = record.battle();
        let is_due =
            battle.rules().plays_like(rules) && battle.has_started() && battle.outcome().is_some();
        let them =
            people_here(&record).find(|&side| is_due && battle.contestant(side).name() == name)?;
        Some((record.into_battle(), them.opponent()))
    };
    let mut lessons: Vec<_> =
        records(remembered.take(MAX_READ)).filter_map(lesson).take(MAX_LESSONS).collect();
    lessons.reverse();
    lessons
}

/// Excludes the matches so far of `name`, or of everyone, from [`lessons`]. The records stay.
pub(crate) fn forget(name: Option<&str>) -> io::Result<()> {
    let request = ForgetRequest { version: 1, name: name.map(str::to_owned) };
    save(&new_entry(FORGET)?, &(serde_json::to_string(&request)? + "\n"))
}

/// Copies a person's match to the data folder, because its file at `path` is about to be replaced.
/// Returns the copy, if one was needed.
pub(super) fn rescue(path: &Path) -> io::Result<Option<PathBuf>> {
    let Some(record) = record_at(path).filter(|record| people_here(record).next().is_some()) else {
        return Ok(None);
    };
    let leads_to_it =
        |entry: &PathBuf| record_of(entry).is_some_and(|other| is_same_file(&other, path));
    let (own, others): (Vec<_>, Vec<_>) = entries().partition(leads_to_it);
    let moves = fingerprint(record.battle());
    let is_same_match =
        |other: PathBuf| record_at(&other).is_some_and(|it| fingerprint(it.battle()) == moves);
    if own.is_empty() && others.iter().filter_map(|entry| record_of(entry)).any(is_same_match) {
        return Ok(None);
    }
    // The copy keeps the match's date, so it stays on the same side of any request to forget.
    let date = own.first().and_then(|entry| time_of(entry)).or_else(|| time_of(path));
    let copy = entry_at(date.unwrap_or_else(SystemTime::now), &format!("{moves}.{RECORD}"))?;
    let mut file = fs::File::create(&copy)?;
    io::copy(&mut fs::File::open(path)?, &mut file)?;
    file.sync_all()?;
    own.iter().filter(|entry| has_extension(entry, POINTER)).try_for_each(fs::remove_file)?;
    Ok(Some(copy))
}

fn record_at(path: &Path) -> Option<Record> {
    path.is_file().then(|| Record::open(path))?.ok()
}

/// The files of the folder, newest first.
fn entries() -> impl Iterator<Item = PathBuf> {
    let entries = folder().and_then(fs::read_dir).into_iter().flatten().flatten();
    let mut entries: Vec<_> = entries.map(|entry| entry.path()).collect();
    entries.sort_by_cached_key(|entry| (time_of(entry), entry.clone()));
    entries.into_iter().rev()
}

/// Each entry with the record that it is or points to. Each record comes only once.
fn records(entries: impl Iterator<Item = PathBuf>) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    let mut seen = HashSet::new();
    let with_record = |entry: PathBuf| record_of(&entry).map(|record| (entry, record));
    entries.filter_map(with_record).filter(move |(_, record)| seen.insert(record.clone()))
}

fn record_of(entry: &Path) -> Option<PathBuf> {
    match has_extension(entry, POINTER) {
        true => fs::read_to_string(entry).ok().map(PathBuf::from),
        false => (!has_extension(entry, FORGET)).then(|| entry.to_owned()),
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

fn folder() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("matches"))
}

pub(super) fn create_folder() -> io::Result<PathBuf> {
    let folder = folder()?;
    private::create_folder(&folder)?;
    Ok(folder)
}

fn new_entry(extension: &str) -> io::Result<PathBuf> {
    entry_at(SystemTime::now(), extension)
}

/// The name holds the time, and the process id so that two programs never pick the same.
fn entry_at(time: SystemTime, extension: &str) -> io::Result<PathBuf> {
    let millis = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    Ok(create_folder()?.join(format!("{millis}-{}.{extension}", std::process::id())))
}
