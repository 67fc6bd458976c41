//! `host` and `join`.

#![cfg(feature = "server")]

mod common;

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
};

use common::{Desk, finish, http::Server, matches::Seat, terminal::Terminal};
use serde_json::json;

const HOST: &str = "host --listen 127.0.0.1:0";
const SMALL: &str = "--size 5 --fleet Destroyer";

#[test]
fn two_programs_meet_and_each_gets_the_whole_match() {
    let (ana, ben) = (Desk::new(), Desk::new());
    let mut host = Terminal::open(
        &ana,
        &format!("{HOST} --rules russian --as random:1 --json --record r --gif a.gif"),
    );
    let invitation = host.says("invite: ");
    let guest = ben.run(&format!(
        "join '{invitation}' --as expert:1 --name 'B\x1b[2Jen' --record r --gif a.gif"
    ));
    let host = host.finish();
    assert!(
        !(guest.err.clone() + &guest.out + &host.err).contains('\x1b')
            && !host.err.contains("has not seen")
    );

    let (result, replay) = (host.json(), ben.run("replay r --json").json());
    assert_eq!(
        [&result["status"], &result["players"][0]["name"], &result["players"][0]["spec"]],
        ["won", "Random", "random:1"]
    );
    assert_eq!((&result["shots"], &result["winner"]), (&replay["shots"], &replay["winner"]));
    assert!(ana.read("r") == ben.read("r") && ana.read("a.gif") == ben.read("a.gif"));
    assert_eq!(guest.ok(), ben.run("replay r").ok());
}

#[test]
fn people_play_by_lines_and_either_may_be_killed_and_come_back() {
    let (ana, ben) = (Desk::new(), Desk::new());
    let mut host = Terminal::open(&ana, &format!("{HOST} {SMALL} --name Ana --view none"));
    let join = format!("join '{}' --name Ben --json", host.says("invite: "));
    host.types("put Destroyer EAST A1\nendput\nZ9\nA3\n");
    let mut guest = Terminal::open(&ben, &join);
    guest.types("put Destroyer EAST A3\nendput\n").says("Ana fires at A3: hit.");
    assert!(host.says("Try again: ").contains("off the board"));
    Desk::new().run(&join).fails(1, "the seat is taken; to watch, run `battleship join 'http");
    ben.run(&join.replace("Ben", "Cy")).fails(1, "the seat is taken");

    drop(guest);
    let mut guest = Terminal::open(&ben, &join);
    guest.says("your seat: ");
    guest.says("Afloat");
    drop(host);
    guest.types("E5\n").says("trying again");
    let mut host = Terminal::open(&ana, "host --resume --json");
    assert!(join.contains(&host.says("invite: ")));
    host.types("B3\n");
    let results = [guest.finish().json(), host.finish().json()];
    assert_eq!(results[0], results[1]);
    assert_eq!((&results[0]["winner"], &results[0]["shots"]), (&1.into(), &3.into()));
    for desk in [ana, ben] {
        assert_eq!(desk.run("history --json").json()["matches"][0]["shots"], 3);
    }
}

#[test]
fn a_host_stays_until_the_guest_has_the_result() {
    let (ana, ben) = (Desk::new(), Desk::new());
    let mut host = Terminal::open(&ana, &format!("{HOST} {SMALL} --json"));
    let join = format!("join '{}' --json --gif a.gif", host.says("invite: "));
    let left = ben.feed(&join, "auto\nquit\n");
    assert!(left.err.contains("go on with the same link") && left.err.contains("no record or GIF"));
    assert_eq!(left.json()["status"], "unfinished");
    host.types("resign\n").says("staying up");
    assert_eq!(ben.run(&join).json()["reason"], "resigned");
    assert!(!host.finish().err.contains("has not seen") && ben.read("a.gif").starts_with(b"GIF"));
}

/// Passes each request on to `server`, but drops every third reply that is a success.
fn lossy_proxy(server: &Server) -> String {
    let (listener, address) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address.clone());
    let own = listener.local_addr().unwrap().to_string();
    let replies = std::sync::Arc::new(std::sync::atomic::AtomicUsize::new(0));
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let (mut server, replies) = (TcpStream::connect(&address).unwrap(), replies.clone());
            let (mut from, mut to) = (client.try_clone().unwrap(), server.try_clone().unwrap());
            std::thread::spawn(move || std::io::copy(&mut from, &mut to));
            std::thread::spawn(move || {
                let mut reply = vec![0; 1 << 16];
                while let Ok(count @ 1..) = server.read(&mut reply) {
                    let is_success = reply.starts_with(b"HTTP/1.1 20");
                    if is_success
                        && replies.fetch_add(1, std::sync::atomic::Ordering::Relaxed) % 3 == 1
                        || client.write_all(&reply[..count]).is_err()
                    {
                        break;
                    }
                }
                client.shutdown(std::net::Shutdown::Both)
            });
        }
    });
    own
}

#[test]
fn lost_replies_lose_no_seat_and_repeat_no_move() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    let mut host = Terminal::open(
        &desk,
        &format!("host --server {} {SMALL} --as hunt:1 --json", server.address),
    );
    let invitation = host.says("invite: ").replace(&server.address, &lossy_proxy(&server));
    let spectator = desk.spawn(&format!("join '{}' --json", host.says("watch: ")));
    let guest = Desk::new().run(&format!("join '{invitation}' --as density:1 --json"));
    assert!(guest.err.contains("connected again"), "{guest:?}");
    let (guest, host) = (guest.json(), host.finish().json());
    assert_eq!((&guest["status"], &guest["shots"]), (&"won".into(), &host["shots"]));
    assert_eq!(finish(spectator).json()["shots"], host["shots"]);
}

