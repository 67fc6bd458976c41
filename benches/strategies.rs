//! The speed of the strategies beside the `battleship_bot` crate, of `sim`, and of `odds`.

mod common;

use std::time::Instant;

use battleship::{Game, Layouts, PlayerSpec, Rules};
use battleship_bot::{Boat, Pos, Shot, place, shoot};
use common::{Report, json, measure, median};

fn main() -> std::process::ExitCode {
    let mut report = Report::default();
    let peer = best_of_three(|| peer_boards_a_second(5000));
    let (hunt, density) =
        (boards_a_second("hunt", 300_000, 1), boards_a_second("density", 60_000, 1));
    report.figure("battleship_bot's heat map: boards a second", peer);
    report.figure("hunt: boards a second", hunt);
    report.at_least("hunt: times the peer", hunt / peer, 20.0);
    report.figure("density: boards a second", density);
    report.at_least("density: times the peer", density / peer, 3.0);
    report.at_most("expert: ms a game", 1000.0 / boards_a_second("expert", 300, 1), 20.0);
    let (slowest, boards) = slowest_move_ms();
    report.at_least("expert: hard boards played to the end, of 48", boards, 38.0);
    report.at_most("expert: slowest move on hard boards, ms", slowest, 250.0);

    report.at_least(
        "sim: speed-up on two threads",
        boards_a_second("density", 120_000, 2) / density,
        1.8,
    );
    let peak = |games| measure(&format!("sim hunt --rules classic --games {games}")).peak_mb;
    report.at_most(
        "sim: MB more for 5 million games than for 50,000",
        peak(5_000_000) - peak(50_000),
        1.0,
    );
    report.at_most(
        "odds, empty classic board: ms",
        1000.0 * median(9, "odds --rules classic").seconds,
        100.0,
    );
    report.exit_code()
}

fn best_of_three(rate: impl Fn() -> f64) -> f64 {
    (0..3).map(|_| rate()).fold(0.0, f64::max)
}

fn boards_a_second(spec: &str, games: u32, threads: u32) -> f64 {
    let args =
        format!("sim {spec} --rules classic --games {games} --threads {threads} --seed 1 --json");
    best_of_three(|| {
        f64::from(games) / json(&args)["results"][0]["seconds"].as_f64().expect("seconds")
    })
}

/// The peer places a fleet and clears it, with no more refereeing than a look at the cell.
fn peer_boards_a_second(games: u32) -> f64 {
    let start = Instant::now();
    for _ in 0..games {
        let (boats, mut shots) = (place::random(), [[None; 10]; 10]);
        let (mut last, mut whole_cells) = (Pos::new(0, 0), 17);
        while whole_cells > 0 {
            let (cell, is_new_last) = shoot::heatmap_and_destroy(last, shots);
            last = if is_new_last { cell } else { last };
            shots[cell.x][cell.y] = Some(match boats[cell.x][cell.y] {
                Boat::Empty => Shot::Miss,
                boat => {
                    whole_cells -= 1;
                    Shot::Hit(boat)
                }
            });
        }
    }
    f64::from(games) / start.elapsed().as_secs_f64()
}

/// The longest that placing a fleet or one shot takes, over large, crowded and many-craft boards.
/// Also how many of those boards the fleet fits, and so were played.
fn slowest_move_ms() -> (f64, f64) {
    use battleship::{CraftKind, Dims::*};

    let mixed: Vec<_> = CraftKind::ALL.iter().copied().cycle().take(32).collect();
    let fleets = [
        Rules::classic().fleet().to_vec(),
        Rules::russian().fleet().to_vec(),
        mixed,
        vec![CraftKind::Cruiser; 32],
    ];
    let (mut slowest, mut games) = (0.0_f64, 0.0);
    for (size, dims) in [(7, Two), (10, Two), (14, Two), (20, Two), (7, Three), (20, Three)] {
        for (fleet, touching) in fleets.iter().flat_map(|fleet| [(fleet, true), (fleet, false)]) {
            let rules = Rules::course()
                .with_size(size)
                .and_then(|rules| rules.with_fleet(fleet))
                .expect("valid rules");
            let player = |spec: &str| {
                spec.parse::<PlayerSpec>().expect("a spec").create(spec).expect("a player")
            };
            let rules = rules.with_dims(dims).with_touching(touching);
            if Layouts::new(rules).is_err() {
                continue;
            }
            let mut game = Game::new(rules, player("expert:1"), player("expert:2"));
            // The first call places both fleets, so it overstates one move.
            while !game.has_ended() {
                let start = Instant::now();
                assert!(game.play_next().expect("a fleet that fits is played to the end"));
                slowest = slowest.max(1000.0 * start.elapsed().as_secs_f64());
            }
            games += 1.0;
        }
    }
    (slowest, games)
}
