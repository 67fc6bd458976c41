//! Seats at a match between people, over HTTP.

use serde_json::{Value, json};

use super::http::{Response, Server};

/// A seat, or with no key a spectator.
#[derive(Clone)]
pub struct Seat {
    pub path: String,
    pub key: Option<String>,
}

impl Seat {
    /// From the answer to creating or joining.
    pub fn of(body: &Value) -> Self {
        let (id, key) = (body["id"].as_str().unwrap(), body["key"].as_str());
        Self { path: format!("/api/matches/{id}"), key: key.map(str::to_owned) }
    }

    /// Makes a match of Ana against Ben.
    pub fn pair(server: &Server, mut options: Value) -> [Self; 2] {
        options["name"] = "Ana".into();
        let made = server.post("/api/matches", options).is(201);
        let (ana, request) = (Self::of(&made), json!({"invite": made["invite"], "name": "Ben"}));
        let ben = Self::of(&server.post(&format!("{}/join", ana.path), request).is(200));
        [ana, ben]
    }

    pub fn spectator(&self) -> Self {
        Self { key: None, ..self.clone() }
    }

    pub fn header(&self) -> String {
        self.key.iter().map(|key| format!("Authorization: Bearer {key}\r\n")).collect()
    }

    pub fn request(&self, server: &Server, method: &str, rest: &str, body: &str) -> Response {
        server.connect().request_with(method, &format!("{}{rest}", self.path), &self.header(), body)
    }

    #[track_caller]
    pub fn get(&self, server: &Server) -> Value {
        self.request(server, "GET", "", "").is(200)
    }

    pub fn play(&self, server: &Server, text: &str) -> Response {
        self.request(server, "POST", "/moves", &json!({"move": text}).to_string())
    }

    #[track_caller]
    pub fn play_all(&self, server: &Server, moves: &[&str]) -> Value {
        moves.iter().fold(Value::Null, |_, text| self.play(server, text).is(200))
    }
}
