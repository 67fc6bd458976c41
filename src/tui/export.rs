//! Saving a match as a record or a GIF under an unused name, unless it is saved already.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use super::inbox::{Post, Report};
use crate::{
    model::words::printable,
    script::record::Record,
    system::{output_file::OutputFile, output_kind::OutputKind},
    visualiser::{VisualiserError, chart_gif},
};

pub(super) struct Exporter {
    folder: PathBuf,
    post: Post,
    /// True until a [`Report::Saved`] arrives.
    pub is_drawing: bool,
}

impl Exporter {
    pub fn new(folder: PathBuf, post: Post) -> Self {
        Self { folder, post, is_drawing: false }
    }

    /// Returns a message that says how it went.
    pub fn save_record(&self, record: &Record) -> String {
        save(Ok(record.to_string().into()), (OutputKind::Record, "record"), &self.folder)
    }

    pub fn save_gif(&mut self, record: Record) {
        if !std::mem::replace(&mut self.is_drawing, true) {
            let folder = self.folder.clone();
            let save = move || save(chart_gif(record.battle()), (OutputKind::Gif, "gif"), &folder);
            self.post.spawn(move || Report::Saved(save()));
        }
    }

    pub fn message(&self) -> Option<String> {
        self.is_drawing.then(|| "Drawing the GIF…".to_owned())
    }
}

fn save(
    bytes: Result<Vec<u8>, VisualiserError>,
    (kind, extension): (OutputKind, &str),
    folder: &Path,
) -> String {
    let is_copy = |path: &Path| {
        let bytes = bytes.as_ref().ok();
        let has_size =
            |bytes: &&Vec<u8>| path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64);
        bytes.filter(has_size).is_some_and(|bytes| fs::read(path).is_ok_and(|old| old == *bytes))
    };
    let mut paths = (1_u64..).map(|number| folder.join(format!("battleship-{number}.{extension}")));
    let path =
        paths.find(|path| path.symlink_metadata().is_err() || is_copy(path)).unwrap_or_default();
    let shown = printable(&path.display().to_string());
    if path.exists() {
        return format!("Saved already, as {shown}");
    }
    let write_whole = || {
        let file = OutputFile::create(&path, kind)?;
        file.writer()?.write_all(&bytes?)?;
        Ok::<_, VisualiserError>(file.commit()?)
    };
    match write_whole() {
        Ok(_) => format!("Saved {shown}"),
        Err(error) => format!("Cannot write {shown}: {error}"),
    }
}
