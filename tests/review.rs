//! `battleship review`, and the server's review.

mod common;

use common::Desk;

fn recorded(players: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("{players} --name1 Ana --name2 Ben --view none --record m")).ok();
    desk
}

#[test]
fn off_a_terminal_it_prints_a_short_report() {
    let desk = recorded("--p1 random:3 --p2 random:4 --size 6 --fleet Cruiser,Destroyer");
    let report = desk.run("review m").ok();
    let review = desk.run("review m --json").json();
    assert!(
        report.starts_with("Ben won after 166 shots.\nThe biggest swing was shot "),
        "{report}"
    );
    assert!(report.contains("Ana's chance of winning\n  100% |") && report.lines().count() <= 30);
    for player in review["players"].as_array().unwrap() {
        let accuracy = format!("Accuracy   {:.1} (", player["accuracy"].as_f64().unwrap());
        let worst = player["costliest"][0].as_u64().unwrap() + 1;
        assert!(report.contains(&accuracy) && report.contains(&format!("Costliest  {worst}. ")));
    }
}

#[test]
fn odds_before_a_shot_are_numbered_as_the_review_numbers_them() {
    let desk = recorded("--p1 hunt:1 --p2 hunt:2 --size 6 --fleet Cruiser,Destroyer --turns salvo");
    let review = desk.run("review m --json").json();
    for number in 1..=8 {
        let shot = &review["shots"][number - 1];
        let [x, y] = [0, 1].map(|axis| shot["cell"][axis].as_u64().unwrap() as usize);
        assert_eq!(
            desk.run(&format!("odds m --before {number} --json")).json()["cells"][y][x],
            shot["chance"]
        );
    }
    desk.run("odds m --before 999").fails(1, "there is no shot 999");
}

#[test]
fn a_sampled_chance_is_within_the_error_that_odds_gives() {
    let desk = recorded(
        "--p1 density:1 --p2 hunt:2 --dims 3 --size 7 --fleet Boat,Boat,Boat,Boat,Boat,Boat,Boat --turns burst",
    );
    // Each sampled position takes a while, so the match is cut short.
    let moves: Vec<_> = desk.text("m").lines().take(4 + 2 * 9 + 2).map(str::to_owned).collect();
    desk.write("m", moves.join("\n") + "\nend forfeit winner=2 shots=2 reason=resigned \"\"\n");
    let shot = &desk.run("review m --json").json()["shots"][1];
    let odds = desk.run("odds m --shot 1 --json").json();
    let [x, y, z] = [0, 1, 2].map(|axis| shot["cell"][axis].as_u64().unwrap() as usize);
    let [chance, cell, error] =
        [&shot["chance"], &odds["cells"][z][y][x], &odds["error"]].map(|own| own.as_f64().unwrap());
    assert!(shot["odds"] == "sampled" && (chance - cell).abs() < error, "{shot}");
}

#[test]
fn a_match_that_has_not_ended_is_refused() {
    let desk = recorded("--p1 random:1 --p2 random:2");
    desk.write("m", desk.text("m").lines().take(30).collect::<Vec<_>>().join("\n") + "\n");
    desk.run("review m").fails(1, "m: the match has not ended");
}

#[cfg(feature = "server")]
#[test]
fn the_server_reviews_battleship_once_it_has_ended() {
    use common::{http::Server, matches::Seat};
    use serde_json::json;

    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    let game = server.create(json!({"kind": "battleship", "size": 7}));
    let [ana, ben] = Seat::pair(&server, json!({"size": 7}));
    ["auto", "endput", "C3"].iter().for_each(|text| _ = server.play(&game, text).is(200));
    ben.play_all(&server, &["auto", "endput"]);
    ana.play_all(&server, &["auto", "endput", "C3"]);
    for path in [&game, &ana.path] {
        server.get(&format!("{path}/review")).is(409);
    }
    server.play(&game, "resign").is(200);
    ben.play(&server, "resign").is(200);

    for path in [&game, &ana.path] {
        let mut review = server.get(&format!("{path}/review")).is(200);
        for shot in review["shots"].as_array_mut().unwrap() {
            let map = shot.as_object_mut().unwrap().shift_remove("map").unwrap();
            let [x, y] = [0, 1].map(|axis| shot["cell"][axis].as_u64().unwrap() as usize);
            assert_eq!(map[7 * y + x], (1000.0 * shot["chance"].as_f64().unwrap()).round());
        }
        desk.write("m", server.get(&format!("{path}/record")).body);
        assert_eq!(review, desk.run("review m --json").json());
    }
    server.get(&format!("{}/review", server.create(json!({"kind": "bunny"})))).is(404);
}
