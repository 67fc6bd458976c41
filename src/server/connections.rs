//! Accepting connections, as many as the system allows.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{Router, http::HeaderValue};
use hyper::{
    Request,
    body::Incoming,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, sync::Semaphore};

/// Further clients wait to be accepted. It is enough for 10,000 matches, and for the moves made in them.
const MAX_CONNECTIONS: usize = 30_000;
const MAX_HEADER_BYTES: usize = 16 << 10;

/// Raises the limit on open files, and returns how many connections it leaves room for.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn make_room(listener: &std::net::TcpListener) -> usize {
    // After a restart every client comes back at once, which the usual backlog would turn away.
    #[cfg(unix)]
    let _ = rustix::net::listen(listener, MAX_CONNECTIONS as i32);
    crate::system::open_files::make_room_for(MAX_CONNECTIONS).max(1)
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
    http.timer(TokioTimer::new()).header_read_timeout(timeout).max_buf_size(MAX_HEADER_BYTES);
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
        let service = TowerToHyperService::new(router.clone());
        let connection = http.serve_connection(
            TokioIo::new(Box::pin(stream)),
            service_fn(move |request| service.call(with_own_head(request))),
        );
        let connection = connections.watch(connection);
        // A connection's failure is its client's affair.
        tokio::spawn(async move { drop((connection.await, place)) });
    }
}

/// Copies the address and the headers out of the connection's buffer. While anything points into that buffer,
/// hyper takes a new one for each read. With 20,000 waiting requests, that wastes over 100 MB.
fn with_own_head(mut request: Request<Incoming>) -> Request<Incoming> {
    if let Ok(uri) = request.uri().to_string().parse() {
        *request.uri_mut() = uri;
    }
    for value in request.headers_mut().values_mut() {
        if let Ok(copy) = HeaderValue::from_bytes(value.as_bytes()) {
            *value = copy;
        }
    }
    request
}
