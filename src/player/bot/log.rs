//! The file that keeps every exchange with every bot.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::{
    model::words::printable,
    system::output_file::{OutputFile, cannot_write},
};

/// Unbuffered, so that it is whole however the program ends.
#[derive(Debug)]
pub(crate) struct Log {
    path: PathBuf,
    /// The first failure takes the file's place: it is no bot's fault, so it waits for the end.
    file: Mutex<io::Result<std::fs::File>>,
}

impl Log {
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = OutputFile::create(path)
            .and_then(OutputFile::commit)
            .map_err(|error| cannot_write(path.display(), &error))?;
        Ok(Self { path: path.to_owned(), file: Mutex::new(Ok(file)) })
    }

    /// Tells whether everything was written.
    pub fn check(&self) -> io::Result<()> {
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.as_ref().map(drop).map_err(|error| cannot_write(self.path.display(), error))
    }

    pub(super) fn write(&self, process: u32, sign: char, text: &str) {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(open) = &mut *file
            && let Err(error) =
                open.write_all(format!("[{process}] {sign} {}\n", printable(text)).as_bytes())
        {
            *file = Err(error);
        }
    }
}
