//! Writing in the data folder, which holds fleets and keys that are for its owner alone.

use std::{
    fs::DirBuilder,
    io::{self, Write},
    path::Path,
};

use serde::Serialize;

/// Makes `folder` and those above it, where they are missing.
pub(super) fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The file is replaced whole, and only its owner can read it.
pub(super) fn save_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    create_private(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(draft, "{}", serde_json::to_string_pretty(value)?)?;
    Ok(draft.persist(path).map(drop)?)
}
