//! Bytes to lines of text: for scripts, records, bots and prompts alike.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Why there is no next line.
#[derive(Debug)]
pub(crate) enum LineError {
    Io(io::Error),
    /// The line is over the limit.
    TooLong {
        start: Vec<u8>,
        /// Whether its end was read too. If not, the next read goes on within it.
        has_ended: bool,
    },
}

/// Splits UTF-8 at LF, CRLF or CR. It never looks ahead, so it never waits for more than one line.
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
                let start = std::mem::take(&mut self.pending);
                return Err(LineError::TooLong { start, has_ended: end.is_some() });
            } else if end.is_some() {
                return Ok(Some(self.take_line()));
            }
        }
    }

    /// At the end of the input: a last line that had no ending.
    pub fn last_line(&mut self) -> Option<String> {
        (!self.pending.is_empty()).then(|| self.take_line())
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

    fn take_line(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.pending)).into_owned()
    }
}

/// Takes off any byte order mark, and turns UTF-16 that has one into UTF-8.
pub(crate) fn without_byte_order_mark(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// A whole file as UTF-8, in whichever encoding it was saved. Its first 256 KiB tell the encoding.
pub(crate) fn decoded(file: impl Read) -> io::Result<impl Read> {
    let mut file = BufReader::with_capacity(256 << 10, file);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file.fill_buf()?, false);
    // A script has too few letters to tell by, so the detector is told to expect Western Europe.
    let encoding = detector.guess(Some(b"es"), Utf8Detection::Allow);
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .strip_bom(true)
        .build(file))
}
