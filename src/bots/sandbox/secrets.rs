//! The files that no bot of a run may read, wherever they lie.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use crate::system::{data_folder::data_folder, output_kind::OutputKind};

#[derive(Debug)]
pub(crate) struct Secrets {
    /// The run's outputs, the data folder, and the files behind the standard streams.
    pub(super) paths: Vec<PathBuf>,
    /// The scripts that play in the run. A bot may read one only if its own command names it.
    pub(super) scripts: Vec<PathBuf>,
    seed: Option<String>,
}

impl Secrets {
    pub fn new(files: &[PathBuf], scripts: &[PathBuf], seed: Option<i64>) -> Self {
        /// A shorter seed could appear in any file by chance.
        const MIN_DIGITS: usize = 10;

        let streams = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].map(PathBuf::from);
        let streams = streams.into_iter().filter(|stream| stream.is_file());
        let paths = files.iter().cloned().chain(streams).chain(data_folder().ok());
        Self {
            // An output may be `/dev/null`, which is no secret.
            paths: paths.map(|path| real_path(&path)).filter(|path| !is_device(path)).collect(),
            scripts: scripts.iter().map(|path| real_path(path)).collect(),
            seed: seed.map(|seed| seed.to_string()).filter(|seed| seed.len() >= MIN_DIGITS),
        }
    }

    /// Whether a file in a bot's own folder could reveal a fleet or the seed.
    pub(super) fn may_be_in(&self, file: &Path) -> bool {
        // An empty file may be about to get the run's output, as from `tee`.
        let is_empty = fs::metadata(file).is_ok_and(|file| file.len() == 0);
        if is_empty {
            return file.extension().is_none_or(|extension| extension != "py");
        }
        // It may be from another shard, or from an earlier run with the same seed.
        let kind = OutputKind::of_contents(file);
        matches!(kind, Some(OutputKind::Log | OutputKind::Record | OutputKind::Results))
            || self.seed.as_ref().is_some_and(|seed| start_of(file).contains(seed))
    }
}

fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

fn start_of(file: &Path) -> String {
    let mut bytes = Vec::new();
    _ = File::open(file).and_then(|file| file.take(64 << 10).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// `path` without links or `..`, whether it exists yet or not.
pub(super) fn real_path(path: &Path) -> PathBuf {
    let path = crate::system::output_file::behind_links(path);
    let absolute = std::path::absolute(&path).unwrap_or(path);
    let real = absolute.ancestors().find_map(|existing| {
        let rest = absolute.strip_prefix(existing).ok()?;
        Some(existing.canonicalize().ok()?.components().chain(rest.components()).collect())
    });
    real.unwrap_or(absolute)
}
