//! How the server sends the browser client's files.

#![cfg(feature = "server")]

mod common;

use std::{fs, io::Read, path::Path};

use common::{
    Desk,
    http::{Response, Server},
};
use flate2::read::GzDecoder;
use serde_json::json;

const CLIENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/client");
const GZIP: &str = "Accept-Encoding: gzip\r\n";

fn start(desk: &Desk) -> Server {
    Server::start(desk.command("serve"))
}

fn get(server: &Server, path: &str, headers: &str) -> Response {
    server.connect().request_with("GET", path, headers, "")
}

fn header<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

/// The paths of the files under a folder of the client, such as `/lobby/page.js`.
fn files_in(folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(format!("{CLIENT}{folder}")).unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            paths.extend(files_in(&path));
        } else if !path.contains("/.") && !path.ends_with('~') {
            paths.push(path);
        }
    }
    paths
}

#[test]
fn every_file_is_built_in_and_has_a_content_security_policy() {
    let desk = Desk::new();
    let server = start(&desk);
    let files = files_in("");
    assert!(files.contains(&"/lobby/page.js".to_owned()));
    for file in files {
        let on_disk = fs::read(format!("{CLIENT}{file}")).unwrap();
        let path = file.replace("index.html", "");
        let plain = get(&server, &path, "");
        assert!(plain.body == on_disk, "{file}");

        let gzipped = get(&server, &path, GZIP);
        let mut unzipped = Vec::new();
        GzDecoder::new(&gzipped.body[..]).read_to_end(&mut unzipped).unwrap();
        assert!(unzipped == on_disk, "{file}");

        let media_type = match Path::new(&file).extension().unwrap().to_str().unwrap() {
            "js" => "text/javascript; charset=utf-8".to_owned(),
            "svg" => "image/svg+xml".to_owned(),
            other => format!("text/{other}; charset=utf-8"),
        };
        for response in [&plain, &gzipped] {
            assert!(response.headers.contains("content-security-policy: default-src 'self'"));
            assert_eq!(header(response, "content-type"), Some(&*media_type));
            assert_eq!(header(response, "cache-control"), Some("no-cache"));
            assert_eq!(header(response, "vary"), Some("Accept-Encoding"));
        }
    }
}

#[test]
fn gzip_is_sent_only_if_it_is_accepted() {
    let desk = Desk::new();
    let server = start(&desk);
    let plain = get(&server, "/app.js", "");
    assert_eq!(header(&plain, "content-encoding"), None);
    for (accepted, is_gzipped) in [
        ("gzip", true),
        ("br, GZIP , zstd", true),
        ("gzip ; Q=0.001", true),
        ("br\r\nAccept-Encoding: gzip", true),
        ("*", true),
        ("*;q=0, gzip", true),
        ("", false),
        ("identity", false),
        ("br, notgzip", false),
        ("gzip;q=0", false),
        ("br, gzip; q=0.000", false),
        ("*, gzip;q=0", false),
        ("*;q=0", false),
        ("gzip;q=high", false),
    ] {
        let response = get(&server, "/app.js", &format!("Accept-Encoding: {accepted}\r\n"));
        let encoding = header(&response, "content-encoding");
        assert_eq!(encoding, is_gzipped.then_some("gzip"), "{accepted}");
        assert_eq!(response.body.len() < plain.body.len(), is_gzipped, "{accepted}");
    }
}

#[test]
fn an_etag_belongs_to_one_file_in_one_encoding_and_outlasts_a_restart() {
    let desk = Desk::new();
    let etag = |server: &Server, path, headers| {
        header(&get(server, path, headers), "etag").unwrap().to_owned()
    };
    let server = start(&desk);
    let plain = etag(&server, "/app.js", "");
    let gzipped = etag(&server, "/app.js", GZIP);
    assert_ne!(plain, gzipped);
    assert_ne!(plain, etag(&server, "/style.css", ""));
    assert_eq!(get(&server, "/app.js", &format!("If-None-Match: {gzipped}\r\n")).status, 200);
    assert_eq!(get(&server, "/app.js", &format!("{GZIP}If-None-Match: {plain}\r\n")).status, 200);

    drop(server);
    assert_eq!(etag(&start(&desk), "/app.js", GZIP), gzipped);
}

#[test]
fn a_file_that_the_browser_has_is_not_sent_again() {
    let desk = Desk::new();
    let server = start(&desk);
    // A 304 that had a body would garble the next response on this connection.
    let mut connection = server.connect();
    for encoding in ["", GZIP] {
        let first = get(&server, "/", encoding);
        let etag = header(&first, "etag").unwrap();
        for (tags, status) in [
            (etag.to_owned(), 304),
            (format!("W/{etag}"), 304),
            (format!("\"old\", W/{etag} ,\"older\""), 304),
            (format!("\"old\"\r\nIf-None-Match: {etag}"), 304),
            ("*".to_owned(), 304),
            ("\"old\", W/\"older\"".to_owned(), 200),
            (etag.replace('"', ""), 200),
        ] {
            let headers = format!("{encoding}If-None-Match: {tags}\r\n");
            let again = connection.request_with("GET", "/", &headers, "");
            assert_eq!(again.status, status, "{tags}");
            assert_eq!(again.body.is_empty(), status == 304, "{tags}");
            for name in ["etag", "cache-control", "vary"] {
                assert_eq!(header(&again, name), header(&first, name), "{tags}");
            }
        }
    }
}

#[test]
fn head_gives_the_headers_of_get_and_no_body() {
    let desk = Desk::new();
    let server = start(&desk);
    let head = |headers: &str| {
        let request =
            format!("HEAD / HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n");
        let mut text = String::new();
        server.connect().send(&request).0.read_to_string(&mut text).unwrap();
        let (headers, body) = text.split_once("\r\n\r\n").unwrap();
        Response {
            status: text[9..12].parse().unwrap(),
            headers: headers.into(),
            body: body.into(),
        }
    };
    for encoding in ["", GZIP] {
        let whole = get(&server, "/", encoding);
        let response = head(encoding);
        assert_eq!((response.status, response.body.len()), (200, 0));
        for name in ["etag", "content-length", "content-type", "content-encoding", "vary"] {
            assert_eq!(header(&response, name), header(&whole, name), "{name}");
        }

        let etag = header(&whole, "etag").unwrap();
        let cached = head(&format!("{encoding}If-None-Match: {etag}\r\n"));
        assert_eq!(cached.status, 304);
        assert_ne!(header(&cached, "content-length"), Some("0"));
    }
}

#[test]
fn api_answers_and_errors_are_never_stored() {
    let desk = Desk::new();
    let server = start(&desk);
    let game = server.create(json!({"kind": "bunny"}));
    for (response, status) in [
        (get(&server, "/api/kinds", GZIP), 200),
        (get(&server, &game, "If-None-Match: *\r\n"), 200),
        (server.post("/api/games", json!({"kind": "bunny"})), 201),
        (server.get("/lobby"), 404),
        (server.get("/lobby/missing.js"), 404),
        (server.post("/app.js", json!({})), 405),
    ] {
        response.is(status);
        assert_eq!(header(&response, "cache-control"), Some("no-store"));
        assert_eq!(header(&response, "etag"), None);
    }
}
