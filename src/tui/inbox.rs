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

use super::hint::Hint;
use crate::{handle::Wake, model::Side, review::Review};

/// What a worker has made.
pub(crate) enum Report {
    /// The match's handle has something to take.
    MatchNews,
    /// For the shooter on this side.
    Hint(Side, Box<Hint>),
    /// Words for how saving a file went.
    Saved(String),
    Reviewed(Arc<Review>),
    /// A review has come further, which is only to be drawn.
    Progress,
}

pub(super) enum Message {
    Terminal(io::Result<Event>),
    Report(Report),
    /// Nothing came in time.
    Tick,
}

type Panic = Box<dyn Any + Send>;

/// Where any other thread posts its messages.
#[derive(Clone)]
pub(crate) struct Post(Sender<Result<Message, Panic>>);

impl Post {
    /// Does `work` on a thread of its own.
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

/// Each screen has its own, so none gets a report that was meant for an earlier one.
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

    /// A worker's panic goes on here, or its report would be awaited for ever.
    pub(super) fn next(&self, patience: Duration) -> Message {
        let message = self.messages.recv_timeout(patience).unwrap_or(Ok(Message::Tick));
        message.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
