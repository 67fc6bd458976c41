//! Boards on which a move is slowest.

use std::time::Instant;

use battleship::{CraftKind, Dims::*, Game, Layouts, PlayerSpec, Rules, Side, teach};

/// Large, crowded and many-craft boards. There are 48, less those that their fleet does not fit.
pub fn hard_boards() -> Vec<Rules> {
    let mixed: Vec<_> =
        CraftKind::ALL.iter().copied().filter(|kind| kind.has_box()).cycle().take(32).collect();
    let fleets = [
        Rules::classic().fleet().to_vec(),
        Rules::russian().fleet().to_vec(),
        mixed,
        vec![CraftKind::Cruiser; 32],
    ];
    let mut boards = Vec::new();
    for (size, dims) in [(7, Two), (10, Two), (14, Two), (20, Two), (7, Three), (20, Three)] {
        for (fleet, touching) in fleets.iter().flat_map(|fleet| [(fleet, true), (fleet, false)]) {
            let rules = Rules::course().with_size(size).and_then(|rules| rules.with_fleet(fleet));
            boards.push(rules.expect("valid rules").with_dims(dims).with_touching(touching));
        }
    }
    boards.retain(|&rules| Layouts::new(rules).is_ok());
    boards
}

/// The longest that placing a fleet or one shot takes on those boards, and how many were played.
pub fn slowest_move_ms(level: &str) -> (f64, f64) {
    let (mut slowest, mut games) = (0.0_f64, 0.0);
    for rules in hard_boards() {
        let player = |spec: &str| {
            spec.parse::<PlayerSpec>().expect("a spec").create(spec).expect("a player")
        };
        let mut tested = player(&format!("{level}:1"));
        // A learner has most to do when it has a match to study.
        if tested.learns() {
            let mut earlier = Game::new(rules, player("hunt:1"), player("hunt:2"));
            while earlier.play_next().expect("a move") {}
            teach(&mut *tested, earlier.battle(), Side::One).expect("a lesson");
        }
        let mut game = Game::new(rules, tested, player(&format!("{level}:2")));
        // The first call places both fleets, so it overstates one move.
        while !game.has_ended() {
            let start = Instant::now();
            assert!(game.play_next().expect("a fleet that fits is played to the end"));
            slowest = slowest.max(1000.0 * start.elapsed().as_secs_f64());
        }
        games += 1.0;
    }
    (slowest, games)
}
