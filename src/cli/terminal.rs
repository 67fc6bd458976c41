//! Standard output for results; standard error for everything else.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use clap::error::{ContextKind, ContextValue};

use crate::{
    game::GameError,
    model::words::{printable, visible},
    player::PlayerError,
    script::ScriptError,
    system::output_file::cannot_write,
    visualiser::VisualiserError,
};

/// Arguments that don't go together: exit 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct UsageError(pub String);

pub(super) fn usage(cause: impl Into<String>) -> anyhow::Error {
    UsageError(cause.into()).into()
}

/// Sorts a visualiser's error into bad arguments and I/O errors.
pub(super) fn visualiser_failure(error: VisualiserError) -> anyhow::Error {
    match error {
        VisualiserError::Io(error) => error.into(),
        VisualiserError::Options(cause) => usage(cause),
    }
}

pub(super) fn game_failure(error: GameError) -> anyhow::Error {
    match error {
        GameError::Visualiser(error) => visualiser_failure(error),
        other => other.into(),
    }
}

/// A failure whose causes have been printed already: exit 1.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
pub(super) struct Reported;

/// Ctrl-C cut the work short: exit 130.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(super) struct Interrupted;

/// Standard output, with "standard output" named in its errors.
pub(super) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).map_err(|error| cannot_write("standard output", &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(|error| cannot_write("standard output", &error))
    }
}

pub(super) fn choose_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto.write_global(),
        clap::ColorChoice::Always => ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => ColorChoice::Never.write_global(),
    }
}

pub(super) fn stdout_has_colour() -> bool {
    // Making the stream also turns on ANSI codes in a Windows console.
    AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never
}

/// Like the choice of colour, this holds for the whole process.
static ASCII: AtomicBool = AtomicBool::new(false);

pub(super) fn choose_ascii(ascii: bool) {
    ASCII.store(ascii, Relaxed);
}

pub(super) fn is_ascii() -> bool {
    ASCII.load(Relaxed)
}

/// Tells the user something that is neither a result nor an error.
pub(super) fn note(message: impl Display) {
    print_labelled("note", AnsiColor::Cyan, &message.to_string());
}

pub(super) fn print_error(error: &anyhow::Error) {
    let script_error = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(GameError::Player(PlayerError::Script(error))), _)
        | (_, Some(PlayerError::Script(error))) => Some(error),
        _ => error.downcast_ref::<ScriptError>(),
    };
    match script_error {
        Some(script_error) => {
            print_to_stderr(&script_error.render(true));
            // Any context that was added to it is advice.
            if error.to_string() != script_error.to_string() {
                note(error);
            }
        }
        None => print_labelled("error", AnsiColor::Red, &format!("{error:#}")),
    }
}

/// Escapes the arguments that `error` quotes.
pub(super) fn with_printable_arguments(mut error: clap::Error) -> clap::Error {
    let escaped = |(kind, value): (_, &ContextValue)| match value {
        ContextValue::String(text) if visible(text) != *text => Some((kind, visible(text))),
        _ => None,
    };
    for (kind, text) in error.context().filter_map(escaped).collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(text));
        // Drop clap's tip, which quotes the argument again inside styled text.
        error.remove(ContextKind::Suggested);
    }
    error
}

/// Whether the reader of our output has gone, as `head` does.
pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Whether a write to standard output would find its pipe closed.
pub(super) fn has_reader_gone() -> bool {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let stdout = io::stdout();
        let mut stdout = [PollFd::new(&stdout, PollFlags::OUT)];
        poll(&mut stdout, Some(&Timespec::default())).is_ok()
            && stdout[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
    }
    #[cfg(not(unix))]
    false
}

fn print_labelled(label: &str, colour: AnsiColor, message: &str) {
    let style: Style = colour.on_default().bold();
    print_to_stderr(&format!("{style}{label}{style:#}: {}", printable(message)));
}

fn print_to_stderr(text: &str) {
    // There is nowhere to report that standard error failed.
    _ = writeln!(anstream::stderr(), "{text}");
}

#[test]
fn a_refused_argument_cannot_steer_the_terminal() {
    let bad = "a\r\nb\u{202e}";
    for args in [["--size", bad], ["--view", bad], [bad, ""], ["check", &format!("--{bad}")]] {
        let command = super::command(&Default::default());
        let error = command.try_get_matches_from(["battleship"].iter().chain(&args)).unwrap_err();
        let text = with_printable_arguments(error).to_string();
        assert!(text.contains(r"a\r\nb\u{202e}") && !text.contains(['\r', '\u{202e}']), "{text}");
    }
}
