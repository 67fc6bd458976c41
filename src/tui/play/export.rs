//! Saving a finished match under a name that is not taken.

use std::{
    io::{BufWriter, Write},
    path::Path,
};

use crate::{
    VisualiserError, VisualiserKind, VisualiserOptions,
    model::{Battle, words::printable},
    script::record::RecordWriter,
    system::output_file::OutputFile,
};

/// Returns words for what happened.
pub(super) fn save_record(battle: &Battle, folder: &Path) -> String {
    save(folder, "record", |file| {
        Ok(file.write_all(RecordWriter::default().new_lines(battle).as_bytes())?)
    })
}

/// Returns words for what happened.
pub(super) fn save_gif(battle: &Battle, folder: &Path) -> String {
    save(folder, "gif", |file| {
        VisualiserKind::ChartGif
            .create(file, battle.rules(), &VisualiserOptions::default())?
            .close(battle)
    })
}

fn save(
    folder: &Path,
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<(), VisualiserError>,
) -> String {
    let mut paths = (1_u64..).map(|number| folder.join(format!("battleship-{number}.{extension}")));
    let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    let write_whole = || {
        let file = OutputFile::create(&path)?;
        let mut writer = BufWriter::new(file.writer()?);
        write(&mut writer)?;
        writer.flush()?;
        Ok::<_, VisualiserError>(file.commit()?)
    };
    let shown = printable(&path.display().to_string());
    match write_whole() {
        Ok(_) => format!("Saved {shown}"),
        Err(error) => format!("Cannot write {shown}: {error}"),
    }
}
