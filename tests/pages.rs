//! How the server sends the browser client's files.

#![cfg(feature = "server")]

mod common;

use common::{Desk, http::Server};

#[test]
fn the_client_is_built_in_and_has_a_content_security_policy() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    for name in ["index.html", "app.js", "lobby/page.js"] {
        let page = server.get(&format!("/{}", name.replace("index.html", "")));
        assert!(page.headers.contains("content-security-policy: default-src 'self'"));
        let file = format!("{}/web/client/{name}", env!("CARGO_MANIFEST_DIR"));
        assert!(page.body == std::fs::read(file).unwrap(), "{name}");
    }
}
