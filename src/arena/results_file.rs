//! Appending to a results file, which one run at a time may lock.

use std::{
    fs::{File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Results, series_result::SeriesResult, settings::Settings};
use crate::system::{
    output_file::{OutputFile, behind_links, cannot_write, is_standard_stream},
    output_kind::OutputKind,
};

/// A results file that has been locked and read, but not changed.
pub(crate) struct ClaimedResults {
    path: PathBuf,
    /// `None` unless a regular file already existed.
    file: Option<File>,
    pub earlier: Option<Results>,
}

impl ClaimedResults {
    /// Locks the file before reading it, so that nobody can append to it afterwards.
    pub fn claim(path: &Path) -> io::Result<Self> {
        if !path.is_file() || is_standard_stream(path) {
            return Ok(Self { path: path.to_owned(), file: None, earlier: None });
        }
        let file = File::options().read(true).append(true).open(path).and_then(locked);
        let file = file.map_err(|error| cannot_write(path.display(), &error))?;
        let earlier = Results::of_file(&file, path)?;
        Ok(Self { path: path.to_owned(), file: Some(file), earlier })
    }

    /// The settings to resume with. It fails if the file holds a different tournament from `now`.
    pub fn continued_as(&self, now: Settings) -> io::Result<Settings> {
        let Some(Results { settings: before, .. }) = &self.earlier else { return Ok(now) };
        let mut merged = before.clone();
        let difference = match merged.merge(&now) {
            Err(what) => what,
            Ok(()) if now.format.games < before.format.games => {
                format!("--games, which was {} and may only grow", before.format.games)
            }
            Ok(()) if now.shard != before.shard => "--shard".to_owned(),
            Ok(()) => return Ok(merged),
        };
        Err(io::Error::other(format!(
            "{} holds another tournament: it differs in {difference}; give the same settings, or another file",
            self.path.display()
        )))
    }

    /// Removes any incomplete last line, and writes the heading unless the file has it already.
    pub fn begin(self, settings: &Settings) -> io::Result<(ResultsFile, Option<Results>)> {
        let Self { path, file, earlier } = self;
        let begin = || {
            let mut file = file.map_or_else(|| create(&path), Ok)?;
            if file.metadata()?.is_file() && !is_standard_stream(&path) {
                truncate(&path, &file, earlier.as_ref().map_or(0, |results| results.whole_length))?;
            }
            if earlier.as_ref().is_some_and(|results| !results.ends_a_line) {
                writeln!(file)?;
            }
            if earlier.as_ref().is_none_or(|results| results.settings != *settings) {
                file.write_all(Results::heading_line(settings).as_bytes())?;
            }
            Ok(file)
        };
        let file = begin().map_err(|error| cannot_write(path.display(), &error))?;
        Ok((ResultsFile { path, file }, earlier))
    }
}

/// Makes a new file, or opens a device or a pipe.
fn create(path: &Path) -> io::Result<File> {
    let began_meanwhile =
        || io::Error::other("another battleship has begun it meanwhile; run this again to go on");
    if path.exists() && !path.is_file() || is_standard_stream(path) {
        return OutputFile::create(path, OutputKind::Results)?.commit();
    }
    let file = match File::options().append(true).create_new(true).open(behind_links(path)) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(began_meanwhile()),
        file => file.and_then(locked),
    }?;
    if file.metadata()?.len() > 0 { Err(began_meanwhile()) } else { Ok(file) }
}

fn truncate(path: &Path, file: &File, length: u64) -> io::Result<()> {
    if file.metadata()?.len() <= length {
        return Ok(());
    }
    // On Windows, a file that is open for appending cannot be truncated.
    File::options().write(true).open(path)?.set_len(length)
}

fn locked(file: File) -> io::Result<File> {
    // On Windows a lock would block readers too. Where locks are unsupported, play without one.
    if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(io::Error::other("another battleship is adding to it"));
    }
    Ok(file)
}

/// The file is unbuffered, so not even `kill -9` loses a finished series.
pub(crate) struct ResultsFile {
    path: PathBuf,
    file: File,
}

impl ResultsFile {
    pub(super) fn append(&mut self, result: &SeriesResult) -> io::Result<()> {
        self.file
            .write_all(Results::series_line(result).as_bytes())
            .map_err(|error| cannot_write(self.path.display(), &error))
    }
}
