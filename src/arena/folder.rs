//! The scripts in a folder, as `check` and `tournament` both find them.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::model::words::{counted, first_few};

const MAX_FILES: usize = 10_000;
const OUTPUT_EXTENSIONS: [&str; 5] = ["csv", "gif", "html", "record", "results"];

/// The scripts at any depth, sorted by path. Any file could be a student's submission, so `note` is
/// told which files were left out, apart from junk files.
pub(crate) fn scripts_in(folder: &Path, note: &dyn Fn(&str)) -> io::Result<Vec<PathBuf>> {
    let refusal = |why: String| io::Error::other(format!("the folder {} {why}", folder.display()));
    // Links to folders are not followed, since they may form a cycle.
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| !is_junk(&entry.file_name().to_string_lossy())) {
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

/// Whether this is a file that operating systems or editors leave behind.
fn is_junk(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || is_download_mark(name.as_ref())
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Windows leaves such a file beside a download that is copied to WSL, and a `*` matches it.
pub(crate) fn is_download_mark(path: &Path) -> bool {
    path.to_string_lossy().ends_with("Zone.Identifier")
}

/// A broken link may have led to a script. A pipe is left out, since opening it could wait for ever.
fn may_be_script(path: &Path) -> bool {
    let is_output = OUTPUT_EXTENSIONS.iter().any(|end| path.extension() == Some(end.as_ref()));
    !is_output && (path.is_file() || !path.exists())
}
