//! A clock counts only time in which the player could move.

use std::io::Write;

use super::*;

fn ending(body: Value) -> Value {
    json!([body["winner"], body["reason"], body["ms_left"]])
}

#[test]
fn the_clock_ends_a_slow_match_but_not_while_the_server_is_down() {
    let mut site = Site::new();
    let [shooter, _] = site.timed_pair();
    let [[quick, _], [slow, _]] = [(); 2].map(|()| site.pair(json!({"turn_seconds": 5})));
    let (unjoined, _) = site.invite(json!({"turn_seconds": 5}));
    site.play(&quick, &["auto", "endput"]);

    site.restart_after(60);
    site.wait(4);
    assert_eq!(site.get(&shooter)["ms_left"], 1000);
    site.wait(1);
    let endings = |site: &Site| json!([&shooter, &quick, &slow].map(|seat| ending(site.get(seat))));
    let due = json!([[2, "timeout", null], [1, "timeout", null], [null, "timeout", null]]);
    assert_eq!(endings(&site), due);
    assert_eq!(site.get(&unjoined)["state"], "waiting");
    site.restart_after(0);
    assert_eq!(endings(&site), due);
    assert_eq!(site.play(&slow, &["auto"])["error"], "the match has ended");
}

#[test]
fn a_restart_does_not_revive_a_clock_that_ran_out_with_nobody_looking() {
    let mut site = Site::new();
    let [[ana, _], [ben, _]] = [30, 100].map(|seconds| site.pair(json!({"turn_seconds": seconds})));
    // Both seats go offline, and then the rooms close.
    [11, 1, 18].into_iter().for_each(|seconds| site.wait(seconds));
    assert_eq!(site.get(&ben)["ms_left"], 70_000);
    site.restart_after(0);
    assert_eq!(site.get(&ana)["reason"], "timeout");
    site.wait(100);
    site.restart_after(0);
    assert_eq!(site.get(&ben)["reason"], "timeout");
}

#[test]
fn neither_a_suspension_nor_a_new_date_moves_the_clock() {
    let site = Site::new();
    let [ana, _] = site.timed_pair();
    site.wait(1);
    for offset in [3600, -3600] {
        site.time.date_offset.store(offset, Relaxed);
        assert_eq!(site.get(&ana)["ms_left"], 4000);
    }
    site.sleep(3600);
    let after = site.get(&ana);
    assert_eq!((&after["ms_left"], &after["players"][1]["online"]), (&3600.into(), &true.into()));
    assert_eq!(site.play(&ana, &["A1"])["ms_left"], 5000);
}

#[test]
fn nobody_loses_on_time_while_the_disk_is_full() {
    let site = Site::new();
    let [[tries, _], [waits, _]] = [(); 2].map(|()| site.timed_pair());
    site.run_sql(
        "CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'disk full'); END",
    );
    assert!(site.play(&tries, &["A1"])["error"].as_str().unwrap().contains("could not write"));
    site.wait(60);
    assert_eq!(ending(site.get(&waits)), json!([null, null, null]));
    site.run_sql("DROP TRIGGER full");
    site.wait(1);
    for seat in [&tries, &waits] {
        assert_eq!(ending(site.get(seat)), json!([null, null, 5000]));
    }
    site.wait(5);
    assert_eq!(site.get(&waits)["reason"], "timeout");
}

#[test]
fn the_clock_starts_once_both_are_there() {
    let site = Site::new();
    // After 4 s the host would still be shown as online.
    for absence in [4, 60] {
        let (host, invite) = site.invite(json!({"turn_seconds": 5}));
        site.wait(absence);
        let guest = site.join(&host, &invite);
        site.play(&guest, &["auto", "endput"]);
        site.wait(60);
        assert_eq!(ending(site.get(&host)), json!([null, null, null]));
        assert_eq!(site.get(&guest)["ms_left"], 5000);
        site.wait(5);
        assert_eq!(ending(site.get(&guest)), json!([2, "timeout", null]));
    }
}

#[test]
fn the_clock_waits_for_a_host_who_has_only_just_closed_the_page() {
    let site = Site::new();
    let (host, invite) = site.invite(json!({"turn_seconds": 5}));
    let (path, key) = &host;
    let room = site.app().rooms.find(&path["matches/".len()..]).unwrap();
    let mut page = std::net::TcpStream::connect(site.running.as_ref().unwrap().1).unwrap();
    write!(page, "GET /api/{path}?since=1 HTTP/1.1\r\nAuthorization: Bearer {key}\r\n\r\n")
        .unwrap();
    until(|| room.current.receiver_count() == 1);
    drop(page);
    until(|| !room.presence.lock()[Side::One].was_seen_within(Duration::ZERO, Duration::MAX));
    let guest = site.join(&host, &invite);
    assert!(site.get(&guest)["ms_left"].is_null());
    assert_eq!(site.get(&host)["ms_left"], 5000);
}

