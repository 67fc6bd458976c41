//! A record on disk that grows with its match.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use crate::{
    model::Battle,
    script::{
        Lines,
        record::{self, Record, RecordWriter},
    },
    system::output_file::{OutputFile, cannot_write},
};

/// Leaves an existing file as it was until the first [`Recorder::save`].
#[derive(Debug)]
pub(crate) struct Recorder {
    path: PathBuf,
    writer: RecordWriter,
    draft: Option<OutputFile>,
    file: File,
}

impl Recorder {
    pub fn create(path: &Path) -> io::Result<Self> {
        let open = || {
            if is_in_play(path) {
                return Err(io::Error::other("another battleship is playing that match"));
            }
            let draft = OutputFile::create(path)?;
            let (path, writer) = (path.to_owned(), RecordWriter::default());
            Ok(Self { path, writer, file: draft.writer()?, draft: Some(draft) })
        };
        open().map_err(|error| cannot_write(path.display(), &error))
    }

    /// A recorder that goes on from `record`, which was read from `source`.
    ///
    /// The old lines are copied, which keeps their comments and drops a torn write.
    pub fn continuing(path: &Path, source: &Path, record: &Record) -> io::Result<Self> {
        let mut recorder = Self::create(path)?;
        recorder.writer = RecordWriter::continuing(record.battle());
        let copy = || {
            let mut copy = BufWriter::new(&recorder.file);
            let lines = Lines::open(source, record::LIMITS).map_err(io::Error::other)?;
            for line in lines.take(record.lines_of_play) {
                writeln!(copy, "{}", line.map_err(io::Error::other)?.text)?;
            }
            copy.flush()
        };
        copy().map_err(|error| cannot_write(path.display(), &error))?;
        Ok(recorder)
    }

    /// The file, once it holds this match.
    pub fn path(&self) -> Option<&Path> {
        self.draft.is_none().then_some(&self.path)
    }

    /// Writes what is new in `battle`, unbuffered, so that not even `kill -9` loses a move.
    pub fn save(&mut self, battle: &Battle) -> io::Result<()> {
        let mut append = || {
            self.file.write_all(self.writer.new_lines(battle).as_bytes())?;
            if let Some(draft) = self.draft.take() {
                self.file = draft.commit()?;
                // On Windows a lock would keep readers out too. Without one, play goes on all the same.
                if cfg!(unix) {
                    _ = self.file.try_lock();
                }
            }
            Ok(())
        };
        append().map_err(|error| cannot_write(self.path.display(), &error))
    }
}

/// Whether a running program is still adding to this record.
pub(crate) fn is_in_play(path: &Path) -> bool {
    let is_locked =
        |file: File| matches!(file.try_lock_shared(), Err(std::fs::TryLockError::WouldBlock));
    path.is_file() && File::open(path).is_ok_and(is_locked)
}
