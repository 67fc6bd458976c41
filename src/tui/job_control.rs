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

/// Restores the terminal, and returns whether it was in raw mode.
type Restore = fn() -> bool;

/// Installs signal handlers that restore the terminal before the program is suspended.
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

/// Does what the terminal would do on Ctrl-Z if it were not in raw mode.
pub(super) fn suspend(restore: Restore) {
    if has_shell() {
        // Restore first: a wrapper script stops at once, and the shell then takes the terminal.
        release_terminal(restore);
        _ = kill_current_process_group(Signal::TSTP);
    }
}

/// While this is true, the shell has the terminal.
pub(super) fn is_suspended() -> bool {
    IS_SUSPENDED.load(SeqCst)
}

/// True once after the program is continued. The caller must then set the terminal up again.
pub(super) fn was_continued() -> bool {
    WAS_CONTINUED.swap(false, SeqCst)
}

/// Without a parent shell, nobody could resume a suspended program.
fn has_shell() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

fn release_terminal(restore: Restore) {
    let _not_while_drawing = hold_signals();
    IS_SUSPENDED.fetch_or(restore(), SeqCst);
}

fn on_signal(signal: i32, restore: Restore) {
    if signal == SIGCONT {
        WAS_CONTINUED.store(true, SeqCst);
        IS_SUSPENDED.store(false, SeqCst);
        // Wake the event loop by faking a resize.
        _ = raise(SIGWINCH);
    } else if has_shell() {
        release_terminal(restore);
        _ = raise(SIGSTOP);
        // A screen cannot run in the background. The sleep lets `kill %1` take effect.
        while is_suspended() && tcgetpgrp(io::stdout()).is_ok_and(|group| group != getpgrp()) {
            std::thread::sleep(Duration::from_millis(200));
            _ = raise(SIGSTOP);
        }
    }
}
