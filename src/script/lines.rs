//! Reading a script or a record line by line, within its limits.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Read},
    path::Path,
    sync::Arc,
};

use super::text::{LineError, Splitter, decoded, without_byte_order_mark};
use super::{Line, ScriptError, error::Fault};

pub(super) const SAVE_AS_TEXT: &str = "save the commands as plain text, in a .txt file";

/// How each kind of file starts that gets handed in for a script.
const DOCUMENTS: [(&str, &str); 4] = [
    ("{\\rtf", "an RTF document"),
    ("%PDF-", "a PDF document"),
    ("PK\x03\x04", "a word processor's document or a ZIP archive"),
    // These are the bytes of its signature that are the same in every encoding.
    ("\x11\x1a", "a Word document"),
];

/// How much of a file is read before it is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub file_mib: usize,
    pub line_kib: usize,
}

impl Limits {
    pub const SCRIPT: Self = Self { file_mib: 16, line_kib: 4 };

    pub fn line_bytes(self) -> usize {
        self.line_kib << 10
    }

    pub fn file_bytes(self) -> usize {
        self.file_mib << 20
    }

    pub fn file_too_large(self, name: &str) -> ScriptError {
        ScriptError::in_file(name, format!("the file is over the limit of {} MiB", self.file_mib))
    }
}

/// Reads lines one at a time, so that a pipe is not waited on for more than is needed.
pub(crate) struct Lines {
    name: String,
    input: BufReader<Box<dyn Read + Send>>,
    limits: Limits,
    /// More input may have to be waited for.
    is_stream: bool,
    splitter: Splitter,
    lines_read: usize,
    ended: bool,
}

impl Lines {
    pub fn open(path: &Path, limits: Limits) -> Result<Self, ScriptError> {
        let name = path.display().to_string();
        if path.is_dir() {
            return Err(ScriptError::in_file(&name, "this is a folder, not a file"));
        }
        let failed = |error| unreadable(&name, &error);
        let file = File::open(path).map_err(failed)?;
        let metadata = file.metadata().map_err(failed)?;
        if metadata.len() > limits.file_bytes() as u64 {
            return Err(limits.file_too_large(&name));
        }
        if metadata.is_file() {
            return Ok(Self::new(&name, decoded(file).map_err(failed)?, limits));
        }
        Ok(Self { is_stream: true, ..Self::new(&name, file, limits) })
    }

    pub fn stdin(limits: Limits) -> Self {
        Self { is_stream: true, ..Self::new("<stdin>", io::stdin(), limits) }
    }

    pub fn new(name: &str, input: impl Read + Send + 'static, limits: Limits) -> Self {
        Self::of_utf8(name, without_byte_order_mark(input), limits)
    }

    pub fn of_text(name: &str, text: &str, limits: Limits) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self::of_utf8(name, Cursor::new(text.to_owned()), limits)
    }

    fn of_utf8(name: &str, input: impl Read + Send + 'static, limits: Limits) -> Self {
        Self {
            name: name.to_owned(),
            input: BufReader::new(Box::new(input)),
            limits,
            is_stream: false,
            splitter: Splitter::new(limits.line_bytes()),
            lines_read: 0,
            ended: false,
        }
    }

    /// All the lines, for [`Lines::of_kept`] to read any number of times.
    pub fn keep(self) -> Result<Arc<[u8]>, ScriptError> {
        let lines = self.map(|line| line.map(|line| line.text + "\n"));
        Ok(lines.collect::<Result<String, _>>()?.into_bytes().into())
    }

    pub fn of_kept(name: &str, kept: Arc<[u8]>) -> Self {
        // A stray byte from a pipe has become a replacement character, which takes three.
        let limits = Limits { line_kib: 3 * Limits::SCRIPT.line_kib, ..Limits::SCRIPT };
        Self::new(name, Cursor::new(kept), limits)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the input is used up. Right after a line, that means the line had no ending.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Whether the next line can be had without waiting.
    pub fn is_ready(&self) -> bool {
        !self.is_stream
            || self.ended
            || self.input.buffer().len() > usize::from(self.splitter.follows_return())
    }

    fn read_line(&mut self) -> Result<Option<Line>, ScriptError> {
        let text = match self.splitter.next_line(&mut self.input) {
            Err(LineError::Io(error)) => return Err(unreadable(&self.name, &error)),
            Err(LineError::TooLong { start, .. }) => {
                let start = Line::new(self.lines_read + 1, String::from_utf8_lossy(&start[..20]));
                return Err(self.document(&start).unwrap_or_else(|| self.line_too_long(&start)));
            }
            Ok(_) if self.is_stream && self.splitter.bytes_read() > self.limits.file_bytes() => {
                return Err(self.limits.file_too_large(&self.name));
            }
            Ok(text) => text,
        };
        self.ended = text.is_none();
        self.lines_read += 1;
        let Some(text) = text.or_else(|| self.splitter.last_line()) else { return Ok(None) };
        let line = Line::new(self.lines_read, text);
        self.document(&line).map_or(Ok(Some(line)), Err)
    }

    /// The error for a script whose first line shows it to be another kind of file.
    fn document(&self, line: &Line) -> Option<ScriptError> {
        if line.number > 1 || self.limits != Limits::SCRIPT {
            return None;
        }
        let ascii: String = line.text.chars().filter(char::is_ascii).take(8).collect();
        let (_, kind) = DOCUMENTS.iter().find(|(start, _)| ascii.starts_with(start))?;
        let fault = Fault::new(0..0, format!("this is not a plain-text script, but {kind}"));
        Some(ScriptError::in_line(&self.name, &Line::new(1, ""), fault.fix(SAVE_AS_TEXT)))
    }

    fn line_too_long(&self, start: &Line) -> ScriptError {
        let cause = format!("the line is over the limit of {} KiB", self.limits.line_kib);
        let fault = Fault::new(0..start.text.len(), cause).fix("is this a text file?");
        ScriptError::in_line(&self.name, start, fault)
    }
}

impl Iterator for Lines {
    type Item = Result<Line, ScriptError>;

    /// An error is the last item.
    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        self.read_line().inspect_err(|_| self.ended = true).transpose()
    }
}

fn unreadable(name: &str, error: &io::Error) -> ScriptError {
    ScriptError::in_file(name, format!("cannot read it: {error}"))
}
