//! A record on disk that grows with its match.

use std::{
    fs::{File, TryLockError},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::Duration,
};

use same_file::Handle;

use crate::{
    model::Battle,
    script::{
        Lines,
        record::{self, Note, Record, RecordWriter},
    },
    system::output_file::{OutputFile, cannot_write},
};

/// Leaves an existing file as it was until the first [`Recorder::save`], and keeps other recorders off it.
#[derive(Debug)]
pub(crate) struct Recorder {
    path: PathBuf,
    writer: RecordWriter,
    draft: Option<OutputFile>,
    /// The file that the draft will replace, locked.
    claim: Option<File>,
    file: File,
    margin: Margin,
}

/// Where notes are added to a record that is being written. Without a record, they go nowhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct Margin(Arc<OnceLock<File>>);

impl Margin {
    #[cfg(feature = "tui")]
    pub fn write(&self, note: Note) -> io::Result<()> {
        self.0.get().map_or(Ok(()), |mut file| file.write_all(format!("{note}\n").as_bytes()))
    }
}

impl Recorder {
    pub fn create(path: &Path) -> io::Result<Self> {
        let open = || {
            let claim = (cfg!(unix) && path.is_file()).then(|| File::open(path).ok()).flatten();
            claim.iter().try_for_each(|file| lock(file, path))?;
            let draft = OutputFile::create(path)?;
            let (path, writer, margin) =
                (path.to_owned(), RecordWriter::default(), Margin::default());
            Ok(Self { path, writer, file: draft.writer()?, draft: Some(draft), claim, margin })
        };
        open().map_err(|error| cannot_write(path.display(), &error))
    }

    /// Goes on from `record`, which was read from `source` after this recorder was made.
    ///
    /// The old lines are copied, which keeps their comments and drops a torn write.
    pub fn continuing(mut self, source: &Path, record: &Record) -> io::Result<Self> {
        self.writer = RecordWriter::continuing(record.battle());
        let copy = || {
            let mut copy = BufWriter::new(&self.file);
            let mut notes: Vec<_> = record.notes.iter().map(Note::to_string).collect();
            let lines = Lines::open(source, record::LIMITS).map_err(io::Error::other)?;
            for line in lines.take(record.lines_of_play) {
                let text = line.map_err(io::Error::other)?.text;
                notes.retain(|note| *note != text);
                writeln!(copy, "{text}")?;
            }
            notes.iter().try_for_each(|note| writeln!(copy, "{note}"))?;
            copy.flush()
        };
        copy().map_err(|error| cannot_write(self.path.display(), &error))?;
        Ok(self)
    }

    /// It takes notes from the first [`Recorder::save`] on.
    pub fn margin(&self) -> Margin {
        self.margin.clone()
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
                self.claim = None;
                lock(&self.file, &self.path)?;
                _ = self.margin.0.set(self.file.try_clone()?);
            }
            Ok(())
        };
        append().map_err(|error| cannot_write(self.path.display(), &error))
    }
}

/// Fails if another program has the record at `path`, or has put another in the place of `file`.
fn lock(file: &File, path: &Path) -> io::Result<()> {
    // On Windows a lock would keep readers out too.
    if !cfg!(unix) || !file.metadata()?.is_file() {
        return Ok(());
    }
    // Where the file system has no locks, play goes on all the same.
    let is_held = || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    // `is_in_play` holds a lock too, for an instant.
    let is_taken = is_held() && {
        std::thread::sleep(Duration::from_millis(50));
        is_held()
    };
    let own = Handle::from_file(file.try_clone()?)?;
    if is_taken || Handle::from_path(path).is_ok_and(|there| there != own) {
        return Err(io::Error::other("another battleship is playing that match"));
    }
    Ok(())
}

/// Whether a running program is still adding to this record.
#[cfg(feature = "tui")]
pub(crate) fn is_in_play(path: &Path) -> bool {
    let is_locked = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    path.is_file() && File::open(path).is_ok_and(is_locked)
}
