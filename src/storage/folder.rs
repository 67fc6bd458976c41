//! Writing in the data folder, which holds fleets and keys that are for its owner alone.

use std::{
    io::{self, Write},
    path::Path,
};

use serde::Serialize;

use crate::system::private;

/// The file is replaced whole, and only its owner can read it.
pub(super) fn save_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    private::create_folder(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(draft, "{}", serde_json::to_string_pretty(value)?)?;
    Ok(draft.persist(path).map(drop)?)
}
