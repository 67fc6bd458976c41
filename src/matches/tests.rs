use super::*;
use crate::{model::Viewer, player::Level};
use crate::{
    model::{Answers, Turns},
    testing::fleet,
};

fn against(level: Level, rules: Rules, earlier: Vec<StoredTable>) -> Match {
    Match::with_computer(rules, Computer { level, seed: 7, earlier }, "key").unwrap()
}

/// Shoots the first unseen cell until the end. With `is_stored`, the match is stored and read back after each move.
fn play_out(mut played: Match, is_stored: bool) -> Match {
    let mut placing = ["auto", "clear; auto", "endput"].map(str::to_owned).into_iter();
    while !played.has_ended() {
        let next_shot = || played.table.battle().view(Side::One).unseen().next().unwrap().label();
        played.play(Side::One, &placing.next().unwrap_or_else(next_shot)).unwrap();
        if is_stored {
            played = Match::from_json(&played.id, &played.to_json()).unwrap();
        }
    }
    played
}

#[test]
fn a_match_against_any_level_goes_the_same_way_if_it_is_stored_after_each_move() {
    let burst = Rules::classic().with_size(7).unwrap().with_turns(Turns::Burst);
    for &level in Level::ALL {
        for rules in [Rules::course(), burst] {
            let new = against(level, rules, Vec::new());
            assert_eq!(play_out(new.clone(), true), play_out(new, false));
        }
    }
}

#[test]
fn a_match_opens_again_if_random_found_no_room_for_some_crafts() {
    let new = against(Level::Random, Rules::course().with_size(6).unwrap(), Vec::new());
    let ended = play_out(new.clone(), true);
    assert_eq!(ended.table.battle().layout(Side::Two).missing().len(), 2);
    assert_eq!(ended, play_out(new, false));
}

#[test]
fn each_auto_gives_another_fleet_and_the_stored_form_does_not_grow() {
    let mut played = against(Level::Hunt, Rules::classic(), Vec::new());
    let mut fleets = std::collections::HashSet::new();
    for _ in 0..50 {
        played.play(Side::One, "clear; auto").unwrap();
        played = Match::from_json(&played.id, &played.to_json()).unwrap();
        fleets.insert(format!("{:?}", played.table.scene(Viewer::Seat(Side::One)).draft));
    }
    assert!(fleets.len() == 50 && played.to_json().len() < 1200);
}

#[test]
fn a_learner_recalls_its_last_twenty_matches_and_no_other_level_recalls_any() {
    let memories = |level, earlier| {
        let ended = play_out(against(level, Rules::classic(), earlier), false);
        let computer = ended.computer().unwrap();
        let next =
            Computer::recalling(level, 0, &Rules::classic(), computer.memories_after(&ended.table));
        (next.earlier, computer.remarks(ended.table.battle()))
    };
    assert_eq!(memories(Level::Hunt, Vec::new()), (Vec::new(), None));
    let (first, _) = memories(Level::Admiral, Vec::new());
    let (later, remarks) = memories(Level::Admiral, vec![first[0].clone(); 20]);
    assert_eq!([first.len(), later.len()], [1, 20]);
    assert!(remarks.unwrap()[0].contains("the same layout"));
}

#[test]
fn a_game_tells_nothing_of_the_hidden_fleet_or_the_seed() {
    use crate::model::{CraftKind::*, Turns};

    let rules =
        Rules::classic().with_fleet(&[Cruiser, Destroyer]).unwrap().with_turns(Turns::Streak);
    // The two fleets give the same answers: the Destroyer sinks at B1, with A1 or with C1.
    let fleets = [
        "put Destroyer EAST A1; put Cruiser SOUTH C1",
        "put Cruiser SOUTH A1; put Destroyer EAST B1",
    ];
    let answers = [0, 1].map(|at| {
        let computer = Computer { level: Level::Hunt, seed: at as i64, earlier: Vec::new() };
        let seats = Seat::against_computer("", computer.clone());
        let mut played =
            Match::new(String::new(), rules, MatchInfo { seats, ..MatchInfo::default() }).unwrap();
        [fleets[at], "endput"]
            .iter()
            .for_each(|text| drop(played.table.play(Side::Two, text).unwrap()));
        ["put Cruiser EAST A1; put Destroyer EAST A5", "endput", "A1", "C1", "B1"].map(|text| {
            played.play(Side::One, text).unwrap();
            serde_json::to_string(&crate::api::battleship::body("", &played, &computer)).unwrap()
        })
    });
    assert_eq!(answers[0], answers[1]);
    assert!(answers[0][4].contains("•Ω•???????"));
}

