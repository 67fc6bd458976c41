//! The requests that a seat or a spectator makes.

use std::{sync::Arc, time::Duration};

use reqwest::blocking::RequestBuilder;
use serde::Serialize;

use super::{Access, Failure, Link, Position, ServerUrl, client::Client, pace::Pace};
use crate::api::{
    games::MoveRequest,
    matches::{JoinRequest, NO_REMATCH, NewMatchRequest},
};

const TIME_TO_ANSWER: Duration = Duration::from_secs(15);
/// The server ends a wait after 25 s.
const TIME_TO_WAIT: Duration = Duration::from_secs(30);
const TIME_TO_CHECK: Duration = Duration::from_secs(2);
/// For a request that takes a seat, whose reply may be lost after it has been granted.
const TRIES: usize = 3;
/// A server that is not ours might name rematches for ever.
const MAX_REMATCHES: usize = 1000;
/// The pause between requests, once a chain of rematches has grown long.
const REMATCH_PAUSE: Duration = Duration::from_millis(50);

/// A match on a server, and the link that leads to it.
#[derive(Clone)]
pub(crate) struct Remote {
    client: Client,
    pub(super) pace: Arc<Pace>,
    pub link: Link,
}

impl Remote {
    pub fn new(link: Link) -> Result<Self, Failure> {
        Ok(Self { client: Client::new(&link.server)?, pace: Arc::default(), link })
    }

    /// Makes a match, and takes its first seat. `request_key` is a secret that makes a repeat safe.
    pub fn create(
        server: &ServerUrl,
        request: &NewMatchRequest,
        request_key: &str,
    ) -> Result<(Self, Position), Failure> {
        let link = Link { server: server.clone(), id: String::new(), access: Access::Watch };
        Self::new(link)?.take_seat("", request, request_key)
    }

    /// Takes the second seat. With the same `request_key`, it gets the same one again.
    pub fn join(
        &self,
        request: &JoinRequest,
        request_key: &str,
    ) -> Result<(Self, Position), Failure> {
        self.take_seat(&self.path("/join"), request, request_key)
    }

    /// The same seat, or the same place to watch from, in the rematch `id`.
    pub fn rematch(&self, id: &str) -> Self {
        Self { link: Link { id: id.to_owned(), ..self.link.clone() }, ..self.clone() }
    }

    /// The last of this match's rematches, since a seat's old link must lead to where play is.
    pub fn latest(mut self) -> Result<(Self, Position), Failure> {
        let mut seen = vec![self.link.id.clone()];
        loop {
            let position = self.fetch()?;
            let Some(id) = &position.body.rematch else { return Ok((self, position)) };
            if seen.contains(id) || seen.len() > MAX_REMATCHES {
                return Err(self.client.foreign("its rematches never end"));
            }
            seen.push(id.clone());
            if seen.len() > 20 {
                std::thread::sleep(REMATCH_PAUSE);
            }
            self = self.rematch(id);
        }
    }

    pub fn fetch(&self) -> Result<Position, Failure> {
        self.send(self.client.get(&self.path("")), TIME_TO_ANSWER)
    }

    /// Like [`Remote::fetch`], but it gives up soon.
    pub(super) fn check(&self) -> Result<Position, Failure> {
        self.send(self.client.get(&self.path("")), TIME_TO_CHECK)
    }

    /// The match, once its version is over `version` or the server tires of waiting.
    pub(super) fn await_change(&self, version: u64) -> Result<Position, Failure> {
        self.send(
            self.client.get(&self.path(&format!("?since={version}&checks=true"))),
            TIME_TO_WAIT,
        )
    }

    pub(super) fn play(&self, text: &str, after: usize) -> Result<Position, Failure> {
        let request = MoveRequest { r#move: text.to_owned(), after: Some(after) };
        self.send(self.client.post(&self.path("/moves"), &request), TIME_TO_ANSWER)
    }

    /// Says that nobody here will play again. It tries only once, since the server may have gone.
    pub fn decline_rematch(&self) {
        let request = MoveRequest { r#move: NO_REMATCH.to_owned(), after: None };
        _ = self.send(self.client.post(&self.path("/moves"), &request), TIME_TO_CHECK);
    }

    fn path(&self, rest: &str) -> String {
        format!("/{}{rest}", self.link.id)
    }

    fn send(&self, request: RequestBuilder, patience: Duration) -> Result<Position, Failure> {
        let request = match &self.link.access {
            Access::Seat(key) => request.bearer_auth(key),
            Access::Watch | Access::Invite(_) => request,
        };
        self.client.send(request, patience)
    }

    fn take_seat(
        &self,
        path: &str,
        request: &impl Serialize,
        request_key: &str,
    ) -> Result<(Self, Position), Failure> {
        let post = || self.client.post(path, request).header("idempotency-key", request_key);
        let mut answer = self.send(post(), TIME_TO_ANSWER);
        for _ in 1..TRIES {
            if matches!(answer, Err(Failure::Unreachable(_))) {
                std::thread::sleep(Duration::from_millis(300));
                answer = self.send(post(), TIME_TO_ANSWER);
            }
        }
        let position = answer?;
        let key = position.body.key.clone().ok_or_else(|| self.client.foreign("it gave no key"))?;
        let link = Link { id: position.body.id.clone(), ..self.link.with(Access::Seat(key)) };
        Ok((Self { link, ..self.clone() }, position))
    }
}
