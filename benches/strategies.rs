//! The speed of the strategies beside the `battleship_bot` crate, of `sim`, and of `odds`.

mod common;

use std::time::Instant;

use battleship_bot::{Boat, Pos, Shot, place, shoot};
use common::{Report, hard_boards::slowest_move_ms, json, measure};

fn main() -> std::process::ExitCode {
    let mut report = Report::default();
    let peer = || peer_boards_a_second(1000);
    for (spec, games, target) in [("hunt", 25_000, 20.0), ("density", 8000, 10.0)] {
        let [ours, peers, ratio] = alternating(|| boards_a_second(spec, games, 1), peer);
        report.figure(&format!("{spec}: boards a second"), ours);
        report.figure("battleship_bot's heat map beside it: boards a second", peers);
        report.at_least(&format!("{spec}: times the peer"), ratio, target);
    }
    let shots =
        &json("sim density --rules classic --games 1000000 --seed 2026 --json")["results"][0];
    report.at_most("density: shots", shots["mean"].as_f64().expect("a mean"), 44.15);
    report.at_most("expert: ms a game", 1000.0 / boards_a_second("expert", 300, 1), 20.0);
    let (slowest, boards) = slowest_move_ms("expert");
    report.at_least("expert: hard boards played to the end, of 48", boards, 38.0);
    report.at_most("expert: slowest move on hard boards, ms", slowest, 250.0);

    let on_threads = |threads| move || boards_a_second("density", 20_000, threads);
    report.at_least(
        "sim: speed-up on two threads",
        alternating(on_threads(2), on_threads(1))[2],
        1.8,
    );
    let peak = |games| measure(&format!("sim hunt --rules classic --games {games}")).peak_mb;
    report.at_most(
        "sim: MB more for 5 million games than for 50,000",
        peak(5_000_000) - peak(50_000),
        1.0,
    );
    report.at_most("odds, empty classic board: ms", empty_map_ms(), 5.0);
    let mut layouts =
        battleship::Layouts::new("gamepigeon-9".parse().expect("a rule set")).expect("room");
    let start = Instant::now();
    (0..10_000).for_each(|seed| drop(layouts.draw(seed)));
    report.at_most(
        "drawing a gamepigeon-9 layout: µs",
        100.0 * start.elapsed().as_secs_f64(),
        150.0,
    );
    report.exit_code()
}

/// The medians of two rates and of their ratio. A machine's speed drifts, but little within a pair of short runs.
fn alternating(one: impl Fn() -> f64, other: impl Fn() -> f64) -> [f64; 3] {
    const PAIRS: usize = 21;
    let pairs =
        [(); PAIRS].map(|()| (one(), other())).map(|(one, other)| [one, other, one / other]);
    [0, 1, 2].map(|at| {
        let mut figures = pairs.map(|pair| pair[at]);
        figures.sort_by(f64::total_cmp);
        figures[PAIRS / 2]
    })
}

fn boards_a_second(spec: &str, games: u32, threads: u32) -> f64 {
    let args =
        format!("sim {spec} --rules classic --games {games} --threads {threads} --seed 1 --json");
    f64::from(games) / json(&args)["results"][0]["seconds"].as_f64().expect("seconds")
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

/// The median of some runs. It is timed here, since starting the program takes nearly as long.
fn empty_map_ms() -> f64 {
    let view = battleship::View::from_shots(battleship::Rules::classic(), []).expect("no shots");
    let mut times = [(); 21].map(|()| {
        let start = Instant::now();
        assert!(battleship::Odds::of(&view).is_some());
        start.elapsed()
    });
    times.sort();
    1000.0 * times[10].as_secs_f64()
}
