//! The game server. `docs/server.md` gives its routes and limits.
//!
//! It keeps no game in memory: each request rebuilds its game from the store, away from the threads
//! that serve connections. So a slow move holds no lock, and a failed write leaves nothing to undo.

mod error;
mod games;
mod json;
mod pages;
mod request;
mod routes;
mod store;

use std::{io, sync::Arc, time::Duration};

use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, sync::Semaphore};

pub(crate) use store::Store;

use crate::arcade::Registry;

/// Further clients wait to be accepted.
const MOST_CONNECTIONS: usize = 2000;
const MOST_HEADER_BYTES: usize = 16 << 10;
/// Further requests wait for one of these to finish.
const MOST_REQUESTS_AT_WORK: usize = 64;
/// How long requests under way may take to finish when the server stops.
const GRACE: Duration = Duration::from_secs(5);
const EXPIRY_CHECK: Duration = Duration::from_secs(3600);

/// What every request shares.
struct App {
    registry: Registry,
    store: Store,
    timeout: Duration,
}

/// Serves until `stop` is ready, and returns what that gave.
pub(crate) fn serve<T>(
    listener: std::net::TcpListener,
    registry: Registry,
    store: Store,
    timeout: Duration,
    stop: impl Future<Output = T>,
) -> io::Result<T> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(MOST_REQUESTS_AT_WORK)
        .enable_all()
        .build()?;
    let app = Arc::new(App { registry, store, timeout });
    let connections = GracefulShutdown::new();
    runtime.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        let reason = tokio::select! {
            reason = stop => reason,
            never = accept(listener, &app, &connections) => match never {},
            never = expire(&app) => match never {},
        };
        _ = tokio::time::timeout(GRACE, connections.shutdown()).await;
        Ok(reason)
    })
}

async fn accept(
    listener: TcpListener,
    app: &Arc<App>,
    connections: &GracefulShutdown,
) -> std::convert::Infallible {
    let (router, seats) =
        (routes::router(Arc::clone(app)), Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(app.timeout).max_buf_size(MOST_HEADER_BYTES);
    loop {
        let seat = Arc::clone(&seats).acquire_owned().await;
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely we are out of file descriptors, until some connection closes.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        _ = stream.set_nodelay(true);
        let mut stream = tokio_io_timeout::TimeoutStream::new(stream);
        stream.set_write_timeout(Some(app.timeout));
        let connection = http.serve_connection(
            TokioIo::new(Box::pin(stream)),
            TowerToHyperService::new(router.clone()),
        );
        let connection = connections.watch(connection);
        // A connection's failure is its client's affair.
        tokio::spawn(async move { drop((connection.await, seat)) });
    }
}

async fn expire(app: &Arc<App>) -> std::convert::Infallible {
    loop {
        tokio::time::sleep(EXPIRY_CHECK).await;
        // A failure is logged, and the next round tries again.
        _ = routes::work(app, |app| Ok(app.store.expire()?)).await;
    }
}
