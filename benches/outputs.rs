//! The speed, size and memory of the console text and the GIFs.

mod common;

use common::{Report, median};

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

    report.exit_code()
}
