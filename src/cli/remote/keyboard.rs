//! A person's lines, read on another thread so that news can be told while they think.

use std::{io, sync::mpsc};

use crate::system::prompt::{Answer, read_answer};

pub(super) struct Keyboard {
    requests: mpsc::Sender<()>,
    is_reading: bool,
    /// What was typed, until it is its turn.
    pub typed: Option<Answer>,
}

impl Keyboard {
    pub fn new(post: impl Fn(io::Result<Answer>) + Send + 'static) -> Self {
        let (requests, wanted) = mpsc::channel();
        std::thread::spawn(move || wanted.iter().for_each(|()| post(read_answer())));
        Self { requests, is_reading: false, typed: None }
    }

    /// Has the next line read, unless one is waiting or on its way.
    pub fn listen(&mut self) {
        if self.typed.is_none() && !std::mem::replace(&mut self.is_reading, true) {
            _ = self.requests.send(());
        }
    }

    pub fn take(&mut self, answer: Answer) {
        (self.typed, self.is_reading) = (Some(answer), false);
    }
}
