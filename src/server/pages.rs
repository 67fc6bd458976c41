//! The browser client, which is built into the program.

use axum::{Router, http::header, routing::get};

macro_rules! client_files {
    ($($name:literal),* $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("client/", $name)))),*]
    };
}

const FILES: [(&str, &str); 47] = client_files![
    "index.html",
    "icon.svg",
    "art.css",
    "boards.css",
    "game.css",
    "lobby.css",
    "match.css",
    "review.css",
    "style.css",
    "api.js",
    "app.js",
    "art.js",
    "battleship.js",
    "commentary.js",
    "connection.js",
    "dead-end.js",
    "desk.js",
    "dom.js",
    "downloads.js",
    "drafts.js",
    "follow.js",
    "game-page.js",
    "grid-games.js",
    "grid.js",
    "input.js",
    "join-page.js",
    "links.js",
    "lobby.js",
    "match-api.js",
    "match-ending.js",
    "match-page.js",
    "mover.js",
    "name.js",
    "placing.js",
    "review-art.js",
    "review.js",
    "roster.js",
    "saved-list.js",
    "saved.js",
    "scene.js",
    "sea.js",
    "seat-controls.js",
    "share.js",
    "standing.js",
    "start.js",
    "storage.js",
    "words.js",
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
