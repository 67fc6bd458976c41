//! The file that keeps every exchange with every bot.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{
    model::words::printable,
    system::{
        output_file::{OutputFile, cannot_write},
        output_kind::OutputKind,
    },
};

/// The log is unbuffered, so it is complete however the program ends.
#[derive(Debug)]
pub(crate) struct Log {
    path: PathBuf,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    /// The file, or the first write error. That is no bot's fault, so it is reported at the end.
    file: io::Result<File>,
    draft: Option<OutputFile>,
}

impl Log {
    /// An older log stays as it is until [`Log::begin`].
    pub fn create(path: &Path) -> io::Result<Self> {
        let draft = OutputFile::create(path, OutputKind::Log)
            .map_err(|error| cannot_write(path.display(), &error))?;
        let state = State { file: draft.writer(), draft: Some(draft) };
        Ok(Self { path: path.to_owned(), state: Mutex::new(state) })
    }

    /// Replaces the older log. Call it once the run has passed all its checks.
    pub fn begin(&self) -> io::Result<()> {
        let mut state = self.state();
        if let Some(draft) = state.draft.take() {
            state.file = draft.commit();
        }
        drop(state);
        self.check()
    }

    /// Returns the first write error, if there was one.
    pub fn check(&self) -> io::Result<()> {
        let state = self.state();
        state.file.as_ref().map(drop).map_err(|error| cannot_write(self.path.display(), error))
    }

    pub(super) fn write(&self, process: u32, sign: char, text: &str) {
        let mut state = self.state();
        if let Ok(file) = &mut state.file
            && let Err(error) =
                file.write_all(format!("[{process}] {sign} {}\n", printable(text)).as_bytes())
        {
            state.file = Err(error);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
