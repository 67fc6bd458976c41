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

/// Unbuffered, so that it is whole however the program ends.
#[derive(Debug)]
pub(crate) struct Log {
    path: PathBuf,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    /// The first failure takes the file's place. It is no bot's fault, so it waits for the end.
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

    /// Replaces the older log, once nothing can refuse the run any more.
    pub fn begin(&self) -> io::Result<()> {
        let mut state = self.state();
        if let Some(draft) = state.draft.take() {
            state.file = draft.commit();
        }
        drop(state);
        self.check()
    }

    /// Tells whether everything was written.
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
