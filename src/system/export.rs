//! Files that are written once the work is done.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{
    output_file::{OutputFile, cannot_write},
    output_kind::OutputKind,
};

/// A file that is known to be writable. Its errors name it.
pub(crate) struct Export {
    path: PathBuf,
    file: OutputFile,
}

impl Export {
    pub fn create(path: &Path, kind: OutputKind) -> io::Result<Self> {
        let file =
            OutputFile::create(path, kind).map_err(|error| cannot_write(path.display(), &error))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn save(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let save = || {
            let mut writer = BufWriter::new(self.file.writer()?);
            write(&mut writer)?;
            writer.flush()?;
            self.file.commit()
        };
        save().map(drop).map_err(|error| cannot_write(self.path.display(), &error))
    }
}
