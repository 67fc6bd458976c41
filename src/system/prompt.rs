//! Asking a person for lines: questions on standard error, answers from standard input.

use std::{
    io::{self, Write},
    sync::{Mutex, PoisonError},
};

use super::text::{LineError, Splitter};

/// Prints to standard error, which has nowhere to report its own failure.
pub(crate) fn say(text: &str) {
    _ = writeln!(io::stderr(), "{}", text.trim_end_matches('\n'));
}

/// Asks until `accept` takes an answer, telling the cause of each refusal.
/// `None` at the end of input, or if the person types `quit` or `exit`.
pub(crate) fn ask<T>(
    question: &str,
    mut accept: impl FnMut(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    loop {
        _ = write!(io::stderr(), "{question} ");
        let Some(line) = read_line()? else {
            say("");
            return Ok(None);
        };
        // A terminal has echoed the answer and its newline; a pipe has not.
        if !io::IsTerminal::is_terminal(&io::stdin()) {
            say("");
        }
        match line.split('#').next().unwrap_or_default().trim_start_matches('\u{feff}').trim() {
            "" => {}
            answer if ["quit", "exit"].contains(&&*answer.to_lowercase()) => return Ok(None),
            answer => match accept(answer) {
                Ok(value) => return Ok(Some(value)),
                Err(cause) => say(&format!("Try again: {cause}")),
            },
        }
    }
}

fn read_line() -> io::Result<Option<String>> {
    // Like standard input itself, it is shared by everyone who asks.
    static SPLITTER: Mutex<Splitter> = Mutex::new(Splitter::new(4 << 10));
    let mut splitter = SPLITTER.lock().unwrap_or_else(PoisonError::into_inner);
    match splitter.next_line(&mut io::stdin().lock()) {
        Ok(line) => Ok(line.or_else(|| splitter.last_line())),
        Err(LineError::Io(error)) => Err(error),
        Err(LineError::TooLong(_)) => {
            Err(io::Error::other("a line of standard input is over the limit of 4 KiB"))
        }
    }
}
