//! Following a remote match and moving in it, over a link that may break at any moment.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use super::{Failure, Position, Remote};
use crate::handle::Sender;

const FIRST_PAUSE: Duration = Duration::from_millis(200);
const MAX_PAUSE: Duration = Duration::from_secs(2);
/// How often to check the link, which also shows the server that this seat is there.
const CHECK_INTERVAL: Duration = Duration::from_secs(4);
/// A clock stands still while its server is suspended, so then the checks come sooner.
const CHECK_INTERVAL_WITH_CLOCK: Duration = Duration::from_secs(2);

/// What one of the connection's threads has learnt.
pub(super) enum Event {
    /// The answer to a request that was sent at `asked_at`.
    Heard { position: Box<Position>, asked_at: Instant },
    /// The server cannot be reached, for this reason.
    Lost(String),
    /// A move has not got through yet, for this reason. Other requests may be working.
    Stuck(String),
    /// The server does not know the match, or the key.
    Gone(Failure),
    /// A move was accepted, or else refused in these words.
    Answered(Option<String>),
}

/// Its requests run on threads, and are repeated until the server answers. Once it is dropped, no more events come.
pub(super) struct Connection(Arc<Line>);

/// What the connection shares with its threads.
struct Line {
    remote: Remote,
    /// It is `None` once the connection is closed.
    events: Mutex<Option<Sender<Event>>>,
}

impl Connection {
    /// Starts to follow the match from `position` on.
    pub fn open(remote: Remote, position: &Position, events: Sender<Event>) -> Self {
        let connection = Self(Arc::new(Line { remote, events: Mutex::new(Some(events)) }));
        let version = position.body.version;
        connection.spawn(move |line| line.follow(version));
        let has_clock = position.body.turn_seconds.is_some();
        let interval = if has_clock { CHECK_INTERVAL_WITH_CLOCK } else { CHECK_INTERVAL };
        connection.spawn(move |line| line.check_every(interval));
        connection
    }

    /// Sends the move that follows the seat's first `after` moves.
    pub fn send(&self, text: String, after: usize) {
        self.spawn(move |line| {
            let refusal = line.play(&text, after).err();
            line.post(Event::Answered(refusal.map(|failure| failure.to_string())));
        });
    }

    /// Stops this connection, and returns the match that it followed.
    pub fn close(&self) -> Remote {
        *self.0.events.lock() = None;
        self.0.remote.clone()
    }

    fn spawn(&self, job: impl FnOnce(&Line) + Send + 'static) {
        let line = Arc::clone(&self.0);
        thread::spawn(move || job(&line));
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close();
    }
}

impl Line {
    fn is_open(&self) -> bool {
        self.events.lock().is_some()
    }

    fn post(&self, event: Event) {
        if let Some(events) = &*self.events.lock() {
            events.send(event);
        }
    }

    fn follow(&self, mut version: u64) {
        let mut may_wait = true;
        while self.is_open() {
            // After a failure it asks without waiting, to learn at once that the link is back. It does so too
            // after a wait that brought nothing, since the server may have stopped and come back from a backup.
            let ask = |is_retry: bool| match may_wait && !is_retry {
                true => self.remote.await_change(version),
                false => self.remote.fetch(),
            };
            match self.persist(ask) {
                Ok(position) => {
                    may_wait = !may_wait || position.body.version != version;
                    version = position.body.version;
                }
                Err(failure) => return self.post(Event::Gone(failure)),
            }
        }
    }

    /// To a request that waits, a cut link or a suspended server looks just like a quiet match.
    fn check_every(&self, interval: Duration) {
        thread::sleep(interval);
        while self.is_open() {
            _ = self.attempt(|| self.remote.check());
            thread::sleep(interval);
        }
    }

    /// `after` makes a repeat safe: if an earlier try got through, the server refuses the next as stale.
    fn play(&self, text: &str, after: usize) -> Result<(), Failure> {
        let mut was_repeated = false;
        let played = self.persist(|is_retry| {
            was_repeated = is_retry;
            let answer = self.remote.play(text, after);
            if let Err(Failure::Unreachable(cause)) = &answer {
                self.post(Event::Stuck(cause.clone()));
            }
            answer
        });
        match played {
            Err(stale @ Failure::Refused(409, _)) => {
                let moves = self.persist(|_| self.remote.fetch())?.body.moves;
                if was_repeated && moves == after + 1 { Ok(()) } else { Err(stale) }
            }
            played => played.map(drop),
        }
    }

    /// Repeats `request` until the server answers it. `request` is told whether it is a repeat.
    fn persist(
        &self,
        mut request: impl FnMut(bool) -> Result<Position, Failure>,
    ) -> Result<Position, Failure> {
        let mut pause = FIRST_PAUSE;
        let mut answer = self.attempt(|| request(false));
        while matches!(answer, Err(Failure::Unreachable(_))) {
            thread::sleep(pause);
            if !self.is_open() {
                break;
            }
            pause = MAX_PAUSE.min(2 * pause);
            answer = self.attempt(|| request(true));
        }
        answer
    }

    /// Makes `request` once, and posts the position or the trouble that came of it.
    fn attempt(
        &self,
        request: impl FnOnce() -> Result<Position, Failure>,
    ) -> Result<Position, Failure> {
        let Remote { pace, link, .. } = &self.remote;
        thread::sleep(pace.delay(Instant::now()));
        let asked_at = Instant::now();
        let answer = request();
        match &answer {
            Ok(position) => {
                pace.note_shots(&link.id, position.scene.shots.len());
                self.post(Event::Heard { position: Box::new(position.clone()), asked_at });
            }
            Err(Failure::Unreachable(cause)) => self.post(Event::Lost(cause.clone())),
            Err(_) => {}
        }
        answer
    }
}
