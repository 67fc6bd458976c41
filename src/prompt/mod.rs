//! Asking a person for lines: questions on standard error, answers from standard input.

mod human;
pub(crate) mod words;

use std::{
    io::{self, Write},
    sync::{Mutex, PoisonError},
};

pub(crate) use human::HumanPlayer;

use crate::script::text::{LineError, Splitter};

/// Prints to standard error. It ignores a failure, since there is nowhere to report one.
pub(crate) fn say(text: &str) {
    _ = writeln!(io::stderr(), "{}", text.trim_end_matches('\n'));
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The line, trimmed and without its comment. It may be empty.
    Line(String),
    /// `quit` or `exit`.
    Quit,
    /// The input has ended.
    Ended,
}

/// Prints a question, and leaves the cursor after it.
pub(crate) fn prompt(question: &str) {
    _ = write!(io::stderr(), "{question} ");
}

pub(crate) fn read_answer() -> io::Result<Answer> {
    let Some(line) = read_line()? else { return Ok(Answer::Ended) };
    Ok(match line.split('#').next().unwrap_or_default().trim_start_matches('\u{feff}').trim() {
        answer if ["quit", "exit"].contains(&&*answer.to_lowercase()) => Answer::Quit,
        answer => Answer::Line(answer.to_owned()),
    })
}

/// Asks until `accept` succeeds, and prints the reason for each refusal. Returns `None` at the end
/// of input, or if the person quits.
pub(crate) fn ask<T>(
    question: &str,
    mut accept: impl FnMut(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    loop {
        prompt(question);
        let answer = read_answer()?;
        // A terminal has echoed the answer and its newline; a pipe has not.
        if answer == Answer::Ended || !io::IsTerminal::is_terminal(&io::stdin()) {
            say("");
        }
        match answer {
            Answer::Quit | Answer::Ended => return Ok(None),
            Answer::Line(line) if line.is_empty() => {}
            Answer::Line(line) => match accept(&line) {
                Ok(value) => return Ok(Some(value)),
                Err(cause) => say(&format!("Try again: {cause}")),
            },
        }
    }
}

/// The next line of standard input, as it was typed. `None` at the end of input.
pub(crate) fn read_line() -> io::Result<Option<String>> {
    // There is one standard input, so all callers share one splitter.
    static SPLITTER: Mutex<Splitter> = Mutex::new(Splitter::new(4 << 10));
    let mut splitter = SPLITTER.lock().unwrap_or_else(PoisonError::into_inner);
    match splitter.next_line(&mut io::stdin().lock()) {
        Ok(line) => Ok(line.or_else(|| splitter.last_line())),
        Err(LineError::Io(error)) => Err(error),
        Err(LineError::TooLong { .. }) => {
            Err(io::Error::other("a line of standard input is over the limit of 4 KiB"))
        }
    }
}
