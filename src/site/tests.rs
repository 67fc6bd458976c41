use serde_json::json;

use super::*;

/// Returns the status, the body, and the game to store.
fn call(request: &Value) -> (u16, Value, Value) {
    let reply = answer(&request.to_string());
    (reply.status, serde_json::from_slice(&reply.body).unwrap_or_default(), json!(reply.game))
}

fn start(fields: &Value, lessons: &[&Value]) -> Value {
    call(&json!({"method": "POST", "path": "games", "fields": fields, "lessons": lessons})).2
}

fn on(game: &Value, method: &str, rest: &str, fields: &Value) -> (u16, Value, Value) {
    let path = format!("games/{}{rest}", game["id"].as_str().unwrap());
    call(&json!({"method": method, "path": path, "fields": fields, "game": game}))
}

fn played(game: Value, moves: &[&str]) -> Value {
    moves.iter().fold(game, |game, text| on(&game, "POST", "/moves", &json!({"move": text})).2)
}

#[test]
fn a_refused_or_stale_move_stores_nothing() {
    for (kind, first) in [("battleship", "auto"), ("tictactoe", "B2")] {
        let game = played(start(&json!({"kind": kind}), &[]), &[first]);
        for (fields, status) in
            [(json!({"move": first, "after": 0}), 409), (json!({"move": "Z99"}), 422)]
        {
            let (own, body, kept) = on(&game, "POST", "/moves", &fields);
            assert!(own == status && body["error"].is_string() && kept.is_null(), "{body}");
        }
        assert_eq!(on(&game, "GET", "", &Value::Null).1["moves"], 1);
    }
}

#[test]
fn only_a_learner_recalls_the_finished_games_with_its_rules() {
    let options =
        |computer, size| json!({"kind": "battleship", "computer": computer, "size": size});
    let [same, other] = [7, 8]
        .map(|size| played(start(&options("hunt", size), &[]), &["auto", "endput", "resign"]));
    let recalled = |computer| {
        let game =
            start(&options(computer, 7), &[&same["lesson"], &other["lesson"], &json!("damaged")]);
        Match::from_json("", game["state"].as_str().unwrap())
            .unwrap()
            .computer()
            .unwrap()
            .earlier
            .len()
    };
    assert_eq!((recalled("admiral"), recalled("expert")), (1, 0));
}

#[test]
fn games_that_were_kept_in_version_1_open_whole() {
    let games: Vec<Value> =
        serde_json::from_str(include_str!("../../tests/fixtures/version-1.site.json")).unwrap();
    let summary = |game| {
        let body = on(game, "GET", "", &Value::Null).1;
        format!("{} {} {}", body["kind"], body["state"], body["moves"]).replace('"', "")
    };
    let summaries: Vec<_> = games.iter().map(summary).collect();
    assert_eq!(
        summaries,
        [
            "battleship player_lost 4",
            "battleship in_progress 3",
            "tictactoe in_progress 1",
            "bunny in_progress 0"
        ]
    );

    let mut newer = games[0].clone();
    newer["version"] = json!(VERSION + 1);
    assert!(
        on(&newer, "GET", "", &Value::Null).1["error"].as_str().unwrap().contains("newer version")
    );
}
