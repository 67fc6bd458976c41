//! What a bot writes: from bytes to lines, and from a line to a move or a forfeit.

use std::collections::VecDeque;

use crate::{
    model::{ForfeitReason, Rules, words::quoted},
    script::text::{LineError, Splitter},
    script::{Command, Fault, Limits, Line},
};

/// A kind of forfeit, and a message that explains it.
pub(crate) type Offence = (ForfeitReason, String);

/// A bot's standard output, which comes in pieces of any size.
pub(crate) struct Output {
    unread: VecDeque<u8>,
    splitter: Splitter,
    pub has_ended: bool,
    pub has_had_a_line: bool,
}

impl Default for Output {
    fn default() -> Self {
        let splitter = Splitter::new(Limits::SCRIPT.line_bytes());
        Self { unread: VecDeque::new(), splitter, has_ended: false, has_had_a_line: false }
    }
}

impl Output {
    /// Appends `piece`. An empty piece marks the end of the output.
    pub fn add(&mut self, piece: &[u8]) {
        self.has_ended |= piece.is_empty();
        self.unread.extend(piece);
    }

    /// Whether [`Output::take_line`] has consumed every byte.
    pub fn is_drained(&self) -> bool {
        self.unread.is_empty()
    }

    /// Whether everything not yet returned as a line is white space.
    pub fn is_blank(&self) -> bool {
        self.splitter.pending().iter().chain(&self.unread).all(u8::is_ascii_whitespace)
    }

    pub fn discard(&mut self) {
        self.unread.clear();
    }

    /// The next non-empty line, if it has arrived.
    pub fn take_line(&mut self) -> Result<Option<Line>, Offence> {
        loop {
            let text = match self.splitter.next_line(&mut self.unread) {
                Ok(None) if self.has_ended => Ok(self.splitter.last_line()),
                text => text,
            };
            self.has_had_a_line |= !matches!(text, Ok(None));
            match text {
                Ok(Some(text)) if text.is_empty() => {}
                Ok(text) => return Ok(text.map(|text| Line::new(0, text))),
                Err(LineError::Io(_)) => unreachable!("it reads from memory"),
                Err(LineError::TooLong { start, .. }) => {
                    let start = String::from_utf8_lossy(&start[..40]) + "…";
                    let cause = format!("a line is over 4 KiB, in {}", quoted(&start));
                    return Err((ForfeitReason::Malformed, cause));
                }
            }
        }
    }
}

/// Parses the line and passes its command to `take`, which returns the move once it is complete.
pub(crate) fn judge_line<T>(
    line: &Line,
    rules: &Rules,
    take: impl FnOnce(&Line, Command) -> Result<Option<T>, Fault>,
) -> Result<Option<T>, Offence> {
    let blamed = |reason, cause: &str| (reason, format!("{cause}, in {}", quoted(&line.text)));
    match Command::parse(line, rules.fleet())
        .map_err(|fault| blamed(ForfeitReason::Malformed, &fault.cause))?
    {
        None => Ok(None),
        Some(Command::Exit) => Err(blamed(ForfeitReason::Resigned, "it gave up")),
        Some(command) => {
            take(line, command).map_err(|fault| blamed(ForfeitReason::IllegalMove, &fault.cause))
        }
    }
}
