//! A file that is replaced whole, or not at all.

use std::{
    fs::{self, File},
    io::{self, Seek},
    path::{Path, PathBuf},
};

use super::interrupt::hold_signals;

/// An output that is known to be writable, and that stays as it was until [`OutputFile::commit`].
#[derive(Debug)]
pub(crate) struct OutputFile {
    file: File,
    /// What to replace. `None` for a device or a pipe, which `file` writes to directly.
    target: Option<PathBuf>,
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        match File::options().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() || is_standard_output(path) => {
                return Ok(Self { file, target: None });
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let target = behind_links(path);
        if target.file_name().is_none() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "that names no file"));
        }
        // The draft has no name, so not even `kill -9` leaves it behind.
        let file = tempfile::tempfile_in(folder_of(&target)).map_err(without_draft_name)?;
        Ok(Self { file, target: Some(target) })
    }

    /// A handle to write the contents through.
    pub fn writer(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// Puts what was written in the target's place, and returns the file, open at its end.
    /// It reaches the disk first, so that a power cut leaves either the old file or the new.
    pub fn commit(self) -> io::Result<File> {
        self.replace_target(File::sync_all)
    }

    /// For one of a great many files that can be made again.
    pub fn commit_unsynced(self) -> io::Result<File> {
        self.replace_target(|_| Ok(()))
    }

    fn replace_target(mut self, sync: fn(&File) -> io::Result<()>) -> io::Result<File> {
        let Some(target) = self.target else { return Ok(self.file) };
        #[cfg_attr(not(unix), expect(unused_mut, reason = "only Unix has a mode to set"))]
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));

        let _no_signal_while_the_draft_has_a_name = hold_signals();
        let mut draft = builder.tempfile_in(folder_of(&target)).map_err(without_draft_name)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        self.file.rewind()?;
        io::copy(&mut self.file, draft.as_file_mut())?;
        sync(draft.as_file())?;
        Ok(draft.persist(&target)?)
    }
}

/// `error`, saying what could not be written.
pub(crate) fn cannot_write(what: impl std::fmt::Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {what}: {error}"))
}

/// Whether two paths lead to one regular file, be it there yet or not.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        // Comparing opens both, which could wait for ever on a pipe.
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    let place = |path| {
        let path = behind_links(path);
        Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
    };
    place(a).is_some_and(|a| Some(a) == place(b))
}

/// Whether writing to `path` is writing to standard output.
pub(crate) fn is_standard_output(path: &Path) -> bool {
    let stdout = Path::new("/dev/stdout");
    path == stdout || is_same_file(path, stdout)
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The draft's random name means nothing to the user.
fn without_draft_name(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist"),
        kind => kind.into(),
    }
}
