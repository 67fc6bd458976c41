//! Tidying up when a signal ends the program, since destructors don't run then.

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU8, Ordering::Relaxed},
    },
};

/// The exit code after Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

type Cleanup = Box<dyn FnOnce() + Send>;

/// What must be done before a signal may end the program.
pub(crate) struct Cleanups {
    pending: BTreeMap<u64, Cleanup>,
    next_key: u64,
}

static CLEANUPS: Mutex<Cleanups> = Mutex::new(Cleanups { pending: BTreeMap::new(), next_key: 0 });

/// While the result lives, signals wait. So a mess and its cleanup can be made as one step.
pub(crate) fn hold_signals() -> MutexGuard<'static, Cleanups> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cleanups {
    pub fn add(&mut self, cleanup: impl FnOnce() + Send + 'static) -> CleanupGuard {
        self.next_key += 1;
        self.pending.insert(self.next_key, Box::new(cleanup));
        CleanupGuard(self.next_key)
    }
}

/// Calls its cleanup off when dropped.
#[derive(Debug)]
pub(crate) struct CleanupGuard(u64);

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        hold_signals().pending.remove(&self.0);
    }
}

/// Does the cleanups, newest first, and ends the process.
fn tidy_and_exit(code: u8) -> ! {
    let mut cleanups = hold_signals();
    while let Some((_, cleanup)) = cleanups.pending.pop_last() {
        cleanup();
    }
    std::process::exit(code.into())
}

/// Takes over Ctrl-C, SIGTERM, SIGHUP and SIGQUIT for the rest of the process's life, but for any
/// that it was started to ignore, as by `nohup`.
#[cfg(unix)]
pub(crate) fn watch_signals() -> io::Result<()> {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
    };

    let ignored = ignored_signals().unwrap_or(0);
    let is_heeded = |signal: &i32| ignored & 1 << (signal - 1) == 0;
    let mut signals =
        Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(is_heeded))?;
    std::thread::Builder::new().name("signals".to_owned()).spawn(move || {
        signals.forever().for_each(|signal| on_signal(128 + signal as u8));
    })?;
    Ok(())
}

/// A bit for each, from signal 1 up. Only Linux tells this without `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// Takes over Ctrl-C for the rest of the process's life.
#[cfg(windows)]
pub(crate) fn watch_signals() -> io::Result<()> {
    ctrlc::set_handler(|| on_signal(INTERRUPTED)).map_err(io::Error::other)
}

type Handler = Box<dyn FnOnce(u8) + Send>;

static DIVERSION: Mutex<Option<Handler>> = Mutex::new(None);
static EXIT_CODE: AtomicU8 = AtomicU8::new(INTERRUPTED);
static ASKED_TO_STOP: AtomicBool = AtomicBool::new(false);

/// Has the next signal call `handler` with its exit code. The one after that ends the program.
pub(crate) fn divert(handler: impl FnOnce(u8) + Send + 'static) {
    *DIVERSION.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(handler));
}

/// From now on the first signal only sets the flag returned.
pub(crate) fn ask_first() -> &'static AtomicBool {
    divert(|exit_code| {
        EXIT_CODE.store(exit_code, Relaxed);
        ASKED_TO_STOP.store(true, Relaxed);
    });
    &ASKED_TO_STOP
}

/// For work that was cut short, by a signal or by the key Ctrl-C.
pub(crate) fn exit_code() -> u8 {
    EXIT_CODE.load(Relaxed)
}

/// A long wait should ask this now and then.
pub(crate) fn is_asked_to_stop() -> bool {
    ASKED_TO_STOP.load(Relaxed)
}

fn on_signal(exit_code: u8) {
    let diversion = DIVERSION.lock().unwrap_or_else(PoisonError::into_inner).take();
    match diversion {
        Some(handler) => handler(exit_code),
        None => tidy_and_exit(exit_code),
    }
}
