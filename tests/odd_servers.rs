//! `join` through a proxy, and against a server that is not ours.

#![cfg(feature = "server")]

mod common;

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::mpsc::{self, Receiver},
};

use common::{Desk, Run, finish, http::Server};
use serde_json::{Value, json};

const ID: &str = "0123456789abcdef0123456789abcdef";

/// Answers every request alike, and reports the first line of each. It also speaks enough SOCKS 5 to be a proxy.
fn mock(status: u16, body: &Value) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let body = body.to_string();
    let head =
        format!("HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}", body.len());
    let (report, requests) = mpsc::channel();
    let serve = move |stream: TcpStream| -> std::io::Result<()> {
        let mut stream = BufReader::new(stream);
        let mut request = String::new();
        if stream.fill_buf()?.first() == Some(&5) {
            request += "SOCKS ";
            for reply in [&[5, 0][..], &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]] {
                _ = stream.read(&mut [0; 300])?;
                stream.get_mut().write_all(reply)?;
            }
        }
        while stream.read_line(&mut request)? > 2 {}
        _ = report.send(request.lines().next().unwrap_or_default().to_owned());
        write!(stream.get_mut(), "{head}\r\n\r\n{body}")
    };
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| drop(serve(stream)))
    });
    (address, requests)
}

fn watch(server: &str, variable: &str, value: &str) -> Run {
    let desk = Desk::new();
    let mut command = desk.command(&format!("join '{server}/#/watch/{ID}'"));
    for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
        command.env_remove(name).env_remove(name.to_uppercase());
    }
    finish(command.env(variable, value).spawn().unwrap())
}

#[test]
fn a_proxy_gets_what_curl_would_send_and_an_error_names_it() {
    let (proxy, requests) = mock(403, &"Access denied".into());
    let run = watch("http://games.test", "http_proxy", &format!("http://ana:secret@{proxy}"));
    run.fails(1, &format!("through the proxy http://{proxy} (http_proxy)"));
    assert!(run.err.contains("403") && !run.err.contains("secret"));
    assert_eq!(
        requests.recv().unwrap(),
        format!("GET http://games.test/api/matches/{ID} HTTP/1.1")
    );

    watch("http://games.test", "ALL_PROXY", &format!("socks5h://{proxy}")).fails(1, "(ALL_PROXY)");
    assert_eq!(requests.recv().unwrap(), format!("SOCKS GET /api/matches/{ID} HTTP/1.1"));
    watch("http://games.test", "ALL_PROXY", "ftp://proxy.test").fails(1, "cannot use the proxy");
}

#[test]
fn a_servers_long_words_are_refused_or_cut_short() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    let body = server.post("/api/matches", json!({})).is(201);
    let changed = |pointer: &str, value: String| {
        let mut body = body.clone();
        *body.pointer_mut(pointer).unwrap() = value.into();
        body
    };
    let long = "x".repeat(3 << 20);
    for (status, body, words) in [
        (200, changed("/players/0/name", long.clone()), "a name is over 40 characters"),
        (200, changed("/state", long.clone()), "unknown variant"),
        (404, json!({"error": long}), "xxx..."),
        (404, json!({"error": long.repeat(3)}), "over 4 MiB"),
    ] {
        let run = watch(&mock(status, &body).0, "no_proxy", "*");
        assert!(run.err.len() + run.out.len() < 600);
        run.fails(1, words);
    }
}

#[test]
fn a_server_that_answers_every_wait_at_once_is_not_flooded() {
    let desk = Desk::new();
    let body = Server::start(desk.command("serve")).post("/api/matches", json!({})).is(201);
    let (address, requests) = mock(200, &body);
    let start = std::time::Instant::now();
    let _watcher =
        common::terminal::Terminal::open(&desk, &format!("join '{address}/#/watch/{ID}'"));
    assert_eq!(requests.iter().take(26).count(), 26);
    // A busy machine only makes this longer.
    assert!(start.elapsed().as_millis() >= 900);
}
