//! The least that a server can do for a move: one SQLite commit, synced before the answer.

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use axum::{Router, http::Uri, routing::post};
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use rusqlite::Connection;

use crate::client::Seat;

/// Starts it on a thread, with a row for each of `matches`. Returns its address.
pub fn start(file: &Path, matches: &[[Seat; 2]]) -> String {
    let database = Connection::open(file).expect("a database");
    let setup = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
        CREATE TABLE matches (path TEXT PRIMARY KEY, last_move TEXT); BEGIN";
    database.execute_batch(setup).expect("a table");
    for [seat, _] in matches {
        let path = format!("{}/moves", seat.path);
        database.execute("INSERT INTO matches VALUES (?, '')", [path]).expect("a row");
    }
    database.execute_batch("COMMIT").expect("a commit");

    let database = Arc::new(Mutex::new(database));
    let store = move |uri: Uri, body: String| async move {
        let write = move || {
            // The random number makes every move a change, which SQLite then has to write.
            let update = "UPDATE matches SET last_move = ? || random() WHERE path = ?";
            database.lock().expect("no panic").prepare_cached(update)?.execute([&*body, uri.path()])
        };
        assert_eq!(tokio::task::spawn_blocking(write).await.expect("no panic"), Ok(1));
        "{}"
    };
    let router = Router::new().route("/api/matches/{id}/moves", post(store));
    let listener = std::net::TcpListener::bind("127.0.0.1:0").expect("a port");
    let address = listener.local_addr().expect("an address").to_string();
    listener.set_nonblocking(true).expect("a socket");
    let serve = async move {
        let listener = tokio::net::TcpListener::from_std(listener).expect("a socket");
        while let Ok((stream, _)) = listener.accept().await {
            _ = stream.set_nodelay(true);
            let service = TowerToHyperService::new(router.clone());
            let http = hyper::server::conn::http1::Builder::new();
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
        }
    };
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    std::thread::spawn(move || runtime.block_on(serve));
    address
}
