//! A review's time, whether its grades rank the players, and whether its chances of winning come true.

mod common;

use common::{Report, json, measure, median};
use serde_json::Value;

const MATCHES: usize = 40;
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
    let folder = tempfile::tempdir().expect("a folder");
    let record = folder.path().join("match.record").display().to_string();
    let record = shlex::try_quote(&record).expect("no NUL");
    let play = |[one, two]: [&str; 2], rules: &str, seed: usize| {
        let players = format!("--p1 {one}:{} --p2 {two}:{}", 2 * seed, 2 * seed + 1);
        measure(&format!("{players} --rules {rules} --view none --record {record}"));
        format!("review {record} --json")
    };
    let mut report = Report::default();

    for pair in [["expert", "expert"], ["hunt", "hunt"], ["random", "random"]] {
        let times = (0..5).map(|seed| median(3, &play(pair, "classic", seed)).seconds);
        report.at_most(
            &format!("{}, classic: slowest of 5, s", pair[0]),
            times.fold(0.0, f64::max),
            1.0,
        );
    }
    report.figure("expert, russian: s", measure(&play(["expert"; 2], "russian", 0)).seconds);
    let largest = measure(&play(["random"; 2], "course --dims 3 --size 20", 0));
    report.figure("random, side 20 in 3D: s", largest.seconds);

    for (rules, matches) in [("classic", MATCHES), ("course", MATCHES), ("russian", MATCHES / 8)] {
        let [expert, hunt, random] = ["expert", "hunt", "random"].map(|spec| {
            let reviews = (0..matches).map(|seed| json(&play([spec; 2], rules, seed)));
            marks(&reviews.collect::<Vec<_>>())
        });
        report.at_least(&format!("expert, {rules}: accuracy"), expert[0], 95.0);
        report.at_most(&format!("expert, {rules}: mistakes and wasted, %"), expert[1], 1.0);
        report.at_most(&format!("hunt, {rules}: accuracy"), hunt[0], expert[0].floor());
        report.at_most(&format!("random, {rules}: accuracy"), random[0], hunt[0].floor());
    }

    // For each tenth: the positions, the sum of their chances, and how many were won.
    let mut bins = [[0.0; 3]; 11];
    for (seed, &pair) in PAIRS.iter().cycle().take(CALIBRATION_MATCHES).enumerate() {
        let chances = numbers(&json(&play(pair, "classic", seed))["shots"], "win_chance");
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
    report.exit_code()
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
