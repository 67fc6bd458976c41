//! The game server. `docs/server.md` gives its routes and limits.
//!
//! A match stays in memory, in a room, while someone is looking at it. A small game is rebuilt from
//! the store for each request. Whatever thinks or writes runs on a worker thread.

mod connections;
mod error;
mod files;
mod games;
mod matches;
mod origin;
mod pages;
mod request;
mod room;
mod routes;
mod small_games;
mod store;
mod updates;
mod work;

use std::{
    convert::Infallible, io, net::TcpListener, sync::Arc, thread::JoinHandle, time::Duration,
};

pub(crate) use connections::MAX_CONNECTIONS;
use hyper_util::server::graceful::GracefulShutdown;
pub(crate) use store::{Store, Tenancy, system_clock};
use tokio::sync::watch;

use crate::{arcade::Registry, model::Side};

pub(crate) const DEFAULT_MAX_GAMES: u32 = 100_000;
pub(crate) const DEFAULT_TIMEOUT_MS: u32 = 10_000;
/// How long requests under way may take to finish when the server stops.
const GRACE: Duration = Duration::from_secs(5);
const EXPIRY_CHECK: Duration = Duration::from_secs(3600);

/// What every request shares.
struct App {
    registry: Registry,
    store: Store,
    rooms: room::Rooms,
    queues: work::Queues,
    timeout: Duration,
    is_stopping: watch::Sender<bool>,
}

/// A server on a thread of its own. Dropping it stops it, once the requests under way are answered.
pub(crate) struct Server {
    app: Arc<App>,
    thread: Option<JoinHandle<()>>,
    /// [`MAX_CONNECTIONS`], unless the system allows fewer.
    pub max_connections: usize,
}

impl Server {
    pub fn start(
        listener: TcpListener,
        registry: Registry,
        store: Store,
        timeout: Duration,
    ) -> io::Result<Self> {
        let max_connections = connections::make_room(&listener);
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(work::MAX_AT_WORK)
            .enable_all()
            .build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let app = Arc::new(App {
            registry,
            rooms: room::Rooms::new(Arc::clone(&store.clock)),
            store,
            queues: work::Queues::new(),
            timeout,
            is_stopping: watch::Sender::new(false),
        });
        let serving = serve(listener, Arc::clone(&app), max_connections);
        let thread = std::thread::Builder::new().spawn(move || runtime.block_on(serving))?;
        Ok(Self { app, thread: Some(thread), max_connections })
    }

    /// Whether `side` has been sent the end of the match `id`.
    pub fn has_told_result(&self, id: &str, side: Side) -> bool {
        self.app.rooms.has_told_result(id, side)
    }

    /// Whether `side` still has the match `id` open.
    pub fn is_following(&self, id: &str, side: Side) -> bool {
        self.app.rooms.is_following(id, side)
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
        never = updates::keep_time(&app) => match never {},
        never = expire(&app) => match never {},
    }
    _ = tokio::time::timeout(GRACE, open.shutdown()).await;
}

async fn expire(app: &Arc<App>) -> Infallible {
    loop {
        tokio::time::sleep(EXPIRY_CHECK).await;
        // A failure is logged, and the next round tries again.
        _ = app.work(|app| Ok(app.store.expire()?)).await;
    }
}

#[cfg(test)]
mod tests;
