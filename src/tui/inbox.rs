//! The one channel on which keys and workers' results reach the event loop.

use std::{
    any::Any,
    io,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::Duration,
};

use ratatui::crossterm::event::Event;

use crate::{
    advice::{Hint, editor::Verdict},
    handle::Wake,
    model::{Layout, Side},
    review::Review,
    strategy::NoLayout,
};

/// A worker's result.
pub(crate) enum Report {
    MatchNews,
    /// For the shooter on this side.
    Hint(Side, Box<Hint>),
    Advice(Box<Verdict>),
    /// A fleet for the adviser to suggest.
    Fleet(Result<Box<Layout>, Box<NoLayout>>),
    /// A message that says how saving a file went.
    Saved(String),
    Reviewed(Arc<Review>),
    /// A review has made progress, so the screen must be redrawn.
    Progress,
}

pub(super) enum Message {
    Terminal(io::Result<Event>),
    Report(Report),
    /// The wait timed out.
    Tick,
}

type Panic = Box<dyn Any + Send>;

/// The sender that other threads use to reach the event loop.
#[derive(Clone)]
pub(crate) struct Post(Sender<Result<Message, Panic>>);

impl Post {
    /// Runs `work` on a new thread, and posts its report.
    pub(super) fn spawn(&self, work: impl FnOnce() -> Report + Send + 'static) {
        let post = self.0.clone();
        // If the screen has closed meanwhile, nobody wants the report.
        std::thread::spawn(move || {
            _ = post.send(catch_unwind(AssertUnwindSafe(work)).map(Message::Report))
        });
    }

    pub(super) fn waker(&self) -> Wake {
        let post = self.clone();
        Box::new(move || post.send(Message::Report(Report::MatchNews)))
    }

    pub(super) fn send(&self, message: Message) {
        _ = self.0.send(Ok(message));
    }
}

/// Each screen has its own inbox, so it never gets a report meant for an earlier screen.
pub(crate) struct Inbox {
    post: Post,
    messages: Receiver<Result<Message, Panic>>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, messages) = mpsc::channel();
        Self { post: Post(sender), messages }
    }

    pub fn post(&self) -> Post {
        self.post.clone()
    }

    #[cfg(test)]
    pub(super) fn next_report(&self) -> Report {
        loop {
            if let Message::Report(report) = self.next(Duration::MAX) {
                return report;
            }
        }
    }

    /// Waits for a message. It rethrows a worker's panic, or the screen would wait for ever.
    pub(super) fn next(&self, timeout: Duration) -> Message {
        let message = self.messages.recv_timeout(timeout).unwrap_or(Ok(Message::Tick));
        message.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
