//! A review's time, whether its grades rank the players, and whether its chances of winning come true.
//!
//! `cargo bench --bench review -- WORD…` runs only the parts with those names.

mod common;

use common::{PRESETS, Report, json, measure};
use serde_json::Value;

const MATCHES: usize = 24;
/// Positions of one match have one winner, so it takes many matches to test a chance.
const CALIBRATION_MATCHES: usize = 600;
const PAIRS: [[&str; 2]; 6] = [
    ["density"; 2],
    ["expert"; 2],
    ["hunt"; 2],
    ["expert", "density"],
    ["density", "hunt"],
    ["hunt", "expert"],
];

fn main() -> std::process::ExitCode {
    common::run_parts(&[
        ("time", time),
        ("grades", grades),
        ("noise", noise),
        ("chances", calibration),
    ])
}

/// Plays a match, and returns the path of its record.
fn play([one, two]: [&str; 2], rules: &str, seed: usize) -> String {
    let record = concat!(env!("CARGO_TARGET_TMPDIR"), "/reviewed.record");
    let players = format!("--p1 {one}:{} --p2 {two}:{}", 2 * seed, 2 * seed + 1);
    measure(&format!("{players} --rules {rules} --view none --record {}", quoted(record)));
    record.to_owned()
}

fn quoted(path: &str) -> String {
    shlex::try_quote(path).expect("no NUL").into_owned()
}

fn review(players: [&str; 2], rules: &str, seed: usize) -> Value {
    json(&format!("review {} --json", quoted(&play(players, rules, seed))))
}

/// The time of a review on one thread.
fn seconds(player: &str, rules: &str, seed: usize) -> f64 {
    let record = battleship::Record::open(play([player; 2], rules, seed)).expect("a record");
    let start = std::time::Instant::now();
    battleship::Review::of(record.battle()).expect("an ended match");
    start.elapsed().as_secs_f64()
}

fn time(report: &mut Report) {
    for rules in PRESETS {
        let times = ["expert", "hunt", "random"]
            .into_iter()
            .zip(0..)
            .map(|(player, seed)| seconds(player, rules, seed));
        report.at_most(&format!("{rules}: slowest of 3, s"), times.fold(0.0, f64::max), 1.0);
    }
    let cruisers = ["3"; 32].join(",");
    let mixed = ["Bomber,Fighter,Transport,5,4,3,2,1"; 4].join(",");
    for (what, rules) in [
        ("side 20", "classic --size 20".to_owned()),
        ("side 20, only hits told", "classic --size 20 --answers hit".to_owned()),
        ("32 Cruisers on side 20", format!("course --size 20 --fleet {cruisers}")),
        ("32 Cruisers on side 11", format!("classic --size 11 --fleet {cruisers}")),
        ("32 mixed crafts on side 20", format!("classic --size 20 --fleet {mixed}")),
        ("side 7 in 3D", "course --dims 3 --size 7".to_owned()),
        ("side 20 in 3D", "course --dims 3 --size 20".to_owned()),
        ("32 mixed crafts on side 20 in 3D", format!("course --dims 3 --size 20 --fleet {mixed}")),
    ] {
        let slower = seconds("hunt", &rules, 0).max(seconds("random", &rules, 0));
        report.at_most(&format!("{what}: s"), slower, 8.0);
    }
}

/// Where neither side has hit for a while, the true chance moves smoothly. So the change between two
/// rounds, less the mean of the changes before and after, is nearly all noise.
fn noise(report: &mut Report) {
    for rules in ["classic", "course", "classic --size 20"] {
        let mut residuals = Vec::new();
        for seed in 0..40 {
            let review = review(["density"; 2], rules, seed);
            let shots = review["shots"].as_array().expect("shots");
            let is_quiet =
                |shot: &Value| shot["result"] == "water" && shot["chance"].as_f64() < Some(0.2);
            for run in shots.windows(6).filter(|run| run.iter().all(is_quiet)) {
                let chance = |at: usize| 100.0 * run[at]["win_chance"].as_f64().expect("a chance");
                let [before, own, after] = [1, 3, 5].map(|at| chance(at) - chance(at - 1));
                residuals.push((own - (before + after) / 2.0).powi(2) / 1.5);
            }
        }
        let (variance, _) = common::mean_and_error(&residuals);
        report.at_most(&format!("{rules}: noise between two shots, points"), variance.sqrt(), 1.2);
    }
}

fn grades(report: &mut Report) {
    for (rules, matches) in [("classic", MATCHES), ("course", MATCHES), ("russian", MATCHES / 2)] {
        let [expert, hunt, random] = ["expert", "hunt", "random"].map(|spec| {
            let reviews = (0..matches).map(|seed| review([spec; 2], rules, seed));
            marks(&reviews.collect::<Vec<_>>())
        });
        report.at_least(&format!("expert, {rules}: accuracy"), expert[0], 95.0);
        report.at_most(&format!("expert, {rules}: mistakes and wasted, %"), expert[1], 1.0);
        report.at_most(&format!("hunt, {rules}: accuracy"), hunt[0], expert[0].floor());
        report.at_most(&format!("random, {rules}: accuracy"), random[0], hunt[0].floor());
    }
}

fn calibration(report: &mut Report) {
    // For each tenth: the positions, the sum of their chances, and how many were won.
    let mut bins = [[0.0; 3]; 11];
    for (seed, &pair) in PAIRS.iter().cycle().take(CALIBRATION_MATCHES).enumerate() {
        let chances = numbers(&review(pair, "classic", seed)["shots"], "win_chance");
        let (&won, chances) = chances.split_last().expect("a shot");
        // Each position counts for the side that it favours.
        for &one in chances {
            let (chance, won) = if one >= 0.5 { (one, won) } else { (1.0 - one, 1.0 - won) };
            let [positions, promised, wins] = &mut bins[(10.0 * chance).round() as usize];
            (*positions, *promised, *wins) = (*positions + 1.0, *promised + chance, *wins + won);
        }
    }
    for [positions, promised, wins] in &bins[5..] {
        let [promised, wins] = [promised, wins].map(|sum| 100.0 * sum / positions);
        let what = format!("{positions} positions rated {promised:.1}%, won {wins:.1}%: gap");
        report.at_most(&what, (promised - wins).abs(), 5.0);
    }
}

/// The mean accuracy, and the percentage of shots that are mistakes or worse.
fn marks(reviews: &[Value]) -> [f64; 2] {
    let accuracies = reviews.iter().flat_map(|review| numbers(&review["players"], "accuracy"));
    let shots = reviews.iter().flat_map(|review| review["shots"].as_array().expect("shots"));
    let is_mistake = |shot: &&Value| shot["grade"] == "mistake" || shot["grade"] == "wasted";
    let mistakes = shots.clone().filter(is_mistake).count() as f64;
    [accuracies.sum::<f64>() / (2 * reviews.len()) as f64, 100.0 * mistakes / shots.count() as f64]
}

fn numbers(list: &Value, field: &str) -> Vec<f64> {
    list.as_array().expect("a list").iter().filter_map(|item| item[field].as_f64()).collect()
}
