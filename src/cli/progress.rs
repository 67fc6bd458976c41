//! A progress line on standard error, for work that turns out to be long.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use crate::system::interrupt::{CleanupGuard, hold_signals};

const TIME_BEFORE_SHOWING: Duration = Duration::from_millis(250);
const TIME_BETWEEN_DRAWS: Duration = Duration::from_millis(50);
const BAR_WIDTH: usize = 24;

/// Shows only on a terminal, and is cleared however the work ends.
pub(super) struct Progress {
    what: &'static str,
    is_wanted: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    started: Option<Instant>,
    next_draw: Duration,
    line: Option<StatusLine>,
}

impl Progress {
    pub fn new(what: &'static str) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let state = Mutex::new(State { next_draw: TIME_BEFORE_SHOWING, ..State::default() });
        Self { what, is_wanted: io::stderr().is_terminal() && !is_dumb, state }
    }

    /// `total` is `None` if it is not known yet.
    pub fn tell(&self, done: u64, total: Option<u64>) {
        if !self.is_wanted {
            return;
        }
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let spent = state.started.get_or_insert_with(Instant::now).elapsed();
        if Some(done) == total {
            state.line = None;
        } else if spent >= state.next_draw {
            state.next_draw = spent + TIME_BETWEEN_DRAWS;
            state.line.get_or_insert_with(StatusLine::new);
            let _no_signal_clears_it_first = hold_signals();
            StatusLine::draw(&format!("{} {}", self.what, words(done, total, spent)));
        }
    }
}

fn words(done: u64, total: Option<u64>, spent: Duration) -> String {
    let Some(total) = total else { return done.to_string() };
    let share = (done as f64 / total as f64).min(1.0);
    let bar = "#".repeat((share * BAR_WIDTH as f64) as usize);
    let left = match (spent.as_secs_f64() * (1.0 - share) / share).ceil() {
        seconds if !seconds.is_finite() => String::new(),
        seconds if seconds < 120.0 => format!(", {seconds} s left"),
        seconds => format!(", {:.0} min left", seconds / 60.0),
    };
    format!("[{bar:-<BAR_WIDTH$}] {done}/{total}{left}")
}

/// Clears the terminal's last line when it is dropped, or a signal ends the program.
struct StatusLine {
    _on_signal: CleanupGuard,
}

impl StatusLine {
    fn new() -> Self {
        Self { _on_signal: hold_signals().add(|| Self::draw("")) }
    }

    /// Draws without wrapping, and returns the cursor to the start of the line. Progress bar crates
    /// leave it at the right edge, where the echo of Ctrl-C starts a new line and strands the bar.
    fn draw(text: &str) {
        let line = format!("\r\x1b[2K\x1b[?7l{text}\x1b[?7h\r");
        _ = anstream::AutoStream::always(io::stderr()).write_all(line.as_bytes());
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        Self::draw("");
    }
}