#[test]
fn a_program_that_forfeits_resigns() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    let made = server.post("/api/matches", json!({})).is(201);
    let link = format!(
        "{}/#/join/{}/{}",
        server.address,
        made["id"].as_str().unwrap(),
        made["invite"].as_str().unwrap()
    );
    desk.run(&format!("join '{link}' --as exec:no-such-bot")).fails(1, "cannot start");
    desk.run(&format!("join '{link}' --gif no/such/folder.gif")).fails(1, "cannot write");
    let run = desk.run(&format!("join '{link}' --as 'exec:echo nonsense' --json"));
    assert!(run.err.contains("malformed"));
    assert_eq!(run.json()["reason"], "resigned");
    assert_eq!(Seat::of(&made).get(&server)["players"][1]["name"], "Bot");
}

#[test]
fn a_wrong_old_or_cut_off_link_gets_a_clear_message() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    let made = server.post("/api/matches", json!({})).is(201);
    let (id, other) = (made["id"].as_str().unwrap(), "0".repeat(32));
    let join = |route: &str| desk.run(&format!("join 'http://{}/{route}'", server.address));
    join(&format!("#/join/{id}/{other}")).fails(1, "not this match's invitation");
    join(&format!("#/seat/{id}/{other}")).fails(1, "not the key of a seat");
    join(&format!("#/watch/{other}")).fails(1, "so old that its match has been deleted");
    join(&format!("#/join/{id}/{}", &other[..9])).fails(2, "cut off");
    join("").fails(2, "cut off");
    desk.run(&format!("join '{}/#/watch/{id}' --as hunt", server.address)).fails(2, "for watching");
    desk.run("host --resume").fails(1, "no match has been hosted");
    desk.run("host --size 5").fails(1, "does not fit");
    desk.run("host --turn-seconds 4").fails(2, "5..=86400");
    desk.run(&format!("host --name {}", "x".repeat(41))).fails(2, "at most 40");
    desk.run(&format!("host --listen {}", server.address)).fails(1, "cannot listen");
    let address = server.address.clone();
    drop(server);
    desk.run(&format!("join '{address}/#/watch/{id}'")).fails(1, "cannot reach");
}

#[test]
fn a_version_1_seat_and_a_version_2_database_resume() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("data/seats")).unwrap();
    desk.write("data/seats/a-host.json", include_bytes!("fixtures/version-1.seat.json"));
    desk.write("data/host.sqlite", include_bytes!("fixtures/version-2.sqlite"));
    let mut host = Terminal::open(&desk, "host --resume --listen 127.0.0.1:0 --view final");
    host.types("quit\n");
    let shown = host.finish().ok();
    insta::assert_snapshot!(shown);

    // The upgrade has sealed the fleets. The version 3 file is what it made.
    assert!(!String::from_utf8_lossy(&desk.read("data/host.sqlite")).contains("put Cruiser"));
    desk.write("data/host.sqlite", include_bytes!("fixtures/version-3-host.sqlite"));
    assert_eq!(desk.feed("host --resume --listen 127.0.0.1:0 --view final", "quit\n").ok(), shown);
}

#[cfg(unix)]
#[test]
fn on_a_terminal_quit_does_not_wait_behind_a_move_typed_ahead() {
    let desk = Desk::new();
    let mut host = common::window::Window::open(&desk, &format!("{HOST} {SMALL} --view none"));
    host.shows("place Destroyer")
        .press("auto\rendput\rA1\rquit\r")
        .shows("host --resume")
        .exits_restored(0);
}

#[cfg(all(unix, feature = "tui"))]
#[test]
fn two_full_screens_play_a_match_and_its_rematch_with_a_spectator() {
    use common::window::Window;

    let (ana, ben) = (Desk::new(), Desk::new());
    let mut host =
        Window::open(&ana, &format!("{HOST} {SMALL} --name Ana --turn-seconds 600 --record r"));
    let page = host.shows("them scan").shows("█ ▄▄▄▄▄ █").shows("q leave").text();
    let link: String = page.lines().take(2).filter_map(|line| line.split(' ').next()).collect();
    let watch = link.rsplit_once('/').unwrap().0.replace("join", "watch");
    let (mut spectator, mut guest) =
        (Window::open(&ben, &format!("join '{watch}'")), Window::open(&ben, ""));
    guest
        .shows("Join a friend")
        .press("jjjjjj\r")
        .shows("Paste the link")
        .press(&format!("{link}\rBen\r"));
    guest.shows("before your time runs out").press("wa3\r\r").shows("Ana is placing");
    host.shows("Ben: ready")
        .shows("Ana: placing 9:")
        .press("wa1\r\r")
        .shows("Your turn")
        .press("\t")
        .shows("Hints are off");
    guest.shows("Ana is aiming").press("\r").shows("not your turn");
    host.press("a3\r");
    guest.shows("Your turn").press("e5\r");
    assert!(!spectator.shows("Ben: E5, miss").text().contains('█'));
    host.shows("Your turn").press("b3\r").shows("You win!").press("r");
    spectator.shows("Ana wins!").shows("██████");
    guest.shows("Ana offers a rematch").press("n");
    host.shows("Ben wants no rematch").press("r").shows("Not played");
    guest.press("r");
    host.shows("Ben offers a rematch").press("r");
    guest.shows("before your time runs out").press("qr").shows("Ben gave up");
    spectator.shows("Ana [2]").press("q").exits_restored(0);
    host.shows("Ben gave up").press("q").exits_restored(0);
    assert_eq!(ana.run("replay r --json").json()["shots"], 3);
    guest
        .shows("The server has gone")
        .press("q")
        .shows("Play Battleship")
        .press("q")
        .exits_restored(0);
}
