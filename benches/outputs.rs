//! The speed, size and memory of the console text and the GIFs.

mod common;

use common::{Cost, Report, json, median};

const LARGEST: &str = "--p1 random:1 --p2 random:2 --dims 3 --size 20";
const TO_GIF: &str = "--view none --gif /dev/stdout";

fn main() -> std::process::ExitCode {
    let mut report = Report::default();

    let text = median(3, LARGEST);
    report.figure("console, 3D side 20: MB written", text.output_bytes / 1e6);
    report.at_least(
        "console, 3D side 20: MB a second",
        text.output_bytes / 1e6 / text.seconds,
        200.0,
    );
    report.at_most("console, 3D side 20: peak MB", text.peak_mb, 20.0);

    let plain = median(3, &format!("{LARGEST} {TO_GIF} --gif-style plain"));
    report.figure("plain GIF, 3D side 20: seconds", plain.seconds);
    report.at_most("plain GIF, 3D side 20: peak MB", plain.peak_mb, 64.0);

    let pair = "--p1 files/ana-3d.txt --p2 files/ben-3d.txt --size 7";
    let small = median(1, &format!("{pair} {TO_GIF} --gif-style plain"));
    report.at_most("plain GIF, the 3D samples on side 7: bytes", small.output_bytes, 40_000.0);

    let chart = median(3, &format!("{LARGEST} {TO_GIF}"));
    report.figure("chart GIF, 3D side 20: seconds", chart.seconds);
    report.figure("chart GIF, 3D side 20: peak MB", chart.peak_mb);

    for rules in ["course", "classic", "russian"] {
        let matches =
            (1..).map(|seed| format!("--p1 hunt:{seed} --p2 density:{seed} --rules {rules}"));
        let of_100_shots = matches.filter(|flags| json(&format!("{flags} --json"))["shots"] == 100);
        let costs: Vec<_> =
            of_100_shots.take(5).map(|flags| median(5, &format!("{flags} {TO_GIF}"))).collect();
        let worst = |figure: fn(&Cost) -> f64| costs.iter().map(figure).fold(0.0, f64::max);
        report.at_most(
            &format!("chart GIF, 100 shots, {rules}: kB"),
            worst(|cost| cost.output_bytes / 1e3),
            150.0,
        );
        report.at_most(
            &format!("chart GIF, 100 shots, {rules}: ms"),
            worst(|cost| cost.seconds * 1e3),
            50.0,
        );
    }
    report.at_most("chart GIF: bytes of memory for each shot", memory_for_each_shot(), 20.0);

    report.exit_code()
}

/// Two scripts that miss for a long time, and then for much longer.
fn memory_for_each_shot() -> f64 {
    let folder = tempfile::tempdir().expect("a folder");
    let script = folder.path().join("misses.txt");
    let peak_mb = |shots: usize| {
        let text = format!("put Boat EAST 3 3\nendput\n{}", "shoot 0 0\n".repeat(shots / 2));
        std::fs::write(&script, text).expect("a script");
        median(1, &format!("--p1 'file:{0}' --p2 'file:{0}' {TO_GIF}", script.display())).peak_mb
    };
    peak_mb(2_000_000) - peak_mb(1_000_000)
}
