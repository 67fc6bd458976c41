//! A file that is replaced whole, or not at all.

use std::{
    fs::{self, File},
    io::{self, Seek},
    path::{Path, PathBuf},
};

use super::{interrupt::hold_signals, output_kind::OutputKind};

/// An output that is known to be writable, and that stays as it was until [`OutputFile::commit`].
#[derive(Debug)]
pub(crate) struct OutputFile {
    file: File,
    /// What to replace. `None` for a device or a pipe, which `file` writes to directly.
    target: Option<PathBuf>,
}

impl OutputFile {
    /// Fails if that would replace a file of another kind.
    pub fn create(path: &Path, kind: OutputKind) -> io::Result<Self> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if let Some(file) = standard_stream_at(path) {
            return Ok(Self { file: file?, target: None });
        }
        let target = behind_links(path);
        match File::options().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self { file, target: None }),
            Ok(_) => kind.check_replaceable(&target)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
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

    /// False for a device, a pipe, or a name that no file has yet.
    pub fn replaces_a_file(&self) -> bool {
        self.target.as_deref().is_some_and(Path::exists)
    }

    /// Puts what was written in the target's place, and returns the file, open at its end.
    /// It reaches the disk first, so that a power cut leaves either the old file or the new.
    pub fn commit(self) -> io::Result<File> {
        self.replace_target(File::sync_all)
    }

    /// For one of a great many files that can be made again. The old file goes first, so that
    /// the draft never needs a temporary name, which `kill -9` would leave behind.
    pub fn commit_unsynced(self) -> io::Result<File> {
        self.target.iter().for_each(|old| _ = fs::remove_file(old));
        self.replace_target(|_| Ok(()))
    }

    fn replace_target(mut self, sync: fn(&File) -> io::Result<()>) -> io::Result<File> {
        let Some(target) = self.target else { return Ok(self.file) };
        if !target.exists() && sync(&self.file).and_then(|()| link(&self.file, &target)).is_ok() {
            return Ok(self.file);
        }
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

/// Gives a draft its name in one step. Not every file system can.
#[cfg(target_os = "linux")]
fn link(draft: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};

    let draft = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(draft));
    Ok(linkat(CWD, draft, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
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
    is_stream(path, "/dev/stdout", "/dev/fd/1")
}

/// Whether writing to `path` is writing to standard output or to standard error.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    is_standard_output(path) || is_stream(path, "/dev/stderr", "/dev/fd/2")
}

fn is_stream(path: &Path, name: &str, other_name: &str) -> bool {
    path == name || path == other_name || is_same_file(path, name.as_ref())
}

/// The stream itself. If its file were opened again, two writers would overwrite each other.
#[cfg(unix)]
fn standard_stream_at(path: &Path) -> Option<io::Result<File>> {
    use std::os::fd::AsFd;

    is_standard_stream(path).then(|| match is_standard_output(path) {
        true => io::stdout().as_fd().try_clone_to_owned().map(File::from),
        false => io::stderr().as_fd().try_clone_to_owned().map(File::from),
    })
}

#[cfg(not(unix))]
fn standard_stream_at(_: &Path) -> Option<io::Result<File>> {
    None
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
pub(crate) fn behind_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let next = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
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

/// Fails if an output would replace an input, or another output.
pub(crate) fn refuse_clashes(inputs: &[PathBuf], outputs: &[PathBuf]) -> io::Result<()> {
    for (at, path) in outputs.iter().enumerate() {
        if inputs.iter().chain(&outputs[..at]).any(|other| is_same_file(other, path)) {
            let path = path.display();
            return Err(io::Error::other(format!(
                "{path} is in use for something else; choose another name"
            )));
        }
    }
    Ok(())
}
