//! Bytes to lines and words, however the file was saved.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    ops::Range,
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{ScriptError, error::Fault};

/// One line, without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

/// A word, and where it is in its line.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

/// Besides white space: a stray byte order mark, zero-width characters, and DOS's end-of-file mark.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\x1a')
}

impl Line {
    pub fn new(number: usize, text: impl Into<String>) -> Self {
        Self { number, text: text.into() }
    }

    /// The words before any comment.
    pub fn words(&self) -> impl Iterator<Item = Word<'_>> {
        let code = self.text.split('#').next().unwrap_or_default();
        code.split(is_blank).filter(|text| !text.is_empty()).map(|text| {
            let start = text.as_ptr().addr() - self.text.as_ptr().addr();
            Word { text, span: start..start + text.len() }
        })
    }

    /// From the first word to the last.
    pub fn span(&self) -> Range<usize> {
        self.words().map(|word| word.span).reduce(|all, next| all.start..next.end).unwrap_or(0..0)
    }

    pub fn decode(number: usize, bytes: Vec<u8>) -> Self {
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            // A comment may be in any encoding, and must not change how the rest is read.
            let bytes = error.as_bytes();
            let comment = bytes.iter().position(|&byte| byte == b'#').unwrap_or(bytes.len());
            let decode = |part| match std::str::from_utf8(part) {
                Ok(text) => text.into(),
                Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(part).0,
            };
            (decode(&bytes[..comment]) + decode(&bytes[comment..])).into_owned()
        });
        Self { number, text }
    }
}

/// How much of a file is read before it is refused.
#[derive(Clone, Copy, Debug)]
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
    input: BufReader<Box<dyn Read>>,
    limits: Limits,
    /// More input may have to be waited for.
    is_stream: bool,
    bytes_read: usize,
    lines_read: usize,
    after_return: bool,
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
        Ok(Self { is_stream: !metadata.is_file(), ..Self::new(&name, file, limits) })
    }

    pub fn stdin(limits: Limits) -> Self {
        Self { is_stream: true, ..Self::new("<stdin>", io::stdin(), limits) }
    }

    pub fn new(name: &str, input: impl Read + 'static, limits: Limits) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            name: name.to_owned(),
            input: BufReader::new(Box::new(decoded)),
            limits,
            is_stream: false,
            bytes_read: 0,
            lines_read: 0,
            after_return: false,
            ended: false,
        }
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
        !self.is_stream || self.ended || self.input.buffer().len() > usize::from(self.after_return)
    }

    fn read_line(&mut self) -> Result<Option<Line>, ScriptError> {
        let mut bytes = Vec::new();
        loop {
            let chunk = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk.map_err(|error| unreadable(&self.name, &error))?,
            };
            if chunk.is_empty() {
                self.ended = true;
                return Ok((!bytes.is_empty()).then(|| self.finish_line(bytes)));
            }
            if std::mem::take(&mut self.after_return) && chunk[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            bytes.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            self.after_return = end.is_some_and(|end| chunk[end] == b'\r');
            let taken = end.map_or(chunk.len(), |end| end + 1);
            self.input.consume(taken);
            self.bytes_read += taken;
            if bytes.len() > self.limits.line_bytes() {
                return Err(self.line_too_long(bytes));
            }
            if self.is_stream && self.bytes_read > self.limits.file_bytes() {
                return Err(self.limits.file_too_large(&self.name));
            }
            if end.is_some() {
                return Ok(Some(self.finish_line(bytes)));
            }
        }
    }

    fn finish_line(&mut self, bytes: Vec<u8>) -> Line {
        self.lines_read += 1;
        Line::decode(self.lines_read, bytes)
    }

    fn line_too_long(&mut self, mut bytes: Vec<u8>) -> ScriptError {
        bytes.truncate(20);
        let start = self.finish_line(bytes);
        let cause = format!("the line is over the limit of {} KiB", self.limits.line_kib);
        let fault = Fault::new(0..start.text.len(), cause).fix("is this a text file?");
        ScriptError::in_line(&self.name, &start, fault)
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
