//! Accepting connections, as many as the system allows.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::Router;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, sync::Semaphore};

/// Further clients wait to be accepted.
pub(crate) const MOST_CONNECTIONS: usize = 10_000;
const MOST_HEADER_BYTES: usize = 16 << 10;

/// Raises the limit on open files, and returns how many connections it leaves room for.
#[cfg(unix)]
pub(super) fn make_room(listener: &std::net::TcpListener) -> usize {
    use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};

    /// For the data file, the standard streams and the like.
    const OTHER_FILES: u64 = 32;
    // After a restart every client comes back at once, which the usual backlog would turn away.
    _ = rustix::net::listen(listener, MOST_CONNECTIONS as i32);
    let (wanted, limit) = (MOST_CONNECTIONS as u64 + OTHER_FILES, getrlimit(Nofile));
    if limit.current.is_some_and(|soft| soft < wanted) {
        _ = setrlimit(
            Nofile,
            Rlimit { current: Some(wanted.min(limit.maximum.unwrap_or(wanted))), ..limit },
        );
    }
    getrlimit(Nofile).current.unwrap_or(wanted).min(wanted).saturating_sub(OTHER_FILES).max(1)
        as usize
}

#[cfg(not(unix))]
pub(super) fn make_room(_: &std::net::TcpListener) -> usize {
    MOST_CONNECTIONS
}

/// `timeout` is for a request's headers, and for each write.
pub(super) async fn accept(
    listener: TcpListener,
    router: Router,
    most: usize,
    timeout: Duration,
    connections: &GracefulShutdown,
) -> Infallible {
    let places = Arc::new(Semaphore::new(most));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(timeout).max_buf_size(MOST_HEADER_BYTES);
    loop {
        let place = Arc::clone(&places).acquire_owned().await;
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely the system is out of file descriptors, until some connection closes.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        _ = stream.set_nodelay(true);
        let mut stream = tokio_io_timeout::TimeoutStream::new(stream);
        stream.set_write_timeout(Some(timeout));
        let connection = http.serve_connection(
            TokioIo::new(Box::pin(stream)),
            TowerToHyperService::new(router.clone()),
        );
        let connection = connections.watch(connection);
        // A connection's failure is its client's affair.
        tokio::spawn(async move { drop((connection.await, place)) });
    }
}
