//! Files that are written once the work is done, and tables as CSV.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::{
    model::words::printable,
    system::output_file::{OutputFile, cannot_write},
};

/// A file that is known to be writable. Its errors name it.
pub(crate) struct Export {
    path: PathBuf,
    file: OutputFile,
}

impl Export {
    pub fn create(path: &Path) -> io::Result<Self> {
        let file =
            OutputFile::create(path).map_err(|error| cannot_write(path.display(), &error))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn save(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let Self { path, file } = self;
        let written =
            file.writer().and_then(|mut writer| write(&mut writer)).and_then(|()| file.commit());
        written.map(drop).map_err(|error| cannot_write(path.display(), &error))
    }
}

/// Text stays text: a spreadsheet would take some for a formula, unless an apostrophe leads it.
pub(crate) fn csv<const N: usize>(
    output: impl Write,
    heading: [&str; N],
    rows: impl Iterator<Item = [Value; N]>,
) -> io::Result<()> {
    let cell = |value: Value| match value {
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", printable(&text))
        }
        Value::String(text) => printable(&text),
        Value::Null => String::new(),
        number => number.to_string(),
    };
    let mut writer = ::csv::Writer::from_writer(output);
    writer.write_record(heading)?;
    rows.into_iter().try_for_each(|row| writer.write_record(row.map(cell)))?;
    writer.flush()
}
