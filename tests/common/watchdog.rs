//! Keeping a test from hanging, however `cargo test` was started.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::Duration,
};

/// This is no speed target. It only ends a test that would wait for ever.
const DEADLINE: Duration = Duration::from_secs(300);

/// Fails the run if it has not been dropped by the deadline, whatever its test is waiting for.
pub struct Watchdog(Sender<()>);

impl Watchdog {
    pub fn start() -> Self {
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let (sender, dropped) = mpsc::channel();
        std::thread::spawn(move || {
            if dropped.recv_timeout(DEADLINE) == Err(RecvTimeoutError::Timeout) {
                give_up(&test);
            }
        });
        Self(sender)
    }
}

fn give_up(test: &str) -> ! {
    use std::io::Write;

    // `eprintln!` would be captured, and lost with the process.
    _ = writeln!(std::io::stderr(), "{test} was still waiting after {DEADLINE:?}");
    let own_id = std::process::id().to_string();
    _ = std::process::Command::new("pkill").args(["-KILL", "-P", &own_id]).status();
    std::process::exit(101)
}

/// Has the programs that tests start heed the signals that this process ignores, as it does under
/// `nohup` or in a script's background. An ignored signal is inherited, but a handler is not.
#[cfg(target_os = "linux")]
pub fn reset_signals_of_children() {
    use std::sync::{Arc, atomic::AtomicBool};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    let ignored = u128::from_str_radix(mask.trim(), 16).unwrap();
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP] {
        if ignored & 1 << (signal - 1) != 0 {
            signal_hook::flag::register(signal, Arc::new(AtomicBool::new(false))).unwrap();
        }
    }
}

/// Only on Linux does the program notice an ignored signal.
#[cfg(not(target_os = "linux"))]
pub fn reset_signals_of_children() {}
