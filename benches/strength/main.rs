//! The strength of `expert` under each rule set. Every figure but the times is the same on any machine.
//!
//! `cargo bench --bench strength -- WORD…` runs only the parts with those names.

#[path = "../common/mod.rs"]
mod common;
mod likeliest;
mod optimum;

use battleship::{arena::*, *};
use common::{PRESETS, Report, json};
use serde_json::Value;

/// Nothing was tuned on it.
const SEED: i64 = 2026;

fn main() -> std::process::ExitCode {
    common::run_parts(&[
        ("shots", shots),
        ("learnt", beside_admiral),
        ("names", with_names),
        ("salvo", in_salvos),
        ("optimum", beside_the_optimum),
    ])
}

fn sim(args: &str) -> Value {
    json(&format!("sim {args} --seed {SEED} --json"))["results"].take()
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

fn shots(report: &mut Report) {
    for (rules, games, target) in [
        ("gamepigeon-8", 10_000, 30.6),
        ("gamepigeon-9", 4000, 35.9),
        ("russian", 10_000, 55.5),
        ("classic", 50_000, 43.75),
    ] {
        let result = &sim(&format!("expert --rules {rules} --games {games}"))[0];
        let what = format!("{rules}: shots, ± {:.2}", number(&result["stderr"]));
        report.at_most(&what, number(&result["mean"]), target);
        let ms = 1000.0
            * number(&sim(&format!("expert --rules {rules} --games 50 --threads 1"))[0]["seconds"]);
        report.at_most(&format!("{rules}: ms a game"), ms / 50.0, 200.0);
    }
}

fn beside_admiral(report: &mut Report) {
    for rules in PRESETS {
        // The error comes from the number of series, so a slow board has shorter ones.
        let is_crowded = rules == "russian" || rules.starts_with("gamepigeon");
        let games = if is_crowded { "4000 --series 200" } else { "10000 --series 500" };
        let results = sim(&format!("expert admiral --rules {rules} --games {games}"));
        let difference = &results[1]["difference"];
        let what = format!(
            "{rules}: admiral's shots less expert's, ± {:.2}",
            number(&difference["stderr"])
        );
        report.at_least(&what, number(&difference["mean"]), 0.0);
    }
}

fn shots_to_clear(level: Level, layout: &Layout, seed: i64) -> f64 {
    let mut player = level.create("", seed);
    let mut board = Board::new(layout.clone());
    while !board.is_cleared() {
        let Ok(Reply::Move(cell)) = player.next_shot(board.view()) else { panic!("no shot") };
        board.fire(cell);
    }
    board.view().shots().len() as f64
}

/// The same layouts and seeds, with and without named hits.
fn with_names(report: &mut Report) {
    const GAMES: i64 = 10_000;
    let mut layouts = Layouts::new(Rules::classic()).expect("the fleet fits");
    let saved = (0..GAMES).map(|game| {
        let plain = layouts.draw(SEED << 32 | game);
        let mut named = Layout::new(Rules::classic().with_answers(Answers::Named));
        plain.crafts().iter().for_each(|&craft| named.put(craft).expect("the same board"));
        shots_to_clear(Level::Expert, &plain, game) - shots_to_clear(Level::Expert, &named, game)
    });
    let (mean, error) = common::mean_and_error(&saved.collect::<Vec<_>>());
    report.at_least(
        &format!("hasbro: shots that the names save, ± {error:.2}"),
        mean,
        2.0 * (100.0 * error).ceil() / 100.0,
    );
}

fn in_salvos(report: &mut Report) {
    const GAMES: u64 = 1000;
    for spec in ["expert", "admiral"] {
        let own = Entrant::from_spec(&spec.parse().expect("a spec")).expect("an entrant");
        let rival = Entrant::new("likeliest", likeliest::Likeliest::default);
        let tournament =
            Tournament::new("salvo".parse().expect("a rule set")).expect("the fleet fits");
        let standings =
            tournament.with_games(GAMES).run(&Arena::new(SEED), &[own, rival]).expect("a run");
        assert_eq!(standings.forfeits(1), 0, "a forfeit is no measure of strength");
        let won = 100.0 * standings.wins(0, 1) as f64 / GAMES as f64;
        report.at_least(&format!("salvo, {spec} against the densest cells: % won"), won, 70.0);
    }
}

fn beside_the_optimum(report: &mut Report) {
    const SEEDS: i64 = 50;
    for (width, height, craft) in [
        (5, 5, "Cruiser"),
        (5, 5, "Battleship"),
        (6, 5, "Battleship"),
        (6, 6, "Carrier"),
        (6, 5, "Carrier"),
        (5, 5, "Tee=XXX/.X./.X."),
    ] {
        let fleet = [match craft.split_once('=') {
            Some((name, rows)) => CraftKind::from_shape(name, rows).expect("a shape"),
            None => craft.parse().expect("a craft"),
        }];
        let rules = Rules::classic()
            .with_rectangle(width, height)
            .and_then(|rules| rules.with_fleet(&fleet));
        let layouts = every_layout(rules.expect("valid rules"));
        let cells = |layout: &Layout| {
            layout.crafts()[0]
                .cells()
                .map(|cell| (cell.y() * i32::from(width) + cell.x()) as usize)
                .collect()
        };
        let best = optimum::mean_shots(
            &layouts.iter().map(cells).collect::<Vec<_>>(),
            usize::from(width * height),
        );
        let games = (0..SEEDS).flat_map(|seed| {
            layouts.iter().map(move |own| shots_to_clear(Level::Expert, own, seed))
        });
        let (mean, _) = common::mean_and_error(&games.collect::<Vec<_>>());
        let what = format!("{width}×{height}, {}: {mean:.3} shots for {best:.3}, % over", fleet[0]);
        report.at_most(&what, 100.0 * (mean / best - 1.0), 1.0);
    }
}

/// The fleet must be one craft.
fn every_layout(rules: Rules) -> Vec<Layout> {
    let mut seen = std::collections::HashSet::new();
    let turned =
        |cell| Orientation::ALL.map(|to| Placement::from_top_left(rules.fleet()[0], to, cell));
    let crafts = rules
        .cells()
        .flat_map(turned)
        .filter(|craft| seen.insert(craft.cells().collect::<Vec<_>>()));
    let layouts = crafts.filter_map(|craft| {
        let mut layout = Layout::new(rules);
        layout.put(craft).ok().map(|()| layout)
    });
    layouts.collect()
}
