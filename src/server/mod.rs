//! The game server. `docs/api.md` gives its routes, and `docs/server.md` its limits.
//!
//! A match stays in memory, in a room, while someone is looking at it. A small game is rebuilt from
//! the store for each request. Whatever thinks runs on a worker thread, and one thread does all the writing.

mod chores;
mod connections;
mod error;
mod files;
mod games;
mod matches;
mod origin;
mod pages;
mod presence;
mod request;
mod room;
mod rooms;
mod routes;
mod settings;
mod store;
mod updates;
mod uptime;
mod visitor;
mod work;

use std::{
    collections::HashSet, io, net::TcpListener, sync::Arc, thread::JoinHandle, time::Duration,
};

use hyper_util::server::graceful::GracefulShutdown;
use parking_lot::Mutex;
pub(crate) use settings::{DEFAULT_MAX_GAMES, DEFAULT_TIMEOUT_MS, Role, Settings};
pub(crate) use store::Store;
use tokio::sync::watch;

use crate::{arcade::Registry, matches::fingerprint, model::Side};

/// How long requests under way may take to finish when the server stops.
const GRACE: Duration = Duration::from_secs(5);

/// What every request shares.
struct App {
    registry: Registry,
    store: Store,
    uptime: Arc<uptime::Uptime>,
    rooms: rooms::Rooms,
    /// A host has the fingerprints of the seats whose matches it serves. See [`Role::Host`].
    hosted: Option<Mutex<HashSet<String>>>,
    queues: work::Queues,
    timeout: Duration,
    is_stopping: watch::Sender<bool>,
}

/// A server on a thread of its own. Dropping it stops it, once the requests under way are answered.
pub(crate) struct Server {
    app: Arc<App>,
    thread: Option<JoinHandle<()>>,
    /// The limit on open files may make it fewer than the server could take.
    pub max_connections: usize,
}

impl Server {
    pub fn start(
        listener: TcpListener,
        registry: Registry,
        store: Store,
        settings: Settings,
    ) -> io::Result<Self> {
        let max_connections = connections::make_room(&listener);
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(work::MAX_AT_WORK)
            .enable_all()
            .build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let (hosted, clocks) = match settings.role {
            Role::Serve => (None, store.running_clocks().map_err(io::Error::other)?),
            Role::Host { key } => {
                (Some(key.iter().map(|key| fingerprint(key)).collect()), Vec::new())
            }
        };
        let uptime = Arc::new(uptime::Uptime::new(settings.time));
        let app = Arc::new(App {
            registry,
            store,
            rooms: rooms::Rooms::new(Arc::clone(&uptime), clocks),
            uptime,
            hosted: hosted.map(Mutex::new),
            queues: work::Queues::new(),
            timeout: settings.timeout,
            is_stopping: watch::Sender::new(false),
        });
        let serving = serve(listener, Arc::clone(&app), max_connections);
        let thread = std::thread::Builder::new().spawn(move || runtime.block_on(serving))?;
        Ok(Self { app, thread: Some(thread), max_connections })
    }

    /// Whether `side` has been sent the end of the match `id`.
    pub fn has_told_result(&self, id: &str, side: Side) -> bool {
        self.presence(id, side).knows_the_result
    }

    /// Whether `side` still has the match `id` open.
    pub fn is_following(&self, id: &str, side: Side) -> bool {
        self.presence(id, side).was_seen_within(Duration::from_millis(500), self.app.uptime.now())
    }

    fn presence(&self, id: &str, side: Side) -> presence::Presence {
        self.app.rooms.find(id).map(|room| room.presence.lock()[side]).unwrap_or_default()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.app.is_stopping.send_replace(true);
        self.thread.take().map(JoinHandle::join);
    }
}

async fn serve(listener: tokio::net::TcpListener, app: Arc<App>, max_connections: usize) {
    let (open, mut stopping) = (GracefulShutdown::new(), app.is_stopping.subscribe());
    let router = routes::router(Arc::clone(&app));
    tokio::select! {
        _ = stopping.wait_for(|&is_stopping| is_stopping) => {}
        never = connections::accept(listener, router, max_connections, app.timeout, &open) => match never {},
        never = chores::keep_time(&app) => match never {},
        never = chores::expire(&app) => match never {},
    }
    // The last sweep stores any time-out of the last moments, which a restart would otherwise undo.
    let finish = async { tokio::join!(chores::sweep(app), open.shutdown()) };
    _ = tokio::time::timeout(GRACE, finish).await;
}

#[cfg(test)]
mod tests;
