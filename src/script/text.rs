//! Bytes to lines of text: for scripts, records, bots and prompts alike.

use std::io::{self, BufRead, Read};

/// Why there is no next line.
#[derive(Debug)]
pub(crate) enum LineError {
    Io(io::Error),
    /// The line is over the limit. These are its first bytes.
    TooLong(Vec<u8>),
}

/// Splits at LF, CRLF or CR. It never looks ahead, so it never waits for more than one line.
#[derive(Debug)]
pub(crate) struct Splitter {
    longest: usize,
    pending: Vec<u8>,
    follows_return: bool,
    bytes_read: usize,
}

impl Splitter {
    /// For lines of up to `longest` bytes.
    pub const fn new(longest: usize) -> Self {
        Self { longest, pending: Vec::new(), follows_return: false, bytes_read: 0 }
    }

    /// The next whole line. `None` if `input` runs dry first; what came of the line is kept.
    pub fn next_line(&mut self, input: &mut impl BufRead) -> Result<Option<String>, LineError> {
        loop {
            let chunk = match input.fill_buf() {
                Ok([]) => return Ok(None),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk.map_err(LineError::Io)?,
            };
            if std::mem::take(&mut self.follows_return) && chunk[0] == b'\n' {
                input.consume(1);
                continue;
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.pending.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            self.follows_return = end.is_some_and(|end| chunk[end] == b'\r');
            let taken = end.map_or(chunk.len(), |end| end + 1);
            input.consume(taken);
            self.bytes_read += taken;
            if self.pending.len() > self.longest {
                return Err(LineError::TooLong(std::mem::take(&mut self.pending)));
            } else if end.is_some() {
                return Ok(Some(decode(std::mem::take(&mut self.pending))));
            }
        }
    }

    /// At the end of the input: a last line that had no ending.
    pub fn last_line(&mut self) -> Option<String> {
        (!self.pending.is_empty()).then(|| decode(std::mem::take(&mut self.pending)))
    }

    /// The bytes of a line that has not ended yet.
    pub fn pending(&self) -> &[u8] {
        &self.pending
    }

    /// Whether the next byte may be only the second half of a CRLF.
    pub fn follows_return(&self) -> bool {
        self.follows_return
    }

    pub fn bytes_read(&self) -> usize {
        self.bytes_read
    }
}

/// A file's bytes with any byte order mark taken off, and UTF-16 turned into UTF-8.
pub(crate) fn without_byte_order_mark(file: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// UTF-8, or else Windows-1252. A comment may be in any encoding without changing how the rest of
/// its line is read, which no decoder of whole files allows.
pub(crate) fn decode(line: Vec<u8>) -> String {
    String::from_utf8(line).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let comment = bytes.iter().position(|&byte| byte == b'#').unwrap_or(bytes.len());
        let decode = |part| match std::str::from_utf8(part) {
            Ok(text) => text.into(),
            Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(part).0,
        };
        (decode(&bytes[..comment]) + decode(&bytes[comment..])).into_owned()
    })
}
