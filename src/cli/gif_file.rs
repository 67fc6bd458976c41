//! A GIF that replaces its file only once it is complete.

use std::{
    io::BufWriter,
    path::{Path, PathBuf},
};

use super::terminal::note;
use crate::{
    model::{Battle, Rules},
    system::{
        output_file::{OutputFile, cannot_write},
        output_kind::OutputKind,
    },
    visualiser::{
        Visualiser, VisualiserError, VisualiserKind, VisualiserOptions, altered_names,
        shots_per_frame,
    },
};

pub(crate) struct GifFile {
    path: PathBuf,
    file: OutputFile,
    visualiser: Box<dyn Visualiser>,
}

impl GifFile {
    pub fn create(
        path: &Path,
        style: VisualiserKind,
        rules: &Rules,
        options: &VisualiserOptions,
    ) -> Result<Self, VisualiserError> {
        with_path_in_errors(path, || {
            let file = OutputFile::create(path, OutputKind::Gif)?;
            let visualiser = style.create(BufWriter::new(file.writer()?), rules, options)?;
            Ok(Self { path: path.to_owned(), file, visualiser })
        })
    }

    pub fn show(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        with_path_in_errors(&self.path, || self.visualiser.show(battle))
    }

    pub fn finish(mut self, battle: &Battle) -> Result<(), VisualiserError> {
        with_path_in_errors(&self.path, || {
            self.visualiser.close(battle)?;
            Ok(self.file.commit().map(drop)?)
        })
    }
}

/// Tells the user if the GIF merged shots into one frame, or altered a name.
pub(super) fn note_chart_changes(battle: &Battle, delay_ms: Option<u32>) {
    if let folded @ 2.. = shots_per_frame(battle, delay_ms) {
        note(format!(
            "to keep the GIF short, each frame folds in {folded} shots; a shorter --delay folds fewer"
        ));
    }
    for (own, drawn) in altered_names(battle) {
        note(format!("the GIF's font cannot draw all of the name `{own}`, so it shows `{drawn}`"));
    }
}

fn with_path_in_errors<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, VisualiserError>,
) -> Result<T, VisualiserError> {
    work().map_err(|error| match error {
        VisualiserError::Io(error) => cannot_write(path.display(), &error).into(),
        other => other,
    })
}
