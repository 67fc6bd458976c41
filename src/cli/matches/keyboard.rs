//! Reads a person's lines on another thread, so that news can be printed while they think.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal},
    sync::mpsc,
};

use crate::prompt::{Answer, read_answer};

pub(super) struct Keyboard {
    requests: mpsc::Sender<()>,
    is_reading: bool,
    /// The lines typed ahead, which wait until they are due.
    typed: VecDeque<Answer>,
}

impl Keyboard {
    pub fn new(post: impl Fn(io::Result<Answer>) + Send + 'static) -> Self {
        let (requests, wanted) = mpsc::channel();
        std::thread::spawn(move || wanted.iter().for_each(|()| post(read_answer())));
        Self { requests, is_reading: false, typed: VecDeque::new() }
    }

    /// Requests the next line. A terminal is read ahead, so that `quit` never waits behind a move.
    pub fn listen(&mut self) {
        let has_room = self.typed.is_empty()
            || io::stdin().is_terminal() && !self.typed.contains(&Answer::Quit);
        if has_room && !std::mem::replace(&mut self.is_reading, true) {
            _ = self.requests.send(());
        }
    }

    pub fn add(&mut self, answer: Answer) {
        let is_control_d = answer == Answer::Ended && io::stdin().is_terminal();
        self.typed.push_back(if is_control_d { Answer::Quit } else { answer });
        self.is_reading = false;
    }

    /// The earliest answer that `is_timely`.
    pub fn take(&mut self, is_timely: impl Fn(&Answer) -> bool) -> Option<Answer> {
        self.typed.remove(self.typed.iter().position(is_timely)?)
    }

    /// Drops the moves that were typed ahead of a match's end.
    pub fn drop_moves(&mut self) {
        self.typed.retain(|answer| *answer == Answer::Quit);
    }
}
