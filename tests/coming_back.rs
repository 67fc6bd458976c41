//! A seat is never lost, and the host never learns the guest's fleet.

#![cfg(feature = "server")]

mod common;

use std::fs;

use common::{Desk, http::Server, matches::Seat, terminal::Terminal};
use serde_json::{Value, json};

const HOST: &str = "host --listen 127.0.0.1:0 --size 5 --fleet Destroyer";

/// Makes a match on `server`. Returns the answer, and the command that accepts its invitation.
fn invite(server: &Server, options: Value) -> (Value, String) {
    let made = server.post("/api/matches", options).is(201);
    let [id, invite] = ["id", "invite"].map(|field| made[field].as_str().unwrap());
    let join = format!("join '{}/#/join/{id}/{invite}'", server.address);
    (made, join)
}

fn only_file(desk: &Desk, folder: &str) -> std::path::PathBuf {
    let files: Vec<_> = fs::read_dir(desk.path(folder)).unwrap().flatten().collect();
    assert_eq!(files.len(), 1);
    files[0].path()
}

#[test]
fn the_hosts_disk_and_output_hold_neither_the_guests_fleet_nor_its_keys() {
    let (ana, ben) = (Desk::new(), Desk::new());
    let mut host = Terminal::open(&ana, &format!("{HOST} --name Ana"));
    let mut guest = Terminal::open(&ben, &format!("join '{}' --name Ben", host.says("invite: ")));
    guest.types("put Destroyer SOUTH D2\nendput\nE5\n");
    host.types("put Destroyer EAST A1\nendput\nA3\n").says("Ben fires at E5");
    let seat: Value =
        serde_json::from_slice(&fs::read(only_file(&ben, "data/seats")).unwrap()).unwrap();
    let key = seat["seat"].as_str().unwrap().rsplit('/').next().unwrap();
    let known = ana.all_text("data") + &host.heard;
    for secret in [key, seat["request_key"].as_str().unwrap(), "Destroyer SOUTH", "Destroyer NORTH"]
    {
        assert!(!known.replace("SOUTH lays", "").contains(secret), "{secret}");
    }

    ana.run("host --resume --listen 127.0.0.1:0").fails(1, "already being hosted");
    drop((host, guest));
    let mut host = Terminal::open(&ana, "host --resume --json");
    host.types("D2\nD3\n").says("goes on once Ben is back");
    let guest = ben.feed("join --json", &format!("{}\r\nE4\n", seat["seat"].as_str().unwrap()));
    assert_eq!([&guest.json()["winner"], &host.finish().json()["shots"]], [1, 5]);
}

#[test]
fn whatever_would_lose_the_seat_is_found_before_it_is_taken() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve --data games"));
    let (made, join) = invite(&server, json!({"size": 5, "fleet": "Destroyer"}));
    desk.write("typo.txt", "put Destroyer EAST 0 0\nendput\nshot 1 1\n");
    desk.write("other-fleet.txt", "put Cruiser EAST 0 0\nendput\nshoot 1 1\n");
    desk.run(&format!("{join} --as file:typo.txt")).fails(1, "typo.txt:3");
    desk.run(&format!("{join} --as file:other-fleet.txt")).fails(1, "other-fleet.txt:");
    desk.run(&format!("{join} --as 'exec:sh no-such-bot.sh'")).fails(1, "no-such-bot.sh");
    desk.write("data/seats", "A file stands where the folder should be.");
    desk.run(&join).fails(1, "set BATTLESHIP_DATA");
    let host = desk.run(HOST);
    host.fails(1, "set BATTLESHIP_DATA");
    assert!(!host.err.contains("invite:"));
    assert_eq!(Seat::of(&made).get(&server)["state"], "waiting");
}

#[test]
fn a_damaged_seat_file_is_named_and_blocks_no_unused_invitation() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve --data games"));
    let (made, join) = invite(&server, json!({}));
    let file = format!("data/seats/{}-guest.json", made["id"].as_str().unwrap());
    desk.write(&file, "");
    desk.feed(&join, "quit\n").ok();
    desk.write(&file, "{");
    desk.run(&join).fails(1, "-guest.json: it is damaged");

    desk.feed(HOST, "quit\n").ok();
    desk.write("data/seats/newer-host.json", "");
    desk.run("host --resume").fails(1, "newer-host.json: it is damaged");
}

#[test]
fn a_record_that_a_full_disk_left_empty_is_written_again() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve --data games"));
    let (made, join) = invite(&server, json!({}));
    Seat::of(&made).play_all(&server, &["auto", "endput"]);
    let mut guest = Terminal::open(&desk, &join);
    guest.types("auto\nendput\nresign\n").says("your seat: ");
    common::wait_until(|| Seat::of(&made).play(&server, "A1").status == 200);
    guest.finish().ok();
    let record = only_file(&desk, "data/matches");
    let whole = fs::read(&record).unwrap();
    desk.write(&record, "");
    desk.run(&join).ok();
    assert_eq!(fs::read(only_file(&desk, "data/matches")).unwrap(), whole);
}

#[test]
fn a_program_plays_on_after_the_server_is_restored_from_a_backup() {
    let desk = Desk::new();
    let server = Server::start(desk.command("serve --data games"));
    let back_up = |name| {
        let database = rusqlite::Connection::open(desk.path("games")).unwrap();
        database.execute("VACUUM INTO ?", [desk.path(name).to_str()]).unwrap();
    };
    let (made, join) = invite(&server, json!({}));
    let ana = Seat::of(&made);
    ana.play_all(&server, &["auto", "endput"]);
    back_up("before-the-join");
    let mut guest = Terminal::open(&desk, &format!("{join} --as hunt:1 --json"));
    let shoot = |server: &Server, cells: &[&str]| {
        let is_my_turn = || ana.get(server)["turn"] == 1;
        for cell in cells {
            common::wait_until(is_my_turn);
            assert_ne!(ana.play(server, cell).status, 500);
        }
        common::wait_until(is_my_turn);
    };
    shoot(&server, &["A1"]);
    back_up("in-play");
    shoot(&server, &["D4", "G7", "J10"]);

    let restore = |server: Server, name| {
        let address = server.address.clone();
        drop(server);
        Server::start_at(desk.command(&format!("serve --data {name}")), &address)
    };
    let server = restore(server, "in-play");
    guest.says("gone back to an earlier position");
    shoot(&server, &["J1"]);
    assert_eq!(ana.get(&server)["scene"]["shots"].as_array().unwrap().len(), 4);

    let server = restore(server, "before-the-join");
    guest.finish().fails(1, "not the key of a seat");
    let _guest = Terminal::open(&desk, &format!("{join} --as hunt:1"));
    shoot(&server, &["A1"]);
}

#[test]
fn a_host_does_not_upgrade_a_file_that_an_earlier_release_is_using() {
    let desk = Desk::new();
    let old = include_bytes!("fixtures/version-2.sqlite");
    desk.write("data/host.sqlite", old);
    let lock = fs::File::create(desk.path("data/host.sqlite-lock")).unwrap();
    lock.lock_shared().unwrap();
    desk.run(HOST).fails(1, "already being hosted");
    assert!(desk.read("data/host.sqlite") == old);
}
