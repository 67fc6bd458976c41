//! The temporary folder in which one confined process may write.

use std::{
    fs::{self, File},
    io,
    path::Path,
    time::Duration,
};

/// The leading dot hides the folder from a bot whose own folder contains it.
const PREFIX: &str = ".battleship-bot-";

/// The folder is deleted on drop.
pub(crate) struct ScratchFolder {
    folder: tempfile::TempDir,
    /// The lock tells other runs that the folder is in use.
    _lock: File,
}

impl ScratchFolder {
    pub fn create() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir()?;
        let lock = File::open(folder.path())?;
        _ = lock.try_lock();
        Ok(Self { folder, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Deletes the folders that a run left behind when it was ended by `kill -9`.
pub(super) fn delete_abandoned() {
    /// A younger folder may be about to be locked.
    const MIN_AGE: Duration = Duration::from_secs(10);

    let is_abandoned = |entry: &fs::DirEntry| {
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_dir)?;
        let is_old = metadata.modified().ok()?.elapsed().ok()? > MIN_AGE;
        Some(is_old && File::open(entry.path()).ok()?.try_lock().is_ok())
    };
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
        if is_ours && is_abandoned(&entry) == Some(true) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
