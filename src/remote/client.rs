//! Single requests to a server.

use std::time::Duration;

use serde::Serialize;
use ureq::{
    Agent, Body, RequestBuilder,
    http::Response,
    tls::{RootCerts, TlsConfig},
};

use super::{Access, Link, Position, ServerUrl};
use crate::{
    api::{
        games::{ErrorBody, MoveRequest},
        matches::{JoinRequest, NewMatchRequest},
    },
    model::words::printable,
};

const TIME_TO_CONNECT: Duration = Duration::from_secs(5);
const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
/// The server ends a wait after 25 s.
const TIME_TO_WAIT: Duration = Duration::from_secs(30);
/// For a request that takes a seat, whose reply may be lost after it has been granted.
const TRIES: usize = 3;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// Another try may do better.
    #[error("{0}")]
    Unreachable(String),
    #[error("{1}")]
    Refused(u16, String),
}

impl Failure {
    /// Its words, and what to check.
    pub fn with_advice(self) -> String {
        match self {
            Self::Refused(404, why) => {
                format!("{why}: the link is wrong, or so old that its match has been deleted")
            }
            Self::Refused(_, why) => why,
            Self::Unreachable(why) => {
                format!(
                    "{why}; is the server running, and on a network that this machine can reach?"
                )
            }
        }
    }
}

/// A match on a server, and the link that leads to it.
#[derive(Clone)]
pub(crate) struct Remote {
    agent: Agent,
    pub link: Link,
}

impl Remote {
    pub fn new(link: Link) -> Self {
        Self { agent: agent(&link.server), link }
    }

    /// Makes a match, and takes its first seat. `request_key` is a secret that makes a repeat safe.
    pub fn create(
        server: &ServerUrl,
        request: &NewMatchRequest,
        request_key: &str,
    ) -> Result<(Self, Position), Failure> {
        take_seat(server, "", request, request_key)
    }

    /// Takes the second seat. With the same `request_key`, it gets the same one again.
    pub fn join(
        &self,
        request: &JoinRequest,
        request_key: &str,
    ) -> Result<(Self, Position), Failure> {
        take_seat(&self.link.server, &format!("/{}/join", self.link.id), request, request_key)
    }

    /// The same seat, or the same place to watch from, in the rematch `id`.
    pub fn rematch(&self, id: &str) -> Self {
        Self { link: Link { id: id.to_owned(), ..self.link.clone() }, agent: self.agent.clone() }
    }

    /// The match; with `since`, once its version is over that, or the server tires of waiting.
    pub fn fetch(&self, since: Option<u64>) -> Result<Position, Failure> {
        let query = since.map(|version| format!("?since={version}")).unwrap_or_default();
        let request = self.with_key(self.agent.get(self.url(&query)));
        let patience = if since.is_some() { TIME_TO_WAIT } else { TIME_TO_ANSWER };
        read(
            &self.link.server,
            request.config().timeout_recv_response(Some(patience)).build().call(),
        )
    }

    pub(super) fn play(&self, text: &str, after: usize) -> Result<Position, Failure> {
        let request = MoveRequest { r#move: text.to_owned(), after: Some(after) };
        read(&self.link.server, send(self.with_key(self.agent.post(self.url("/moves"))), &request))
    }

    fn url(&self, rest: &str) -> String {
        format!("{}api/matches/{}{rest}", self.link.server, self.link.id)
    }

    fn with_key<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.link.access {
            Access::Seat(key) => request.header("authorization", format!("Bearer {key}")),
            Access::Watch | Access::Invite(_) => request,
        }
    }
}

fn take_seat(
    server: &ServerUrl,
    path: &str,
    request: &impl Serialize,
    request_key: &str,
) -> Result<(Remote, Position), Failure> {
    let agent = agent(server);
    let post =
        || agent.post(format!("{server}api/matches{path}")).header("idempotency-key", request_key);
    let mut answer = read(server, send(post(), request));
    for _ in 1..TRIES {
        if matches!(answer, Err(Failure::Unreachable(_))) {
            std::thread::sleep(Duration::from_millis(300));
            answer = read(server, send(post(), request));
        }
    }
    let position = answer?;
    let key = position
        .body
        .key
        .clone()
        .ok_or_else(|| Failure::Unreachable(format!("{server} gave no key")))?;
    let link =
        Link { server: server.clone(), id: position.body.id.clone(), access: Access::Seat(key) };
    Ok((Remote { agent, link }, position))
}

fn agent(server: &ServerUrl) -> Agent {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(ureq::Proxy::try_from_env().filter(|_| !server.is_on_this_machine()))
        // A key goes to the server that its link names, and to no other.
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_connect(Some(TIME_TO_CONNECT))
        .timeout_recv_response(Some(TIME_TO_ANSWER))
        .timeout_recv_body(Some(TIME_TO_WAIT))
        // The server closes an idle connection after 10 s.
        .max_idle_age(Duration::from_secs(5));
    config.build().into()
}

type Answer = Result<Response<Body>, ureq::Error>;

fn send(request: RequestBuilder<ureq::typestate::WithBody>, body: &impl Serialize) -> Answer {
    request
        .content_type("application/json")
        .send(serde_json::to_vec(body).map_err(std::io::Error::from)?)
}

fn read(server: &ServerUrl, answer: Answer) -> Result<Position, Failure> {
    let unreachable = |error: ureq::Error| {
        let cause =
            if let ureq::Error::Io(error) = error { error.to_string() } else { error.to_string() };
        Failure::Unreachable(format!("cannot reach {server}: {}", printable(&cause)))
    };
    let mut response = answer.map_err(unreachable)?;
    let (status, bytes) =
        (response.status(), response.body_mut().read_to_vec().map_err(unreachable)?);
    let foreign = |cause: &dyn ToString| {
        Failure::Unreachable(format!(
            "{server} does not answer as a battleship server: {}",
            printable(&cause.to_string())
        ))
    };
    if status.is_success() {
        let body = serde_json::from_slice(&bytes).map_err(|error| foreign(&error))?;
        return Position::read(body).map_err(|error| foreign(&error));
    }
    let ErrorBody { error } = serde_json::from_slice(&bytes).map_err(|_| foreign(&status))?;
    Err(match status.as_u16() {
        408 | 429 | 500.. => Failure::Unreachable(printable(&error)),
        status => Failure::Refused(status, printable(&error)),
    })
}
