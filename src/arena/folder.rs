//! The scripts in a folder, as `check` and `tournament` both find them.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::model::words::{counted, first_few};

const MAX_FILES: usize = 10_000;
/// What `battleship` itself may have written there.
const OUTPUT_EXTENSIONS: [&str; 5] = ["csv", "gif", "html", "record", "results"];

/// Every file at any depth, in the order of their paths. Any file may be what a student handed in,
/// so `note` is told of those that are left out, unless they are litter.
pub(crate) fn scripts_in(folder: &Path, note: &dyn Fn(&str)) -> io::Result<Vec<PathBuf>> {
    let refusal = |why: String| io::Error::other(format!("the folder {} {why}", folder.display()));
    // A link to a folder is not followed, since it may lead in a circle.
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(|error| refusal(format!("cannot be read: {error}")))?;
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
        if files.len() > MAX_FILES {
            return Err(refusal(format!("is over the limit of {MAX_FILES} files")));
        }
    }
    files.sort_unstable();
    let (scripts, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|path| may_be_script(path));
    if !others.is_empty() {
        let names: Vec<_> = others.iter().map(|path| path.display()).collect();
        let count = counted(names.len(), "file");
        note(&format!("passing over {count} that no script would be: {}", first_few(&names, 5)));
    }
    if scripts.is_empty() {
        return Err(refusal("holds no script".to_owned()));
    }
    Ok(scripts)
}

/// What operating systems and editors leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || is_download_mark(name.as_ref())
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// What Windows leaves beside a downloaded file that is copied to WSL. Even a `*` matches it.
pub(crate) fn is_download_mark(path: &Path) -> bool {
    path.to_string_lossy().ends_with("Zone.Identifier")
}

/// A broken link may have led to a script. A pipe is left out, since opening it could wait for ever.
fn may_be_script(path: &Path) -> bool {
    let is_output = OUTPUT_EXTENSIONS.iter().any(|end| path.extension() == Some(end.as_ref()));
    !is_output && (path.is_file() || !path.exists())
}
