use super::*;
use crate::{
    model::{Board, Coord, Layout, ShotResult},
    strategy::Layouts,
};

const CLASSIC: &str = "game size=10 dims=2 touching=yes turns=alternate";

fn send(engine: &mut Engine, text: &str) -> Response {
    engine.read(&Line::new(1, text.to_owned()))
}

fn tell(engine: &mut Engine, text: &str) {
    assert_eq!(send(engine, text), Response::default(), "{text}");
}

/// Plays a game as a referee that sends no `reveal`, `incoming` or `seed`. Returns the shots.
fn clear(engine: &mut Engine, layout: &Layout, names_crafts: bool) -> usize {
    tell(engine, CLASSIC);
    let mut board = Board::new(layout.clone());
    while !board.is_cleared() {
        let answer = send(engine, "turn").answer.concat();
        let cell: Coord = answer.strip_prefix("shoot ").unwrap().parse().unwrap();
        assert!(board.view().unseen().any(|unseen| unseen == cell));
        let result = match board.fire(cell).unwrap().result() {
            ShotResult::Water => "miss".to_owned(),
            ShotResult::Sunk(kind) if names_crafts => format!("sunk {kind}"),
            ShotResult::Sunk(_) => "sunk".to_owned(),
            _ => "hit".to_owned(),
        };
        tell(engine, &format!("result {} {result}", cell.words()));
    }
    tell(engine, "end win");
    board.view().shots().len()
}

#[test]
fn it_is_strong_under_a_referee_that_tells_little() {
    let mut layouts = Layouts::new(Rules::classic()).unwrap();
    for names_crafts in [true, false] {
        let mut engine = Engine::new(Level::Density, Some(1), false);
        let shots: usize =
            (0..150).map(|seed| clear(&mut engine, &layouts.draw(seed), names_crafts)).sum();
        // `density` needs 44.1 shots, and this mean has a standard error of 0.7.
        assert!(shots < 150 * 46, "{shots}");
    }
}

#[test]
fn admiral_learns_a_repeated_layout_that_is_never_revealed() {
    let layout = Layouts::new(Rules::classic()).unwrap().draw(1);
    let mut engine = Engine::new(Level::Admiral, Some(1), true);
    let shots = [(); 8].map(|()| clear(&mut engine, &layout, true));
    assert!(shots[0] > 30 && shots[7] < 22, "{shots:?}");
}

#[test]
fn without_a_seed_each_game_is_different() {
    let mut engine = Engine::new(Level::Hunt, None, false);
    let [one, two] = [(); 2].map(|()| {
        tell(&mut engine, CLASSIC);
        send(&mut engine, "place").answer
    });
    assert_eq!((one.len(), one.last().unwrap().as_str()), (6, "endput"));
    assert_ne!(one, two);
}

#[test]
fn a_line_that_it_cannot_use_gets_an_error_and_play_goes_on() {
    let mut engine = Engine::new(Level::Expert, Some(1), true);
    let early = send(&mut engine, "turn");
    assert_eq!(early.answer, ["exit"]);
    assert!(early.error.unwrap().contains("no game is under way"));
    assert!(send(&mut engine, "game size=99").error.is_some());

    tell(&mut engine, CLASSIC);
    for (line, cause) in [
        ("result 12 0 water", "outside the 10×10 board"),
        ("result 1 1 splash", "a result is"),
        ("result 1 1 sunk Zeppelin", "Zeppelin"),
        ("reveal Cruiser", "orientation"),
        ("salvo many", "not a number"),
        ("fleet Boat Boat", "cannot change once the game has begun"),
        ("hello", "not a message of the protocol"),
    ] {
        let Response { answer, error, is_last } = send(&mut engine, line);
        assert!(
            answer.is_empty() && !is_last && error.as_ref().unwrap().contains(cause),
            "{error:?}"
        );
    }
    assert!(send(&mut engine, "turn").answer[0].starts_with("shoot "));
    assert!(send(&mut engine, "quit").is_last);
}
