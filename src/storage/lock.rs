//! The lock that keeps two programs from adding to one record.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    time::Duration,
};

use same_file::Handle;

/// Fails if another program has locked the record at `path`, or has replaced `file` there.
pub(super) fn lock(file: &File, path: &Path) -> io::Result<()> {
    // On Windows a lock would keep readers out too.
    if !cfg!(unix) || !file.metadata()?.is_file() {
        return Ok(());
    }
    // If the file system has no locks, play without one.
    let is_held = || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    // `is_in_play` holds the lock for an instant, so try twice.
    let is_taken = is_held() && {
        std::thread::sleep(Duration::from_millis(50));
        is_held()
    };
    let own = Handle::from_file(file.try_clone()?)?;
    if is_taken || Handle::from_path(path).is_ok_and(|there| there != own) {
        return Err(io::Error::other("another battleship is playing that match"));
    }
    Ok(())
}

/// Whether a running program is still adding to this record.
pub(crate) fn is_in_play(path: &Path) -> bool {
    let is_locked = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    path.is_file() && File::open(path).is_ok_and(is_locked)
}
