//! One running bot: reading its lines, keeping its standard error, and making sure that it ends.

use std::{
    io,
    process::ExitStatus,
    sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{
    chunk::Chunk,
    launch::Launched,
    output::{Offence, Output},
    pipes::Pipes,
    sandbox,
    settings::BotSettings,
};
use crate::{
    model::{
        ForfeitReason,
        words::{joined, printable, quoted},
    },
    player::PlayerError,
    script::Line,
    system::interrupt::{CleanupGuard, hold_signals},
};

/// How often a wait checks whether it has been cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
const TIME_TO_QUIT: Duration = Duration::from_secs(1);
/// Kept short, or a bot that always fails would slow a tournament down.
const TIME_TO_QUIT_AFTER_FORFEIT: Duration = Duration::from_millis(100);
const STDERR_TAIL_BYTES: usize = 1024;
const STDERR_TAIL_LINES: usize = 5;
/// The most bytes of comments and standard error that are logged for each answer.
const MAX_LOGGED_BYTES: usize = 16 << 10;

/// Java prints this on standard error because the sandbox sets its options.
const JAVA_GREETING: &str = "Picked up JAVA_TOOL_OPTIONS";

pub(super) enum ReadError {
    Late,
    Ended,
    Unreadable(Offence),
    Broken(io::Error),
}

type SharedChild = Arc<Mutex<Launched>>;

pub(super) struct Process {
    child: SharedChild,
    pipes: Pipes,
    settings: Arc<BotSettings>,
    is_paused: bool,
    id: u32,
    log_budget: usize,
    unsent: String,
    output: Output,
    errors: Vec<u8>,
    errors_ended: bool,
    /// Whether its standard error has mentioned something that the sandbox denies.
    was_denied: bool,
    /// A deadline that has passed. The pipes get one more read before the bot counts as late.
    missed: Option<Instant>,
    pub has_answered: bool,
    time_to_quit: Duration,
    /// Its exit status, if it exited by itself.
    exit_status: Option<ExitStatus>,
    _on_signal: CleanupGuard,
    #[cfg(target_os = "linux")]
    _claim: crate::system::orphans::Claim,
}

impl Process {
    pub fn start(command: &str, settings: Arc<BotSettings>) -> Result<Self, PlayerError> {
        let mut cleanups = hold_signals();
        let mut child = Launched::start(command, &settings).map_err(|cause| {
            PlayerError::other(format!("cannot start the bot {}: {cause}", quoted(command)))
        })?;
        let (stdin, stdout, stderr) = child.group.take_pipes().expect("all three are piped");
        let pipes = Pipes::new(stdin, stdout, stderr).inspect_err(|_| child.end())?;
        let id = child.group.process_id();
        let child = Arc::new(Mutex::new(child));
        let doomed = Arc::clone(&child);
        let on_signal = cleanups.add(move || lock(&doomed).end());
        #[cfg(target_os = "linux")]
        let claim = crate::system::orphans::Claim::new(id);
        drop(cleanups);

        let mut process = Self {
            child,
            pipes,
            settings,
            is_paused: false,
            id,
            log_budget: 0,
            unsent: String::new(),
            output: Output::default(),
            errors: Vec::new(),
            errors_ended: false,
            was_denied: false,
            missed: None,
            has_answered: false,
            time_to_quit: TIME_TO_QUIT,
            exit_status: None,
            _on_signal: on_signal,
            #[cfg(target_os = "linux")]
            _claim: claim,
        };
        process.log('#', &format!("started {command}"));
        process.send("battleship 1");
        process.pause();
        Ok(process)
    }

    /// Queues a line. The queue is written when the bot is next asked for an answer.
    pub fn send(&mut self, line: &str) {
        self.log('>', line);
        self.log_budget = MAX_LOGGED_BYTES;
        self.unsent += line;
        self.unsent.push('\n');
    }

    pub fn flush(&mut self) {
        if !self.unsent.is_empty() {
            self.pipes.write(self.unsent.as_bytes());
            self.unsent.clear();
        }
    }

    /// The next line that is not empty.
    pub fn next_line(&mut self, deadline: Instant) -> Result<Line, ReadError> {
        self.flush();
        self.set_paused(false);
        let mut has_failed = false;
        loop {
            if let Some(line) = self.output.take_line().map_err(ReadError::Unreadable)? {
                if line.words().next().is_some() {
                    self.log('<', &line.text);
                } else {
                    self.log_limited('<', &line.text);
                }
                return Ok(line);
            }
            let wait = deadline.saturating_duration_since(Instant::now());
            if self.output.has_ended {
                return Err(ReadError::Ended);
            } else if self.settings.is_called_off() {
                return Err(ReadError::Broken(io::ErrorKind::Interrupted.into()));
            } else if wait.is_zero() && self.missed.replace(deadline) == Some(deadline) {
                // That extra read spares a punctual bot when the referee itself was delayed.
                let has_left = self.has_written_a_line() && self.has_exited();
                return Err(if has_left { ReadError::Ended } else { ReadError::Late });
            }
            self.receive(if has_failed { Duration::ZERO } else { wait.min(POLL_INTERVAL) })
                .map_err(ReadError::Broken)?;
            // After a crash, a child may hold the pipe open. After a clean exit, it may be the real
            // bot.
            if self.output.is_drained() {
                self.output.has_ended |= has_failed;
                has_failed =
                    self.has_exited() && self.exit_status.is_some_and(|end| !end.success());
            }
            // A child that was being forked may have missed SIGCONT, so send it again.
            if self.settings.sandbox.is_some() && self.output.is_drained() {
                self.signal_pause();
            }
        }
    }

    pub fn has_written_a_line(&self) -> bool {
        self.output.has_had_a_line
    }

    /// Whether the process that we started has exited. Its descendants may still be running.
    fn has_exited(&mut self) -> bool {
        let ending = lock(&self.child).group.try_wait();
        self.exit_status = ending.as_ref().ok().copied().flatten();
        !matches!(ending, Ok(None))
    }

    /// Suspends a sandboxed bot until its next move, so that it takes no CPU time from a rival.
    pub fn pause(&mut self) {
        self.set_paused(self.settings.sandbox.is_some());
    }

    fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.signal_pause();
        }
    }

    fn signal_pause(&self) {
        lock(&self.child).group.set_paused(self.is_paused);
    }

    /// Whether it is still running, and has written nothing that was not asked for.
    pub fn is_idle(&mut self) -> bool {
        let is_readable = self.receive(Duration::ZERO).is_ok();
        is_readable && !self.output.has_ended && self.output.is_blank()
    }

    /// Ends the process after a forfeit. Returns details for the forfeit's message: the exit status
    /// if it crashed, its last lines of standard error, and whether the sandbox may be to blame.
    pub fn dismiss(mut self, reason: ForfeitReason, cause: &str) -> String {
        self.log('#', &format!("forfeits: {reason}"));
        self.send("end loss");
        self.time_to_quit = TIME_TO_QUIT_AFTER_FORFEIT;
        self.quit();
        let text = String::from_utf8_lossy(&self.errors);
        let is_own = |line: &&str| !line.is_empty() && !line.starts_with(JAVA_GREETING);
        let lines: Vec<_> = text.lines().map(str::trim).filter(is_own).collect();
        let mut words = String::new();
        if let Some(status) = self.exit_status.filter(|_| reason == ForfeitReason::Crashed) {
            words += &format!("; it left with {}", status.to_string().replacen(':', "", 1));
        }
        if !lines.is_empty() {
            let last = lines[lines.len().saturating_sub(STDERR_TAIL_LINES)..].iter();
            let last = joined(last.map(|line| format!("`{}`", printable(line))), ", ");
            words += &format!("; its last lines on standard error: {last}");
        }
        // A missing file or variable can crash a bot silently, so any crash is suspect.
        let is_suspect =
            reason == ForfeitReason::Crashed || self.was_denied || sandbox::shows_a_denial(cause);
        if self.settings.sandbox.is_some() && is_suspect {
            words += &format!("; {}", sandbox::ADVICE);
        }
        words
    }

    fn receive(&mut self, wait: Duration) -> io::Result<()> {
        for chunk in self.pipes.read(wait)? {
            match chunk {
                Chunk::Output(bytes) => self.output.add(&bytes),
                Chunk::Errors(bytes) => {
                    self.errors_ended |= bytes.is_empty();
                    self.was_denied |= sandbox::shows_a_denial(&String::from_utf8_lossy(&bytes));
                    let logged =
                        String::from_utf8_lossy(&bytes[..bytes.len().min(self.log_budget)]);
                    logged.lines().for_each(|line| self.log_limited('!', line));
                    self.errors.extend(&bytes[bytes.len().saturating_sub(STDERR_TAIL_BYTES)..]);
                    self.errors.drain(..self.errors.len().saturating_sub(STDERR_TAIL_BYTES));
                }
            }
        }
        Ok(())
    }

    /// Sends `quit`, waits briefly, and kills whatever is left.
    fn quit(&mut self) {
        let deadline = Instant::now() + std::mem::take(&mut self.time_to_quit);
        if Instant::now() >= deadline {
            return;
        }
        self.send("quit");
        self.flush();
        self.pipes.close_input();
        self.set_paused(false);
        while Instant::now() < deadline {
            let has_exited = self.has_exited();
            self.output.discard();
            if self.output.has_ended && self.errors_ended {
                std::thread::sleep(Duration::from_micros(200));
            } else if self.receive(Duration::from_millis(2)).is_err() {
                break;
            }
            if has_exited {
                break;
            }
        }
        if !self.has_exited() {
            self.settings.was_killed.store(true, Relaxed);
        }
        lock(&self.child).end();
    }

    fn log(&self, sign: char, text: &str) {
        self.settings.log.iter().for_each(|log| log.write(self.id, sign, text));
    }

    fn log_limited(&mut self, sign: char, text: &str) {
        if self.settings.log.is_some() && self.log_budget > 0 {
            self.log_budget = self.log_budget.saturating_sub(text.len() + 20);
            self.log(sign, text);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.quit();
    }
}

fn lock(child: &SharedChild) -> std::sync::MutexGuard<'_, Launched> {
    child.lock().unwrap_or_else(PoisonError::into_inner)
}