#[test]
fn the_clock_waits_for_a_host_who_is_asleep_or_not_back_since_a_restart() {
    let mut site = Site::new();
    let (sleeper, invite) = site.invite(json!({"turn_seconds": 5}));
    let room = site.app().rooms.find(&sleeper.0["matches/".len()..]).unwrap();
    let unanswered_wait = room.visit(Side::One);
    site.wait(7);
    assert!(site.get(&site.join(&sleeper, &invite))["ms_left"].is_null());
    drop((unanswered_wait, room));

    let (host, invite) = site.invite(json!({"turn_seconds": 5}));
    site.restart_after(0);
    assert!(site.get(&site.join(&host, &invite))["ms_left"].is_null());
    assert_eq!(site.get(&host)["ms_left"], 5000);
}

#[test]
fn a_resumed_host_can_resign_without_its_guest() {
    let mut site = Site::new();
    site.host_key = Some(new_secret());
    site.restart_after(0);
    let [ana, ben] = site.timed_pair();
    site.play(&ana, &["A1"]);
    site.host_key = Some(ana.1.clone());
    site.restart_after(0);
    assert_eq!(ending(site.play(&ana, &["resign"])), json!([2, "resigned", null]));
    site.restart_after(0);
    let crafts = |body: Value| body["scene"]["seas"][1]["crafts"].as_array().unwrap().len();
    assert_eq!((site.get(&ana)["state"].as_str(), crafts(site.get(&ana))), (Some("ended"), 0));
    assert_eq!(ending(site.get(&ben)), json!([2, "resigned", null]));
    assert_eq!(crafts(site.get(&ana)), 4);
}

#[test]
fn a_resumed_host_waits_for_its_guest_and_serves_no_other_match() {
    let mut site = Site::new();
    site.host_key = Some(new_secret());
    site.restart_after(0);
    let [[ana, ben], [other, _]] = [(); 2].map(|()| site.timed_pair());
    site.play(&ana, &["A1"]);
    let before = site.play(&ben, &["A1"]);

    site.host_key = Some(ana.1.clone());
    site.restart_after(0);
    assert!(site.get(&other)["error"].as_str().unwrap().contains("not being hosted here"));
    assert_eq!(site.get(&ana)["scene"]["shots"], before["scene"]["shots"]);
    site.wait(60);
    assert!(site.play(&ana, &["B1"])["error"].as_str().unwrap().contains("once Player 2 is back"));
    assert_eq!(site.get(&ben)["scene"], before["scene"]);
    assert_eq!(site.play(&ana, &["B1"])["ms_left"], 5000);
}

#[test]
fn a_request_that_waits_hears_of_a_time_out() {
    let site = Site::new();
    let [(path, key), _] = site.pair(json!({"turn_seconds": 5}));
    let version = site.request(&path, &key, None)["version"].clone();
    let room = site.app().rooms.find(&path["matches/".len()..]).unwrap();
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| site.request(&format!("{path}?since={version}"), &key, None));
        until(|| room.current.receiver_count() == 1);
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
fn a_seat_whose_checks_stop_is_away_after_ten_seconds_although_its_wait_is_open() {
    for (query, is_online) in [("&checks=true", false), ("", true)] {
        let site = Site::new();
        let [(path, key), guest] = site.pair(json!({}));
        let room = site.app().rooms.find(&path["matches/".len()..]).unwrap();
        let mut cut_off = std::net::TcpStream::connect(site.running.as_ref().unwrap().1).unwrap();
        write!(
            cut_off,
            "GET /api/{path}?since=999{query} HTTP/1.1\r\nAuthorization: Bearer {key}\r\n\r\n"
        )
        .unwrap();
        until(|| room.current.receiver_count() == 1);
        site.wait(9);
        assert_eq!(site.get(&guest)["players"][0]["online"], true);
        site.wait(2);
        assert_eq!(site.get(&guest)["players"][0]["online"], is_online);
    }
}

#[test]
fn a_match_with_no_winner_says_why_it_has_no_review() {
    let site = Site::new();
    let [(path, _), _] = site.pair(json!({"turn_seconds": 5}));
    site.wait(6);
    let refusal = site.request(&format!("{path}/review"), "", None);
    assert_eq!(refusal["error"], "the match ended before its first shot, with no winner");
}
