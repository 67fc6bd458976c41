//! What depends on the time, or on a fault. The tests move the server's clocks by hand.

mod clock;
mod keeping;

use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use super::{settings::TimeSource, uptime::TICK, *};
use crate::matches::new_secret;

#[derive(Default)]
struct HandTime {
    steady_ms: AtomicU64,
    /// How far the date has been set forward.
    date_offset: AtomicI64,
}

impl TimeSource for HandTime {
    fn unix_seconds(&self) -> i64 {
        1_800_000_000 + self.steady().as_secs() as i64 + self.date_offset.load(Relaxed)
    }

    fn steady(&self) -> Duration {
        Duration::from_millis(self.steady_ms.load(Relaxed))
    }
}

struct Site {
    /// It is `None` while the server is down.
    running: Option<(Server, std::net::SocketAddr)>,
    time: Arc<HandTime>,
    folder: tempfile::TempDir,
    /// These apply from the next start on.
    keep_days: Option<u32>,
    host_key: Option<String>,
    client: reqwest::blocking::Client,
}

/// A match's path, and the key of one of its seats.
type Seat = (String, String);

impl Site {
    fn new() -> Self {
        let client = reqwest::blocking::Client::builder().no_proxy().tls_certs_only([]);
        let mut site = Self {
            running: None,
            time: Arc::default(),
            folder: tempfile::tempdir().unwrap(),
            keep_days: None,
            host_key: None,
            client: client.pool_max_idle_per_host(0).build().unwrap(),
        };
        site.restart_after(0);
        site
    }

    fn app(&self) -> &Arc<App> {
        &self.running.as_ref().unwrap().0.app
    }

    /// Lets time pass with the server awake.
    fn wait(&self, seconds: u64) {
        let tick = TICK.as_millis() as u64;
        for _ in 0..1000 * seconds / tick {
            self.time.steady_ms.fetch_add(tick, Relaxed);
            self.app().uptime.tick();
        }
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(chores::sweep(Arc::clone(self.app())));
        // The server's own sweep may have taken some of that work.
        until(|| self.app().rooms.are_up_to_date(self.app().uptime.now()));
    }

    /// Lets time pass with the server suspended, or down.
    fn sleep(&self, seconds: u64) {
        self.time.steady_ms.fetch_add(1000 * seconds, Relaxed);
    }

    fn restart_after(&mut self, seconds: u64) {
        self.running = None;
        self.sleep(seconds);
        let role = self.host_key.clone().map_or(Role::Serve, |key| Role::Host { key: Some(key) });
        let time = Arc::clone(&self.time);
        let settings = Settings { role, keep_days: self.keep_days, time, ..Settings::default() };
        let store = Store::open(&self.folder.path().join("games"), &settings).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let server = Server::start(listener, Registry::default(), store, settings).unwrap();
        self.running = Some((server, address));
    }

    fn run_sql(&self, statements: &str) {
        let database = rusqlite::Connection::open(self.folder.path().join("games")).unwrap();
        database.execute_batch(statements).unwrap();
    }

    /// A GET, or with a body a POST. Returns the body of the answer, whatever its status.
    fn request(&self, path: &str, key: &str, body: Option<Value>) -> Value {
        let url = format!("http://{}/api/{path}", self.running.as_ref().unwrap().1);
        let request = match body {
            Some(body) => self.client.post(url).body(body.to_string()),
            None => self.client.get(url),
        };
        let request = if key.is_empty() { request } else { request.bearer_auth(key) };
        serde_json::from_slice(&request.send().unwrap().bytes().unwrap()).unwrap()
    }

    /// Returns the first seat of a new match, and the invitation.
    fn invite(&self, options: Value) -> (Seat, Value) {
        let made = self.request("matches", "", Some(options));
        let path = format!("matches/{}", made["id"].as_str().unwrap());
        ((path, made["key"].as_str().unwrap().to_owned()), made["invite"].clone())
    }

    fn join(&self, (path, _): &Seat, invite: &Value) -> Seat {
        let joined = self.request(&format!("{path}/join"), "", Some(json!({"invite": invite})));
        (path.clone(), joined["key"].as_str().unwrap().to_owned())
    }

    fn pair(&self, options: Value) -> [Seat; 2] {
        let (host, invite) = self.invite(options);
        let guest = self.join(&host, &invite);
        [host, guest]
    }

    /// A match with five seconds for a move, in which the first seat is to shoot.
    fn timed_pair(&self) -> [Seat; 2] {
        let seats = self.pair(json!({"turn_seconds": 5}));
        seats.iter().for_each(|seat| drop(self.play(seat, &["auto", "endput"])));
        seats
    }

    fn get(&self, (path, key): &Seat) -> Value {
        self.request(path, key, None)
    }

    fn play(&self, (path, key): &Seat, moves: &[&str]) -> Value {
        let play = |text| self.request(&format!("{path}/moves"), key, Some(json!({"move": text})));
        moves.iter().map(play).collect::<Vec<_>>().pop().unwrap()
    }
}

/// Waits for another thread to make `condition` true.
fn until(condition: impl Fn() -> bool) {
    let start = std::time::Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came true");
        std::thread::sleep(Duration::from_millis(1));
    }
}