const KEYS: [&str; 2] = ["Ana's key", "Ben's key"];

fn hosted(rules: Rules) -> Match {
    let mut hosted = Match::with_friend(rules, None, Some(60), KEYS[0]).unwrap();
    hosted.info.seals_fleets = true;
    hosted.take_key(Side::One, KEYS[0]).unwrap();
    hosted.join(None, KEYS[1], None).unwrap();
    hosted.info.has_clock_started = true;
    hosted
}

#[test]
fn a_sealed_match_looks_the_same_and_goes_on_once_both_keys_are_back() {
    let body = |played: &Match, seat| crate::api::matches::MatchBody::new(played, seat, None);
    let board = Rules::classic().with_rectangle(7, 6).unwrap().with_turns(Turns::Salvo);
    let own = board.with_fleet(&fleet("6,Hook=X./XX,Hook")).unwrap();
    let [hit, named] = [Answers::Hit, Answers::Named].map(|answers| own.with_answers(answers));
    for rules in [Rules::course(), Rules::classic().with_turns(Turns::Burst), hit, named] {
        let mut played = hosted(rules);
        let mut placing = [
            (Side::Two, "auto"),
            (Side::One, "auto"),
            (Side::Two, "endput"),
            (Side::One, "endput"),
        ]
        .map(|(side, text)| (side, text.to_owned()))
        .into_iter();
        while !played.has_ended() {
            let battle = played.table.battle();
            let count = played.table.scene(Viewer::Spectator).shots_to_call();
            let cells = |side| battle.view(side).unseen().take(count).map(|cell| cell.label());
            let shot = |side| (side, cells(side).collect::<Vec<_>>().join(" "));
            let (side, text) = placing.next().unwrap_or_else(|| shot(battle.to_move().unwrap()));
            played.play(side, &text).unwrap();

            let mut loaded = Match::from_json(&played.id, &played.to_json()).unwrap();
            loaded.take_key(Side::One, KEYS[0]).unwrap();
            assert_eq!(loaded.missing_seat().is_none(), played.has_ended());
            assert_eq!(loaded.running_clock(), None);
            for seat in [None, Some(Side::One)] {
                assert_eq!(body(&loaded, seat), body(&played, seat));
            }
            let mut loaded = Match::from_json(&played.id, &loaded.to_json()).unwrap();
            Side::BOTH
                .into_iter()
                .for_each(|side| loaded.take_key(side, KEYS[side as usize]).unwrap());
            assert_eq!(loaded.table.battle(), played.table.battle());
            played = loaded;
        }
    }
}

#[test]
fn the_stored_form_of_a_hosted_match_tells_nothing_of_a_fleet() {
    let rules = Rules::classic().with_fleet(&[crate::model::CraftKind::Cruiser]).unwrap();
    let before = hosted(rules);
    let stored = ["put Cruiser EAST B2", "put Cruiser SOUTH J8"].map(|fleet| {
        let mut played = before.clone();
        [fleet, "endput"].iter().for_each(|text| played.play(Side::Two, text).unwrap());
        let mut json: serde_json::Value = serde_json::from_str(&played.to_json()).unwrap();
        let encrypted = json["sealed"]["fleets"][1].take();
        assert!(!encrypted.to_string().contains("Cruiser"));
        (json, encrypted.as_str().unwrap().len())
    });
    assert_eq!(stored[0], stored[1]);
}
