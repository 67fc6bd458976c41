//! What depends on the time. The tests move the server's clock by hand.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use super::*;

const DAY: u64 = 24 * 3600;

struct Site {
    /// It is `None` while the server is down.
    running: Option<(Server, std::net::SocketAddr)>,
    now: Arc<AtomicU64>,
    folder: tempfile::TempDir,
}

/// A match's path, and the key of one of its seats.
type Seat = (String, String);

impl Site {
    fn new() -> Self {
        let now = Arc::new(AtomicU64::new(1_800_000_000_000));
        let mut site = Self { running: None, now, folder: tempfile::tempdir().unwrap() };
        site.restart_after(0);
        site
    }

    fn wait(&self, seconds: u64) {
        self.now.fetch_add(1000 * seconds, Relaxed);
    }

    fn restart_after(&mut self, seconds: u64) {
        self.running = None;
        self.wait(seconds);
        let now = Arc::clone(&self.now);
        let path = self.folder.path().join("games");
        let store = Store::open(&path, 100, Tenancy::Sole, Arc::new(move || now.load(Relaxed)));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let server =
            Server::start(listener, Registry::default(), store.unwrap(), Duration::from_secs(60));
        self.running = Some((server.unwrap(), address));
    }

    /// A GET, or with a body a POST. Returns the body of the answer, whatever its status.
    fn request(&self, path: &str, key: &str, body: Option<Value>) -> Value {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.build().new_agent();
        let url = format!("http://{}/api/{path}", self.running.as_ref().unwrap().1);
        let authorization =
            if key.is_empty() { "None".to_owned() } else { format!("Bearer {key}") };
        let answer = match body {
            Some(body) => {
                agent.post(url).header("authorization", authorization).send(body.to_string())
            }
            None => agent.get(url).header("authorization", authorization).call(),
        };
        serde_json::from_slice(&answer.unwrap().body_mut().read_to_vec().unwrap()).unwrap()
    }

    fn pair(&self, options: Value) -> [Seat; 2] {
        let made = self.request("matches", "", Some(options));
        let path = format!("matches/{}", made["id"].as_str().unwrap());
        let joined =
            self.request(&format!("{path}/join"), "", Some(json!({"invite": made["invite"]})));
        [made, joined].map(|body| (path.clone(), body["key"].as_str().unwrap().to_owned()))
    }

    fn get(&self, (path, key): &Seat) -> Value {
        self.request(path, key, None)
    }

    fn play(&self, (path, key): &Seat, moves: &[&str]) -> Value {
        let play = |text| self.request(&format!("{path}/moves"), key, Some(json!({"move": text})));
        moves.iter().map(play).collect::<Vec<_>>().pop().unwrap()
    }
}

#[test]
fn the_clock_ends_a_slow_match_but_not_while_the_server_is_down() {
    let mut site = Site::new();
    let [[shooter, other], [quick, _], [slow, _]] =
        [(); 3].map(|()| site.pair(json!({"turn_seconds": 5})));
    let unjoined = site.request("matches", "", Some(json!({"turn_seconds": 5})));
    [&shooter, &other, &quick].iter().for_each(|seat| drop(site.play(seat, &["auto", "endput"])));

    site.restart_after(60);
    site.wait(4);
    assert_eq!(site.get(&shooter)["ms_left"], 1000);
    site.wait(1);
    let endings = |site: &Site| {
        let ending = |body: Value| json!([body["winner"], body["reason"], body["ms_left"]]);
        json!([&shooter, &quick, &slow].map(|seat| ending(site.get(seat))))
    };
    let due = json!([[2, "timeout", null], [1, "timeout", null], [null, "timeout", null]]);
    assert_eq!(endings(&site), due);
    let path = format!("matches/{}", unjoined["id"].as_str().unwrap());
    assert_eq!(site.request(&path, "", None)["state"], "waiting");
    site.restart_after(0);
    assert_eq!(endings(&site), due);
    assert_eq!(site.play(&slow, &["auto"])["error"], "the match has ended");
}

#[test]
fn a_request_that_waits_hears_of_a_time_out() {
    let site = Site::new();
    let [(path, key), _] = site.pair(json!({"turn_seconds": 5}));
    let version = site.request(&path, &key, None)["version"].clone();
    let room = site.running.as_ref().unwrap().0.app.rooms.find(&path["matches/".len()..]).unwrap();
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| site.request(&format!("{path}?since={version}"), &key, None));
        while room.current.receiver_count() == 0 && !waiting.is_finished() {
            std::thread::yield_now();
        }
        site.wait(5);
        assert_eq!(waiting.join().unwrap()["reason"], "timeout");
    });
}

#[test]
fn a_seat_that_leaves_is_seen_to_and_its_offer_lapses() {
    let site = Site::new();
    let [ana, ben] = site.pair(json!({}));
    site.play(&ben, &["resign", "rematch"]);
    let of_ben =
        |body: Value| json!(["online", "offers_rematch"].map(|field| &body["players"][1][field]));
    site.wait(9);
    assert_eq!(of_ben(site.get(&ana)), json!([true, true]));
    site.wait(1);
    assert_eq!(of_ben(site.get(&ana)), json!([false, false]));
    assert!(site.play(&ana, &["rematch"])["rematch"].is_null());
    assert_eq!(of_ben(site.get(&ben)), json!([true, false]));
}

#[test]
fn games_expire_after_30_idle_days() {
    let mut site = Site::new();
    let paths = ["tictactoe", "battleship"].map(|kind| {
        let made = site.request("games", "", Some(json!({"kind": kind})));
        format!("games/{}", made["id"].as_str().unwrap())
    });
    let are_kept =
        |site: &Site| paths.each_ref().map(|path| site.request(path, "", None)["error"].is_null());
    site.restart_after(29 * DAY);
    assert_eq!(are_kept(&site), [true; 2]);
    site.restart_after(2 * DAY);
    assert_eq!(are_kept(&site), [false; 2]);
}
