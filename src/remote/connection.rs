//! Following a remote match and moving in it, over a link that may break at any moment.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{Failure, Position, Remote};
use crate::handle::Sender;

const FIRST_PAUSE: Duration = Duration::from_millis(200);
const MAX_PAUSE: Duration = Duration::from_secs(2);

/// What one of the connection's threads has learnt.
pub(super) enum Event {
    Heard(Box<Position>),
    /// The server cannot be reached, for this reason.
    Lost(String),
    /// The server does not know the match, or the key.
    Gone(Failure),
    /// A move was accepted, or else refused in these words.
    Answered(Option<String>),
}

/// Its requests run on threads, and are repeated until the server answers. Dropping it stops them.
pub(super) struct Connection(Arc<Line>);

/// What the connection shares with its threads.
struct Line {
    remote: Remote,
    events: Sender<Event>,
    is_closed: AtomicBool,
}

impl Connection {
    /// Starts to follow the match from `version` on.
    pub fn open(remote: Remote, version: u64, events: Sender<Event>) -> Self {
        let line = Arc::new(Line { remote, events, is_closed: AtomicBool::new(false) });
        let follower = Arc::clone(&line);
        std::thread::spawn(move || follower.follow(version));
        Self(line)
    }

    /// Sends the move that follows the seat's first `after` moves.
    pub fn send(&self, text: String, after: usize) {
        let line = Arc::clone(&self.0);
        std::thread::spawn(move || {
            let refusal = line.play(&text, after).err();
            line.events.send(Event::Answered(refusal.map(|failure| failure.to_string())));
        });
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.is_closed.store(true, Relaxed);
    }
}

impl Line {
    fn follow(&self, mut version: u64) {
        while !self.is_closed.load(Relaxed) {
            // After a failure it asks without waiting, to learn at once that the link is back.
            match self.persist(|is_retry| self.remote.fetch((!is_retry).then_some(version))) {
                Ok(position) => version = position.body.version,
                Err(failure) => return self.events.send(Event::Gone(failure)),
            }
        }
    }

    /// `after` makes a repeat safe: if an earlier try got through, the server refuses the next as stale.
    fn play(&self, text: &str, after: usize) -> Result<(), Failure> {
        let mut was_repeated = false;
        let played = self.persist(|is_retry| {
            was_repeated = is_retry;
            self.remote.play(text, after)
        });
        match played {
            Err(stale @ Failure::Refused(409, _)) => {
                let moves = self.persist(|_| self.remote.fetch(None))?.body.moves;
                if was_repeated && moves == after + 1 { Ok(()) } else { Err(stale) }
            }
            played => played.map(drop),
        }
    }

    /// Repeats `request` until the server answers it, and posts what that says.
    fn persist(
        &self,
        mut request: impl FnMut(bool) -> Result<Position, Failure>,
    ) -> Result<Position, Failure> {
        let mut pause = None;
        loop {
            match request(pause.is_some()) {
                Err(Failure::Unreachable(cause)) if !self.is_closed.load(Relaxed) => {
                    self.events.send(Event::Lost(cause))
                }
                answer => {
                    return answer.inspect(|position| {
                        self.events.send(Event::Heard(Box::new(position.clone())))
                    });
                }
            }
            std::thread::sleep(
                *pause.insert(pause.map_or(FIRST_PAUSE, |pause| MAX_PAUSE.min(2 * pause))),
            );
        }
    }
}
