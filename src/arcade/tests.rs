use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use super::{logged::Move, *};
use crate::strategy::generator;

fn options(kind: &GameKind, given: &[(&str, &str)], seed: i64) -> Result<Options, Refusal> {
    let given: BTreeMap<_, _> =
        given.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    Options::check(&kind.options, &given, seed)
}

fn seen(logged: &LoggedGame) -> (GameState, Vec<String>, String, Option<String>) {
    (logged.game().state(), logged.game().board(), logged.status(), logged.game().details())
}

/// Plays a game by trying every sort of move, and checks the contract of [`GameAlgo`].
fn play_blindly(kind: &GameKind, options: &Options) {
    let cells = (0..100).map(|at| Coord::new(at % 10, at / 10).label());
    let mut tries: Vec<_> = cells
        .chain(
            ["w", "a", "s", "d", "auto", "endput", "", "?", "A0", "1 2 3 4", "é\0"]
                .map(String::from),
        )
        .collect();
    let mut generator = generator(&[options.seed()]);
    let [mut logged, mut twin] = [(); 2].map(|()| LoggedGame::start(kind, options).unwrap());
    while !logged.has_ended() {
        let (before, moves) = (seen(&logged), logged.moves());
        assert!(before.1.iter().all(|row| row.chars().count() == before.1[0].chars().count()));
        tries.shuffle(&mut generator);
        let accepted = tries.iter().find(|text| {
            let refusal = logged.play(text).err();
            let is_harmless =
                |why: &Refusal| !why.to_string().is_empty() && logged.game().board() == before.1;
            assert!(
                refusal.as_ref().is_none_or(is_harmless)
                    && logged.moves() == moves + usize::from(refusal.is_none())
            );
            refusal.is_none()
        });
        // The twin gets no refused move, and is rebuilt before each move, as on the server.
        twin = LoggedGame::restore(kind, options, twin.log().to_vec()).unwrap();
        twin.play(accepted.expect("a game in progress has a move")).unwrap();
        assert_eq!((seen(&twin), twin.log()), (seen(&logged), logged.log()));
    }
    assert!(tries.iter().all(|text| logged.play(text).is_err()));
    assert!(
        logged.game().exports().iter().all(|name| !logged
            .game()
            .export(name)
            .unwrap()
            .into_parts()
            .1
            .is_empty())
    );

    // A different seed simulates a later release whose computer plays differently.
    let changed = Options { seed: !options.seed, ..options.clone() };
    assert_eq!(
        seen(&LoggedGame::restore(kind, &changed, logged.log().to_vec()).unwrap()),
        seen(&logged)
    );
}

#[test]
fn every_registered_game_keeps_the_contract() {
    for kind in Registry::default().kinds() {
        play_blindly(kind, &options(kind, &[], 1).unwrap());
        for option in &kind.options {
            let Values::Choice(choices) = option.values else { continue };
            for (seed, choice) in (2..).zip(choices) {
                play_blindly(kind, &options(kind, &[(option.name, choice)], seed).unwrap());
            }
            assert!(options(kind, &[(option.name, "exec:true")], 1).is_err());
        }
    }
}

#[test]
fn a_game_cannot_grow_without_bound() {
    struct Endless;

    impl GameAlgo for Endless {
        fn state(&self) -> GameState {
            GameState::InProgress
        }

        fn board(&self) -> Vec<String> {
            Vec::new()
        }

        fn update_player_move(&mut self, text: &str) -> Result<String, Refusal> {
            Ok(text.to_owned())
        }

        fn calc_computer_move(&mut self) -> Result<Option<String>, Refusal> {
            Ok(None)
        }

        fn update_computer_move(&mut self, _: &str) -> Result<(), Refusal> {
            Ok(())
        }
    }

    let kind = GameKind::new("endless", "", "", Controls::Text, |_| Ok(Box::new(Endless)));
    let log = vec![Move::Person("a".to_owned()); 9999];
    let mut logged = LoggedGame::restore(&kind, &options(&kind, &[], 1).unwrap(), log).unwrap();
    let answers = ["a", "a"].map(|text| logged.play(text));
    assert_eq!(answers, [Ok(()), Err("a game has at most 10000 moves".into())]);
}
