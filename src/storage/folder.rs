//! Writing in the data folder, which holds fleets and keys that are for its owner alone.

use std::{
    io::{self, Write},
    path::Path,
};

use serde::Serialize;

use crate::system::private;

/// The file is replaced whole or not at all, and only its owner can read it.
pub(super) fn save(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    private::create_folder(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // This makes the new name outlast a power cut. Not every system can sync a folder.
    _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

pub(super) fn save_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    save(path, &(serde_json::to_string_pretty(value)? + "\n"))
}
