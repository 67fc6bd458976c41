//! The full-screen terminal UI.
//!
//! A [`Screen`] keeps its state apart from its drawing. It takes [`Input`] and never sees the
//! terminal, so tests drive it as a person would.
//!
//! Nothing here blocks. A worker thread does slow work, such as a hint or a computer's move. Its
//! [`Report`] reaches the screen through the same [`Inbox`] as the keys.

mod adviser;
mod arcade;
mod board;
mod cursor;
mod export;
mod frame;
mod help;
mod hinter;
mod history;
mod inbox;
#[cfg(unix)]
mod job_control;
mod keys;
mod log;
mod menu;
mod overview;
mod panels;
mod play;
mod question;
mod review;
mod reviewing;
mod terminal;
mod watch;
mod words;

use std::time::Duration;

pub(crate) use adviser::Adviser;
pub(crate) use arcade::Arcade;
pub(crate) use frame::Theme;
pub(crate) use history::{History, HistoryAction};
pub(crate) use inbox::Inbox;
pub(crate) use menu::{Choice, Friend, Menu};
pub(crate) use play::Play;
pub(crate) use question::Question;
pub(crate) use review::Reviewer;
pub(crate) use reviewing::WithReview;
pub(crate) use terminal::{Exit, Terminal};
pub(crate) use watch::Watch;

use crate::{game::GameError, handle::Leaving, model::Coord, script::record::Record};
use frame::Frame;
use inbox::Report;

/// What a person did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Char(char),
    /// An arrow key, as a step in x and y.
    Arrow(i32, i32),
    Enter,
    Escape,
    Tab,
    Backspace,
    /// Page Up or Page Down, as a step through the layers.
    Page(i32),
    Home,
    End,
    /// The mouse is over a cell.
    Point(Coord),
    Click(Coord),
    /// A click on a row of a list.
    Pick(usize),
}

/// Whether a screen goes on, or closes with a result.
pub(crate) type Flow<T> = Result<Option<T>, GameError>;

pub(crate) trait Screen {
    type Outcome;

    fn draw(&self, frame: &mut Frame<'_>);

    fn handle(&mut self, input: Input) -> Flow<Self::Outcome>;

    /// The finished match that `input` asks to review, if any. [`WithReview`] then shows it.
    fn record_to_review(&self, _input: Input) -> Option<Record> {
        None
    }

    /// Handles pasted text, which is never treated as keys.
    fn paste(&mut self, _text: &str) {}

    /// Whether letters are text now. If not they are commands, and arrive in lower case.
    fn reads_text(&self) -> bool {
        false
    }

    /// Codes that ring the terminal's bell or set its title, if there is news.
    fn take_alert(&mut self) -> Option<String> {
        None
    }

    /// Whether to capture the mouse. If not, the terminal's own selecting and copying work.
    fn takes_mouse(&self) -> bool {
        true
    }

    /// How long until [`Screen::tick`] is due. With `None`, the screen sleeps until there is input or a report.
    fn pause(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self) -> Flow<Self::Outcome> {
        Ok(None)
    }

    #[cfg(test)]
    fn awaits_report(&self) -> bool {
        false
    }

    fn receive(&mut self, _report: Report) -> Flow<Self::Outcome> {
        Ok(None)
    }
}

#[cfg(test)]
pub(crate) mod tests;
