//! The speed of the adviser, the error of its odds, and how well its advice plays.
//!
//! `cargo bench --bench advice -- WORD…` runs only the parts with those names.

mod common;

use std::time::Instant;

use battleship::*;
use common::{PRESETS, Report, hard_boards::hard_boards};

fn main() -> std::process::ExitCode {
    common::run_parts(&[("presets", on_presets), ("hard", on_hard_boards), ("followed", followed)])
}

/// The position of a user who never says which craft sank.
fn position(view: &View) -> Position {
    let line = |shot: &Shot| {
        let answer = match shot.result() {
            ShotResult::Water => "miss",
            ShotResult::Sunk(_) => "sunk",
            _ => "hit",
        };
        format!("{} {answer}\n", shot.coord().label())
    };
    Position::read(&view.shots().iter().map(line).collect::<String>(), *view.rules())
        .expect("a position")
}

/// The quicker of two runs, in ms. Under salvo turns it advises a whole salvo.
fn timed(view: &View) -> (Option<Advice>, f64) {
    let position = position(view);
    let shots = if view.rules().turns() == Turns::Salvo { view.fleet().len() } else { 1 };
    let [(advice, first), (again, second)] = [(); 2].map(|()| {
        let start = Instant::now();
        (position.advise_as(Level::Expert, shots).ok(), start.elapsed())
    });
    assert_eq!(
        advice.as_ref().map(Advice::shots),
        again.as_ref().map(Advice::shots),
        "advice is the same each time"
    );
    (advice, 1000.0 * first.min(second).as_secs_f64())
}

/// Every position of one game by `level`.
fn positions(rules: Rules, level: Level, seed: i64) -> impl Iterator<Item = View> {
    let mut board = Board::new(Layouts::new(rules).expect("the fleet fits").draw(seed));
    let mut player = level.create("", seed);
    std::iter::from_fn(move || {
        let view = Some(board.view().clone()).filter(|_| !board.is_cleared())?;
        // `random` may pick a cell twice.
        while board.view().shots().len() == view.shots().len() {
            let Ok(Reply::Move(cell)) = player.next_shot(&view) else { panic!("no shot") };
            if view.mark(cell) == Some(Mark::Unseen) {
                board.fire(cell);
            }
        }
        Some(view)
    })
}

fn on_presets(report: &mut Report) {
    for name in PRESETS {
        let rules = name.parse().expect("a rule set");
        let games = [Level::Expert, Level::Expert, Level::Hunt, Level::Random].into_iter().zip(0..);
        let views = games.flat_map(|(level, seed)| positions(rules, level, seed));
        let (mut slowest, mut error, mut latest_sampled) = (0.0_f64, 0.0_f64, 0);
        for view in views {
            let (advice, ms) = timed(&view);
            let advice = advice.expect("true answers");
            slowest = slowest.max(ms);
            error = error.max(advice.odds().error());
            if advice.odds().layouts().is_none() {
                latest_sampled = latest_sampled.max(view.shots().len() + 1);
            }
        }
        report.at_most(&format!("{name}: slowest advice, ms"), slowest, 100.0);
        report.at_most(&format!("{name}: largest error, points"), 100.0 * error, 0.5);
        if latest_sampled > 0 {
            report.figure(
                &format!("{name}: the latest shot with sampled odds"),
                latest_sampled as f64,
            );
        }
    }
}

fn on_hard_boards(report: &mut Report) {
    let mut slowest = (0.0, String::new());
    let mut refused = 0.0;
    for rules in hard_boards() {
        let shots = positions(rules, Level::Density, 1).count();
        for view in positions(rules, Level::Density, 1).step_by(shots.div_ceil(6)) {
            let (advice, ms) = timed(&view);
            refused += f64::from(advice.is_none());
            if ms > slowest.0 {
                let (crafts, dims) = (rules.fleet().len(), rules.dims());
                slowest = (ms, format!("{crafts} crafts on side {} in {dims}", rules.size()));
            }
        }
    }
    report.at_most("true positions on hard boards that got no advice", refused, 0.0);
    report.at_most(
        &format!("slowest advice on hard boards ({}), ms", slowest.1),
        slowest.0,
        1000.0,
    );
}

/// A user who never names a sunk craft knows less than `expert` does, so that figure has no target.
fn followed(report: &mut Report) {
    let named = |view: &View| Position::from_view(view).expect("a usual fleet");
    let (mean, _) = shots_over_expert(named, 200);
    report.at_most("classic, sunk crafts named: shots over expert's", mean, 0.0);
    let (mean, error) = shots_over_expert(position, 1000);
    report.figure(&format!("classic, no craft named: shots over expert's, ± {error:.2}"), mean);
}

/// The mean over some `classic` layouts, and its standard error.
fn shots_over_expert(position: fn(&View) -> Position, games: i64) -> (f64, f64) {
    let mut layouts = Layouts::new(Rules::classic()).expect("the fleet fits");
    let extra_shots = (0..games).map(|seed| {
        let layout = layouts.draw(seed);
        let (mut advised, mut own) = (Board::new(layout.clone()), Board::new(layout));
        while let [cell] = *position(advised.view()).advise().expect("true answers").shots() {
            advised.fire(cell);
        }
        let mut expert = Level::Expert.create("", 0);
        while let (false, Ok(Reply::Move(cell))) = (own.is_cleared(), expert.next_shot(own.view()))
        {
            own.fire(cell);
        }
        assert!(advised.is_cleared() && own.is_cleared());
        advised.view().shots().len() as f64 - own.view().shots().len() as f64
    });
    common::mean_and_error(&extra_shots.collect::<Vec<_>>())
}
