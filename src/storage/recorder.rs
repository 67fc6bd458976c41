//! A record on disk that grows with its match.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use super::{lock::lock, saved};
use crate::{
    model::Battle,
    script::{
        Lines,
        record::{self, Note, Record, RecordWriter},
    },
    system::{
        output_file::{OutputFile, cannot_write, is_same_file},
        output_kind::OutputKind,
    },
};

/// Writes a record. An existing file is locked, and left unchanged until the first save.
#[derive(Debug)]
pub(crate) struct Recorder {
    path: PathBuf,
    writer: RecordWriter,
    draft: Option<OutputFile>,
    /// The file that the draft will replace, locked.
    claim: Option<File>,
    file: File,
    note_writer: NoteWriter,
    /// Whether the file already holds the start of this same match.
    is_resumed_in_place: bool,
    is_listed: bool,
    /// The copy that was made of a person's match before this one replaced its file.
    rescued: Option<PathBuf>,
}

/// Appends notes to a record that is being written. Without a record, it discards them.
#[derive(Clone, Debug, Default)]
pub(crate) struct NoteWriter(Arc<OnceLock<File>>);

impl NoteWriter {
    pub fn write(&self, note: Note) -> io::Result<()> {
        self.0.get().map_or(Ok(()), |mut file| file.write_all(format!("{note}\n").as_bytes()))
    }
}

impl Recorder {
    pub fn create(path: &Path) -> io::Result<Self> {
        let open = || {
            let claim = (cfg!(unix) && path.is_file()).then(|| File::open(path).ok()).flatten();
            claim.iter().try_for_each(|file| lock(file, path))?;
            let draft = OutputFile::create(path, OutputKind::Record)?;
            Ok(Self {
                path: path.to_owned(),
                writer: RecordWriter::default(),
                file: draft.writer()?,
                draft: Some(draft),
                claim,
                note_writer: NoteWriter::default(),
                is_resumed_in_place: false,
                is_listed: false,
                rescued: None,
            })
        };
        open().map_err(|error| cannot_write(path.display(), &error))
    }

    /// Continues `record`, which must have been read from `source` after this recorder was created.
    ///
    /// It copies the old lines, which keeps their comments and drops an incomplete last line.
    pub fn continuing(mut self, source: &Path, record: &Record) -> io::Result<Self> {
        self.writer = RecordWriter::continuing(record.battle());
        self.is_resumed_in_place = is_same_file(source, &self.path);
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

    /// Adds this match to the history at the first [`Recorder::save`].
    pub fn list_in_history(&mut self) -> io::Result<()> {
        self.is_listed = true;
        saved::create_folder().map(drop)
    }

    /// If the file held a person's match, the copy of that in the data folder.
    pub fn take_rescued(&mut self) -> Option<PathBuf> {
        self.rescued.take()
    }

    /// The writer works from the first [`Recorder::save`] on.
    pub fn note_writer(&self) -> NoteWriter {
        self.note_writer.clone()
    }

    /// The file, once it holds this match.
    pub fn path(&self) -> Option<&Path> {
        self.draft.is_none().then_some(&self.path)
    }

    /// Writes what is new in `battle`, unbuffered, so that not even `kill -9` loses a move.
    pub fn save(&mut self, battle: &Battle) -> io::Result<()> {
        let mut append = || {
            self.file.write_all(self.writer.new_lines(battle).as_bytes())?;
            self.draft.take().map_or(Ok(()), |draft| self.replace_old_file(draft))
        };
        append().map_err(|error| cannot_write(self.path.display(), &error))
    }

    fn replace_old_file(&mut self, draft: OutputFile) -> io::Result<()> {
        if draft.replaces_a_file() && !self.is_resumed_in_place {
            self.rescued = saved::rescue(&self.path).map_err(|error| {
                io::Error::other(format!(
                    "it holds a person's match, which cannot be copied to the data folder: {error}"
                ))
            })?;
        }
        self.file = draft.commit()?;
        self.claim = None;
        lock(&self.file, &self.path)?;
        _ = self.note_writer.0.set(self.file.try_clone()?);
        if self.is_listed {
            // Ignore a failure, since the record itself is safe.
            _ = saved::remember(&self.path);
        }
        Ok(())
    }
}
