//! Sending one request to a server, and reading the match in its answer.

use std::{error::Error, io::Read, time::Duration};

use reqwest::{
    blocking::{self, RequestBuilder},
    redirect::Policy,
};
use serde::Serialize;

use super::{Failure, Position, ServerUrl, failure::quote, proxy::Proxy};
use crate::api::games::ErrorBody;

const TIME_TO_CONNECT: Duration = Duration::from_secs(5);
/// The server closes an idle connection after 10 s.
const MAX_IDLE_TIME: Duration = Duration::from_secs(5);
/// The longest match on the largest board takes about a quarter of this.
const MAX_ANSWER_BYTES: u64 = 4 << 20;

#[derive(Clone)]
pub(super) struct Client {
    http: blocking::Client,
    server: ServerUrl,
    /// The server and any proxy, as an error names them.
    route: String,
    /// The proxy alone.
    via: Option<String>,
}

impl Client {
    pub fn new(server: &ServerUrl) -> Result<Self, Failure> {
        let proxy = Proxy::for_server(server, |name| std::env::var(name).ok());
        let proxy = proxy.map_err(Failure::Misconfigured)?;
        let via = proxy.as_ref().map(Proxy::to_string);
        let route = match &via {
            Some(proxy) => format!("{server} through {proxy}"),
            None => server.to_string(),
        };
        let misconfigured =
            |error| Failure::Misconfigured(format!("cannot reach {route}: {}", root_cause(&error)));

        let mut builder = blocking::Client::builder()
            .no_proxy()
            // A key goes to the server that its link names, and to no other.
            .redirect(Policy::none())
            .connect_timeout(TIME_TO_CONNECT)
            .pool_idle_timeout(MAX_IDLE_TIME);
        if !server.is_https() && proxy.as_ref().is_none_or(|proxy| proxy.url.scheme() != "https") {
            // Plain HTTP must work on a machine that has no certificates.
            builder = builder.tls_certs_only([]);
        }
        if let Some(proxy) = proxy {
            builder = builder.proxy(reqwest::Proxy::all(proxy.url).map_err(misconfigured)?);
        }
        let http = builder.build().map_err(misconfigured)?;
        Ok(Self { http, server: server.clone(), route, via })
    }

    /// `path` follows `/api/matches`.
    pub fn get(&self, path: &str) -> RequestBuilder {
        self.http.get(self.url(path))
    }

    pub fn post(&self, path: &str, body: &impl Serialize) -> RequestBuilder {
        let json = serde_json::to_vec(body).expect("it is plain data");
        self.http.post(self.url(path)).header("content-type", "application/json").body(json)
    }

    pub fn send(&self, request: RequestBuilder, patience: Duration) -> Result<Position, Failure> {
        let unreachable = |error: &dyn Error| {
            Failure::Unreachable(format!("cannot reach {}: {}", self.route, root_cause(error)))
        };
        let response = request.timeout(patience).send().map_err(|error| unreachable(&error))?;
        let status = response.status();
        let mut bytes = Vec::new();
        let mut body = response.take(MAX_ANSWER_BYTES);
        body.read_to_end(&mut bytes).map_err(|error| unreachable(&error))?;
        if body.limit() == 0 {
            return Err(self.foreign("its answer is over 4 MiB"));
        } else if status.is_success() {
            let body = serde_json::from_slice(&bytes).map_err(|error| self.foreign(error))?;
            return Position::read(body).map_err(|error| self.foreign(error));
        }
        let ErrorBody { error } =
            serde_json::from_slice(&bytes).map_err(|_| self.foreign(status))?;
        // The words may be a proxy's own.
        let why = quote(&error)
            + &self.via.as_ref().map(|via| format!(" (through {via})")).unwrap_or_default();
        Err(match status.as_u16() {
            408 | 429 | 500.. => Failure::Unreachable(why),
            status => Failure::Refused(status, why),
        })
    }

    /// The failure for an answer that none of our servers would give.
    pub fn foreign(&self, cause: impl ToString) -> Failure {
        let cause = quote(&cause.to_string());
        Failure::Unreachable(format!(
            "{} does not answer as a battleship server: {cause}",
            self.route
        ))
    }

    fn url(&self, path: &str) -> String {
        format!("{}api/matches{path}", self.server)
    }
}

/// The outer errors only repeat the address.
fn root_cause(mut error: &dyn Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    quote(&error.to_string())
}
