//! A server of our own, and just enough HTTP to talk to it, well or badly.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command},
};

use serde_json::{Value, json};

pub struct Server {
    pub child: Child,
    pub address: String,
}

pub struct Connection(pub BufReader<TcpStream>);

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: String,
    pub body: Vec<u8>,
}

impl Server {
    /// `command` is `battleship serve` with its standard output piped.
    pub fn start(command: Command) -> Self {
        Self::start_at(command, "127.0.0.1:0")
    }

    pub fn start_at(mut command: Command, address: &str) -> Self {
        let mut child = command.args(["--listen", address]).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self {
            child,
            address: line.trim().strip_prefix("listening on http://").unwrap().to_owned(),
        }
    }

    pub fn connect(&self) -> Connection {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        Connection(BufReader::new(stream))
    }

    pub fn get(&self, path: &str) -> Response {
        self.connect().request("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        self.connect().request("POST", path, &body.to_string())
    }

    /// Makes a game, and returns its path.
    #[track_caller]
    pub fn create(&self, options: Value) -> String {
        format!("/api/games/{}", self.post("/api/games", options).is(201)["id"].as_str().unwrap())
    }

    pub fn play(&self, game: &str, text: &str) -> Response {
        self.post(&format!("{game}/moves"), json!({"move": text}))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Connection {
    pub fn send(&mut self, text: &str) -> &mut Self {
        self.0.get_mut().write_all(text.as_bytes()).unwrap();
        self
    }

    pub fn request(&mut self, method: &str, path: &str, body: &str) -> Response {
        self.request_with(method, path, "", body)
    }

    /// Each of `headers` ends in CRLF.
    pub fn request_with(
        &mut self,
        method: &str,
        path: &str,
        headers: &str,
        body: &str,
    ) -> Response {
        let length = body.len();
        self.send(&format!(
            "{method} {path} HTTP/1.1\r\nHost: test\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        ))
        .response()
    }

    pub fn response(&mut self) -> Response {
        let mut headers = String::new();
        while !headers.ends_with("\r\n\r\n") {
            assert!(self.0.read_line(&mut headers).unwrap() > 0, "the connection was closed");
        }
        let length = headers.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        self.0.read_exact(&mut body).unwrap();
        Response { status: headers[9..12].parse().unwrap(), headers, body }
    }
}

impl Response {
    /// The body as JSON, after checking the status, and that an error says why.
    #[track_caller]
    pub fn is(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", String::from_utf8_lossy(&self.body));
        let body: Value = serde_json::from_slice(&self.body).unwrap();
        assert_eq!(body["error"].is_string(), status >= 400, "{body}");
        body
    }
}
