//! Runs the release binary as a user would, and holds what it measures against a target.

#![allow(dead_code, reason = "each benchmark uses some of these")]

pub mod hard_boards;

use std::{
    io::Read,
    process::{Command, ExitCode, Stdio},
    time::{Duration, Instant},
};

pub const PRESETS: [&str; 7] =
    ["classic", "hasbro", "salvo", "russian", "gamepigeon-8", "gamepigeon-9", "course"];

/// A part of a benchmark, with its name.
pub type Part = (&'static str, fn(&mut Report));

/// Runs the parts that the command line names, or else all of them.
pub fn run_parts(parts: &[Part]) -> ExitCode {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut report = Report::default();
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part(&mut report);
        }
    }
    report.exit_code()
}

pub fn battleship(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
    command.args(shlex::split(args).expect("balanced quotes"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

/// What one run cost.
pub struct Cost {
    pub seconds: f64,
    pub output_bytes: f64,
    /// Not a number where the system has no `/proc`, or the run was too short to sample.
    pub peak_mb: f64,
}

pub fn measure(args: &str) -> Cost {
    let start = Instant::now();
    let mut child = battleship(args).spawn().expect("the binary starts");
    let (id, mut stdout) = (child.id(), child.stdout.take().expect("a pipe"));
    let watcher = std::thread::spawn(move || {
        let samples = std::iter::from_fn(|| {
            std::thread::sleep(Duration::from_millis(2));
            peak_mb(id)
        });
        samples.last().unwrap_or(f64::NAN)
    });
    let mut buffer = vec![0; 1 << 16];
    let reads = std::iter::repeat_with(|| stdout.read(&mut buffer).expect("output"));
    let output_bytes = reads.take_while(|&count| count > 0).sum::<usize>() as f64;
    assert!(child.wait().expect("an exit").success(), "battleship {args} failed");
    let seconds = start.elapsed().as_secs_f64();
    Cost { seconds, output_bytes, peak_mb: watcher.join().expect("no panic") }
}

/// The run of median time, out of `runs`.
pub fn median(runs: usize, args: &str) -> Cost {
    let mut costs: Vec<_> = (0..runs).map(|_| measure(args)).collect();
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs.swap_remove(runs / 2)
}

pub fn json(args: &str) -> serde_json::Value {
    let output = battleship(args).stderr(Stdio::piped()).output().expect("a run");
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "battleship {args} failed: {complaint}");
    serde_json::from_slice(&output.stdout).expect("JSON")
}

/// The most memory that a running process has held.
pub fn peak_mb(id: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let kib: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024.0 / 1e6)
}

/// The mean of `values`, and its standard error.
pub fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|value| (value - mean).powi(2)).sum::<f64>().sqrt() / count)
}

/// Prints each figure beside its target, and fails if any missed.
#[derive(Default)]
pub struct Report {
    missed: bool,
}

impl Report {
    pub fn at_most(&mut self, what: &str, value: f64, target: f64) {
        self.row(what, value, &format!("at most {target}"), value <= target);
    }

    pub fn at_least(&mut self, what: &str, value: f64, target: f64) {
        self.row(what, value, &format!("at least {target}"), value >= target);
    }

    pub fn figure(&self, what: &str, value: f64) {
        println!("{what:<58}{value:>12.2}");
    }

    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(u8::from(self.missed))
    }

    fn row(&mut self, what: &str, value: f64, target: &str, met: bool) {
        let verdict = if met {
            "ok"
        } else if value.is_nan() {
            "not measured"
        } else {
            "MISSED"
        };
        self.missed |= !met && !value.is_nan();
        println!("{what:<58}{value:>12.2}   {target:<18}{verdict}");
    }
}
