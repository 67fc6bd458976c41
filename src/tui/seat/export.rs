//! Saving a finished match under a name that is not taken.

use std::{io::Write, path::Path};

use crate::{
    model::{Battle, words::printable},
    script::record::RecordWriter,
    system::output_file::OutputFile,
    visualiser::{VisualiserError, chart_gif},
};

#[derive(Clone, Copy)]
pub(in crate::tui) enum Format {
    Record,
    Gif,
}

/// Returns words for what happened.
pub(in crate::tui) fn save(battle: &Battle, format: Format, folder: &Path) -> String {
    let (extension, bytes) = match format {
        Format::Record => ("record", Ok(RecordWriter::default().new_lines(battle).into())),
        Format::Gif => ("gif", chart_gif(battle)),
    };
    let mut paths = (1_u64..).map(|number| folder.join(format!("battleship-{number}.{extension}")));
    let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    let write_whole = || {
        let file = OutputFile::create(&path)?;
        file.writer()?.write_all(&bytes?)?;
        Ok::<_, VisualiserError>(file.commit()?)
    };
    let shown = printable(&path.display().to_string());
    match write_whole() {
        Ok(_) => format!("Saved {shown}"),
        Err(error) => format!("Cannot write {shown}: {error}"),
    }
}
