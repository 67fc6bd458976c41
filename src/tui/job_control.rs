//! Ctrl-Z, `kill -TSTP` and `fg`, on Unix.

use std::{
    io,
    sync::{
        Once,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Duration,
};

use rustix::{
    process::{Signal, getpgrp, getsid, kill_current_process_group},
    termios::tcgetpgrp,
};
use signal_hook::{
    consts::{SIGCONT, SIGSTOP, SIGTSTP, SIGWINCH},
    iterator::Signals,
    low_level::raise,
};

use crate::system::interrupt::hold_signals;

static IS_SUSPENDED: AtomicBool = AtomicBool::new(false);
static WAS_CONTINUED: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back, and tells whether it had been taken.
type Restore = fn() -> bool;

/// From now on the terminal is given back before the program stops.
pub(super) fn watch(restore: Restore) -> io::Result<()> {
    static WATCHING: Once = Once::new();
    let mut started = Ok(());
    WATCHING.call_once(|| {
        started = Signals::new([SIGTSTP, SIGCONT]).map(|mut signals| {
            std::thread::spawn(move || {
                signals.forever().for_each(|signal| on_signal(signal, restore))
            });
        });
    });
    started
}

/// What the terminal itself does on Ctrl-Z, outside raw mode.
pub(super) fn suspend(restore: Restore) {
    if has_shell() {
        // First, since a wrapper script stops at once, and the shell then takes the terminal.
        step_aside(restore);
        _ = kill_current_process_group(Signal::TSTP);
    }
}

/// While this holds, the terminal is the shell's.
pub(super) fn is_suspended() -> bool {
    IS_SUSPENDED.load(SeqCst)
}

/// Tells once that the program was stopped, and so must set the terminal up again.
pub(super) fn was_continued() -> bool {
    WAS_CONTINUED.swap(false, SeqCst)
}

/// Without a shell above it, nobody could bring a stopped program back.
fn has_shell() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

fn step_aside(restore: Restore) {
    let _not_while_drawing = hold_signals();
    IS_SUSPENDED.fetch_or(restore(), SeqCst);
}

fn on_signal(signal: i32, restore: Restore) {
    if signal == SIGCONT {
        WAS_CONTINUED.store(true, SeqCst);
        IS_SUSPENDED.store(false, SeqCst);
        // The event loop wakes for this, as for a new size.
        _ = raise(SIGWINCH);
    } else if has_shell() {
        step_aside(restore);
        _ = raise(SIGSTOP);
        // A screen cannot go on in the background. The pause lets `kill %1` take effect.
        while is_suspended() && tcgetpgrp(io::stdout()).is_ok_and(|group| group != getpgrp()) {
            std::thread::sleep(Duration::from_millis(200));
            _ = raise(SIGSTOP);
        }
    }
}
