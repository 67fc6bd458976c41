//! Asking a person for lines: questions on standard error, answers from standard input.

use std::{
    io::{self, Read, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

const LONGEST_LINE: usize = 4096;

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

/// A line ends at LF, CRLF or CR, as in a script.
fn read_line() -> io::Result<Option<String>> {
    // Looking ahead for the LF of a CRLF could block, so the next call skips it.
    static FOLLOWS_CR: AtomicBool = AtomicBool::new(false);
    let mut line = Vec::new();
    for byte in io::stdin().lock().bytes() {
        let byte = byte?;
        let follows_cr = FOLLOWS_CR.swap(byte == b'\r', Relaxed);
        match byte {
            b'\n' if follows_cr => {}
            b'\n' | b'\r' => return Ok(Some(String::from_utf8_lossy(&line).into_owned())),
            _ if line.len() < LONGEST_LINE => line.push(byte),
            _ => {
                return Err(io::Error::other(
                    "a line of standard input is over the limit of 4 KiB",
                ));
            }
        }
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
