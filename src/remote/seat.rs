//! Following a remote match and moving in it, over a link that may break at any moment.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{Failure, Position, Remote};
use crate::{
    model::{Action, Layout},
    script::typed::write_move,
};

const FIRST_PAUSE: Duration = Duration::from_millis(200);
const MAX_PAUSE: Duration = Duration::from_secs(2);

/// What one of a seat's threads has learnt. Hand it to [`RemoteSeat::take`].
pub(crate) struct Update {
    id: String,
    event: Event,
}

enum Event {
    Heard(Box<Position>),
    Lost(String),
    /// The server does not know the match, or the key.
    Gone(Failure),
    /// What was sent has been dealt with, or else refused in these words.
    Answered(Option<String>),
}

/// What a seat shares with its threads.
struct Line {
    remote: Remote,
    post: Box<dyn Fn(Update) + Send + Sync>,
    is_closed: AtomicBool,
}

/// It never waits: its requests run on threads, which post an [`Update`] for whoever owns it.
pub(crate) struct RemoteSeat {
    line: Arc<Line>,
    pub position: Position,
    /// Whether a move is on its way. The next must wait for it.
    pub is_sending: bool,
    /// Why the server cannot be reached, while it can't.
    pub trouble: Option<String>,
}

impl RemoteSeat {
    pub fn new(
        remote: Remote,
        position: Position,
        post: impl Fn(Update) + Send + Sync + 'static,
    ) -> Self {
        let line =
            Arc::new(Line { remote, post: Box::new(post), is_closed: AtomicBool::new(false) });
        let (follower, version) = (Arc::clone(&line), position.body.version);
        std::thread::spawn(move || follower.follow(version));
        Self { line, position, is_sending: false, trouble: None }
    }

    /// Returns the words of a refused move. An error means that the match can no longer be followed.
    pub fn take(&mut self, Update { id, event }: Update) -> Result<Option<String>, Failure> {
        match event {
            _ if id != self.line.remote.link.id => {}
            Event::Heard(position) => {
                self.trouble = None;
                // The answer to a move and the news of a later one may cross.
                if position.body.version >= self.position.body.version {
                    self.position = *position;
                }
            }
            Event::Lost(cause) => self.trouble = Some(cause),
            Event::Gone(failure) => return Err(failure),
            Event::Answered(refusal) => {
                self.is_sending = false;
                return Ok(refusal);
            }
        }
        Ok(None)
    }

    pub fn send(&mut self, text: impl ToString) {
        self.send_all(vec![text.to_string()]);
    }

    /// Places a whole fleet, whatever was placed before, and closes it.
    pub fn send_fleet(&mut self, layout: &Layout) {
        let crafts = layout.crafts().iter().copied().map(Action::Place);
        self.send_all(vec![
            write_move([Action::Clear].into_iter().chain(crafts)),
            Action::Ready.to_string(),
        ]);
    }

    fn send_all(&mut self, moves: Vec<String>) {
        let (line, after) = (Arc::clone(&self.line), self.position.body.moves);
        self.is_sending = true;
        std::thread::spawn(move || {
            let refusal =
                moves.iter().zip(after..).find_map(|(text, after)| line.play(text, after).err());
            line.tell(Event::Answered(refusal.map(|failure| failure.to_string())));
        });
    }
}

impl Drop for RemoteSeat {
    fn drop(&mut self) {
        self.line.is_closed.store(true, Relaxed);
    }
}

impl Line {
    fn tell(&self, event: Event) {
        (self.post)(Update { id: self.remote.link.id.clone(), event });
    }

    fn follow(&self, mut version: u64) {
        while !self.is_closed.load(Relaxed) {
            // After a failure it asks without waiting, to learn at once that the link is back.
            match self.persist(|is_retry| self.remote.fetch((!is_retry).then_some(version))) {
                Ok(position) => version = position.body.version,
                Err(failure) => return self.tell(Event::Gone(failure)),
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
                    self.tell(Event::Lost(cause))
                }
                answer => {
                    return answer
                        .inspect(|position| self.tell(Event::Heard(Box::new(position.clone()))));
                }
            }
            std::thread::sleep(
                *pause.insert(pause.map_or(FIRST_PAUSE, |pause| MAX_PAUSE.min(2 * pause))),
            );
        }
    }
}
