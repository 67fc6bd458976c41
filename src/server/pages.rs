//! The browser client, which is built into the program.

use axum::{Router, http::header, routing::get};

macro_rules! client_files {
    ($($name:literal),* $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("../../web/client/", $name)))),*]
    };
}

const FILES: [(&str, &str); 47] = client_files![
    "index.html",
    "icon.svg",
    "common/art.css",
    "play/boards.css",
    "play/layout.css",
    "lobby/lobby.css",
    "match/match.css",
    "review/review.css",
    "style.css",
    "requests/games.js",
    "app.js",
    "common/art.js",
    "battleship/view.js",
    "battleship/commentary.js",
    "requests/connection.js",
    "common/error-page.js",
    "play/status-bar.js",
    "common/dom.js",
    "play/downloads.js",
    "battleship/fleet-history.js",
    "match/polling.js",
    "game/page.js",
    "game/grid-view.js",
    "play/grid.js",
    "common/input.js",
    "match/invitation-page.js",
    "common/links.js",
    "lobby/page.js",
    "requests/matches.js",
    "match/ending.js",
    "match/page.js",
    "play/move-sender.js",
    "common/name-field.js",
    "battleship/placing.js",
    "review/charts.js",
    "review/panel.js",
    "match/players.js",
    "lobby/saved-list.js",
    "storage/saved-games.js",
    "battleship/scene.js",
    "battleship/board.js",
    "match/dialogs.js",
    "match/share.js",
    "common/match-status.js",
    "common/start.js",
    "storage/json.js",
    "common/words.js",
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
