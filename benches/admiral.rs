//! The strength and speed of `admiral`. Every figure but the times is the same on any machine.
//!
//! `cargo bench --bench admiral -- WORD…` runs only the parts with those names.

mod common;
mod rivals;

use std::time::Instant;

use battleship::{arena::*, *};
use common::{Part, Report, hard_boards::slowest_move_ms};
use rivals::{hiders::Style, learners::Learner, worst::worst_layout};

/// Nothing was trained or tuned on it.
const SEED: i64 = 2026;

fn main() -> std::process::ExitCode {
    let parts: [Part; 6] = [
        ("fresh", with_no_memory),
        ("worst", against_the_worst_layout),
        ("series", in_series),
        ("matches", in_matches),
        ("rules", under_other_rules),
        ("time", time),
    ];
    common::run_parts(&parts)
}

fn entrant(spec: &str) -> Entrant {
    Entrant::from_spec(&spec.parse().expect("a spec")).expect("an entrant")
}

fn sim(rules: Rules, hider: Option<Entrant>, games: u64, series: u64) -> Sim {
    let sim = Sim::new(rules).expect("the fleet fits").with_games(games).with_series(series);
    hider.into_iter().fold(sim, Sim::with_hider)
}

fn mean_shots(sim: &Sim, spec: &str, arena: &Arena) -> f64 {
    sim.run(arena, &[entrant(spec)]).expect("a run")[0].mean().expect("a cleared board")
}

fn classic_shots(hider: Option<Entrant>, games: u64, series: u64) -> f64 {
    mean_shots(&sim(Rules::classic(), hider, games, series), "admiral", &Arena::new(SEED))
}

fn percent_won(rules: Rules, rival: Entrant, games: u64, series: u64) -> f64 {
    let tournament =
        Tournament::new(rules).expect("the fleet fits").with_games(games).with_series(series);
    let standings = tournament.run(&Arena::new(SEED), &[entrant("admiral"), rival]).expect("a run");
    assert_eq!(standings.forfeits(1), 0, "a forfeit is no measure of strength");
    100.0 * standings.wins(0, 1) as f64 / games as f64
}

fn with_no_memory(report: &mut Report) {
    use Style::*;

    report.at_most("no memory, uniform: shots", classic_shots(None, 50_000, 1), 45.5);
    let styles = [Shore, Rim, Inland, Apart, Huddled, LeftHalf];
    let hiders = styles.map(|style| (format!("{style:?}"), style.entrant()));
    for (name, hider) in hiders.into_iter().chain([("expert's".to_owned(), entrant("expert"))]) {
        report.at_most(
            &format!("no memory, {name}: shots"),
            classic_shots(Some(hider), 4000, 1),
            47.0,
        );
    }
    let hidden = sim(Rules::classic(), Some(entrant("admiral")), 4000, 1);
    for spec in ["density", "expert", "admiral"] {
        let shots = mean_shots(&hidden, spec, &Arena::new(SEED));
        report.figure(&format!("no memory, admiral's hiding: shots of {spec}"), shots);
    }
}

fn against_the_worst_layout(report: &mut Report) {
    let search = |start: i64| {
        let mut seeds = (SEED + start) << 32..;
        let mut shots = |layout: &Layout, games| {
            let sim = sim(Rules::classic(), Some(Style::Fixed(layout.clone()).entrant()), games, 1);
            mean_shots(&sim, "admiral", &Arena::new(seeds.next().expect("a seed")).with_threads(1))
        };
        let layout = worst_layout(Rules::classic(), SEED + start, &mut shots);
        shots(&layout, 4000)
    };
    let worst = std::thread::scope(|scope| {
        let searches = [0, 1, 2, 3].map(|start| scope.spawn(move || search(start)));
        searches.map(|search| search.join().expect("no panic")).into_iter().fold(0.0, f64::max)
    });
    report.at_most("no memory, the worst layout of four searches: shots", worst, 52.0);
}

fn in_series(report: &mut Report) {
    use Style::*;

    report.at_most("series of 100, uniform: shots", classic_shots(None, 30_000, 100), 44.7);
    let shots = |style: Style| {
        (
            format!("series of 100, {style:?}: shots"),
            classic_shots(Some(style.entrant()), 2000, 100),
        )
    };
    for (style, target) in [(Shore, 40.0), (Rim, 27.0), (LeftHalf, 32.0), (Rotation, 23.0)] {
        let (what, shots) = shots(style);
        report.at_most(&what, shots, target);
    }
    for (what, shots) in [Inland, Apart, Huddled, Changing, Either].map(shots) {
        report.figure(&what, shots);
    }
}

fn in_matches(report: &mut Report) {
    let won = |rival, games, series| percent_won(Rules::classic(), rival, games, series);
    report.at_least("against expert, series of 2: % won", won(entrant("expert"), 6000, 2), 50.0);
    report.at_least(
        "against expert, series of 100: % won",
        won(entrant("expert"), 2000, 100),
        80.0,
    );
    let bot = ("learner.py".to_owned(), entrant("exec:python3 files/bots/learner.py"), 2000);
    let learners = Learner::ALL.map(|learner| (format!("{learner:?}"), learner.entrant(), 4000));
    for (name, rival, games) in learners.into_iter().chain([bot]) {
        for series in [100, 1000] {
            let what = format!("against {name}, series of {series}: % won");
            report.at_least(&what, won(rival.clone(), games, series), 60.0);
        }
    }
}

fn under_other_rules(report: &mut Report) {
    for name in common::PRESETS.into_iter().filter(|&name| name != "classic") {
        let rules: Rules = name.parse().expect("a rule set");
        // A game on a crowded board is slow, but the lead is clearer there.
        let games = if rules.turns() == Turns::Streak { 600 } else { 4000 };
        let is_new = !["course", "russian"].contains(&name);
        for (series, target) in [(2, 50.0), (100, 80.0)] {
            let what = format!("{name}, against expert, series of {series}: % won");
            let won = percent_won(
                rules,
                entrant("expert"),
                games / if series == 2 { 1 } else { 2 },
                series,
            );
            if is_new { report.at_least(&what, won, target) } else { report.figure(&what, won) }
        }
    }
}

fn time(report: &mut Report) {
    // Both sides hide, shoot and learn, so it overstates one player's time.
    let (start, pair) = (Instant::now(), [entrant("admiral"), entrant("admiral")]);
    let tournament = Tournament::new(Rules::classic()).expect("the fleet fits").with_games(1000);
    tournament.run(&Arena::new(SEED).with_threads(1), &pair).expect("a run");
    report.at_most("against itself: ms a game", start.elapsed().as_secs_f64(), 10.0);

    let player =
        |spec: &str| spec.parse::<PlayerSpec>().expect("a spec").create(spec).expect("a player");
    let battles = (0..100).map(|seed| {
        let mut game =
            Game::new(Rules::classic(), player(&format!("hunt:{seed}")), player("density:1"));
        while game.play_next().expect("a move") {}
        game.battle().clone()
    });
    let (battles, mut admiral, start) =
        (battles.collect::<Vec<_>>(), player("admiral:1"), Instant::now());
    battles.iter().for_each(|battle| teach(&mut *admiral, battle, Side::Two).expect("a lesson"));
    report.at_most("being taught 100 matches: ms", 1000.0 * start.elapsed().as_secs_f64(), 50.0);

    let (slowest, boards) = slowest_move_ms("admiral");
    report.at_least("hard boards played to the end, of 48", boards, 38.0);
    report.at_most("slowest move on hard boards, ms", slowest, 250.0);
}
