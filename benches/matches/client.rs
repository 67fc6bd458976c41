//! An HTTP client that is light enough to hold 20,000 connections beside the server.

use std::io;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

pub struct Connection(BufReader<TcpStream>);

#[derive(Clone)]
pub struct Seat {
    pub path: String,
    key: String,
}

#[derive(Deserialize)]
pub struct Position {
    pub version: u64,
    pub you: usize,
    pub turn: usize,
}

impl Seat {
    /// From the answer to creating or joining.
    pub fn of(body: &Value) -> Self {
        let [id, key] = ["id", "key"].map(|field| body[field].as_str().expect("a secret"));
        Self { path: format!("/api/matches/{id}"), key: key.to_owned() }
    }
}

impl Connection {
    pub async fn open(address: &str) -> io::Result<Self> {
        Ok(Self(BufReader::new(TcpStream::connect(address).await?)))
    }

    pub async fn post(&mut self, path: &str, body: &Value) -> io::Result<Value> {
        Ok(serde_json::from_slice(&self.request("POST", path, "", &body.to_string()).await?)?)
    }

    pub async fn play(&mut self, seat: &Seat, text: &str) -> io::Result<()> {
        let body = json!({"move": text}).to_string();
        self.request("POST", &format!("{}/moves", seat.path), &seat.key, &body).await.map(drop)
    }

    /// The match, once its version is over `version`.
    pub async fn await_change(&mut self, seat: &Seat, version: u64) -> io::Result<Position> {
        let path = format!("{}?since={version}", seat.path);
        Ok(serde_json::from_slice(&self.request("GET", &path, &seat.key, "").await?)?)
    }

    /// Any status but a success is an error.
    async fn request(
        &mut self,
        method: &str,
        path: &str,
        key: &str,
        body: &str,
    ) -> io::Result<Vec<u8>> {
        let authorization =
            if key.is_empty() { String::new() } else { format!("Authorization: Bearer {key}\r\n") };
        let length = body.len();
        let text = format!(
            "{method} {path} HTTP/1.1\r\nHost: bench\r\n{authorization}Content-Length: {length}\r\n\r\n{body}"
        );
        self.0.write_all(text.as_bytes()).await?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") && self.0.read_line(&mut head).await? > 0 {}
        let length =
            head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut answer = vec![0; length.ok_or(io::ErrorKind::UnexpectedEof)?];
        self.0.read_exact(&mut answer).await?;
        if head.starts_with("HTTP/1.1 20") { Ok(answer) } else { Err(io::Error::other(head)) }
    }
}
