//! The browser client, which is built into the program.

use axum::{Router, http::header, routing::get};

macro_rules! client_files {
    ($($name:literal),* $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("client/", $name)))),*]
    };
}

const FILES: [(&str, &str); 16] = client_files![
    "index.html",
    "icon.svg",
    "style.css",
    "boards.css",
    "app.js",
    "api.js",
    "art.js",
    "battleship.js",
    "dom.js",
    "game-page.js",
    "grid.js",
    "grid-games.js",
    "lobby.js",
    "placing.js",
    "saved.js",
    "sea.js",
];

pub(super) fn add_to<S: Clone + Send + Sync + 'static>(router: Router<S>) -> Router<S> {
    FILES.into_iter().fold(router, |router, (path, text)| {
        let (path, media_type) = match path.rsplit('.').next() {
            Some("html") => ("/", "text/html; charset=utf-8"),
            Some("css") => (path, "text/css; charset=utf-8"),
            Some("svg") => (path, "image/svg+xml"),
            _ => (path, "text/javascript; charset=utf-8"),
        };
        router.route(path, get(async move || ([(header::CONTENT_TYPE, media_type)], text)))
    })
}
