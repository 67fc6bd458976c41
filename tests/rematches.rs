//! Calling a match off, and offering, withdrawing and declining a rematch.

#![cfg(feature = "server")]

mod common;

use common::{Desk, http::Server, matches::Seat};
use serde_json::{Value, json};

fn start() -> (Desk, Server) {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    (desk, server)
}

fn link(server: &Server, route: &str, secrets: &[&Value]) -> String {
    let secrets: Vec<_> = secrets.iter().map(|secret| secret.as_str().unwrap()).collect();
    format!("'http://{}/#/{route}/{}'", server.address, secrets.join("/"))
}

#[test]
fn calling_off_never_loses_a_match_that_a_friend_has_just_joined() {
    let (_desk, server) = start();
    let [ana, _] = Seat::pair(&server, json!({}));
    assert_eq!(ana.play(&server, "call off").is(409)["error"], "your friend has joined");
    assert_eq!(ana.get(&server)["state"], "placing");

    let alone = Seat::of(&server.post("/api/matches", json!({})).is(201));
    assert_eq!(alone.play(&server, "Call off").is(200)["state"], "ended");
}

#[test]
fn an_offer_can_be_withdrawn_or_declined() {
    let (_desk, server) = start();
    let [ana, ben] = Seat::pair(&server, json!({}));
    let stances = |body: Value| {
        [0, 1].map(|at| {
            ["offers_rematch", "declines_rematch"].map(|field| body["players"][at][field] == true)
        })
    };
    ana.play(&server, "no rematch").is(409);
    assert_eq!(
        stances(ana.play_all(&server, &["resign", "rematch", "no rematch"])),
        [[false; 2]; 2]
    );
    ana.play_all(&server, &["rematch"]);
    assert_eq!(stances(ben.play_all(&server, &["no rematch"])), [[false, false], [false, true]]);
    assert_eq!(ana.play(&server, "rematch").is(409)["error"], "your opponent wants no rematch");

    // Whoever declined may change their mind.
    ben.play_all(&server, &["rematch"]);
    assert!(ana.play_all(&server, &["rematch"])["rematch"].is_string());
    ben.play(&server, "no rematch").is(409);
}

#[test]
fn a_program_declines_a_rematch_before_it_exits() {
    let (desk, server) = start();
    let made = server.post("/api/matches", json!({})).is(201);
    let ana = Seat::of(&made);
    let guest = desk.spawn(&format!(
        "join {} --as hunt:1",
        link(&server, "join", &[&made["id"], &made["invite"]])
    ));
    common::wait_until(|| ana.get(&server)["players"][1]["ready"] == true);
    ana.play_all(&server, &["resign"]);
    common::finish(guest).ok();
    ana.play(&server, "rematch").is(409);
}

#[test]
fn a_late_watcher_sees_the_latest_match_and_tells_equal_names_apart() {
    let (desk, server) = start();
    let made = server.post("/api/matches", json!({"name": "Sam"})).is(201);
    let one = Seat::of(&made);
    let two = Seat::of(
        &server
            .post(&format!("{}/join", one.path), json!({"invite": made["invite"], "name": "Sam"}))
            .is(200),
    );
    one.play_all(&server, &["resign", "rematch"]);
    let next = two.play_all(&server, &["rematch"])["rematch"].take();
    Seat { path: format!("/api/matches/{}", next.as_str().unwrap()), ..one }
        .play_all(&server, &["resign"]);
    let watched = desk.run(&format!("join {} --view none", link(&server, "watch", &[&made["id"]])));
    assert!(
        watched.err.contains("Sam (1) wins: Sam (2) gave up. Sam (1) 2, Sam (2) 0."),
        "{}",
        watched.err
    );
}

#[cfg(all(unix, feature = "tui"))]
#[test]
fn a_terminal_rings_and_sets_its_title_when_the_friend_has_joined_or_moved() {
    for (view, placing) in [("tui", "\r"), ("none", "auto\rendput\r")] {
        let (desk, server) = start();
        let made = server.post("/api/matches", json!({})).is(201);
        let seat = link(&server, "seat", &[&made["id"], &made["key"]]);
        let mut window = common::window::Window::open(&desk, &format!("join {seat} --view {view}"));
        window.is_titled("Waiting for your friend", 0);
        let request = json!({"invite": made["invite"], "name": "Ben\u{7}"});
        let ben =
            Seat::of(&server.post(&format!("{}/join", Seat::of(&made).path), request).is(200));
        window.is_titled("Your turn against Ben", 1).press(placing).is_titled("Waiting for Ben", 1);
        ben.play_all(&server, &["auto", "endput"]);
        window.is_titled("Your turn against Ben", 2).press("a1\r").is_titled("Waiting for Ben", 2);
        ben.play_all(&server, &["resign"]);
        window.is_titled("The match is over", 3);
        window.child.kill().unwrap();
    }
}
