//! Taking over the terminal, running a screen on it, and always giving it back.

use std::{
    io::{self, BufWriter, Stdout},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{self, Sender},
    },
    time::{Duration, Instant},
};

use ratatui::{
    backend::CrosstermBackend,
    crossterm::{cursor, event, execute, style, terminal},
    style::Stylize,
    widgets::Clear,
};

#[cfg(unix)]
use super::job_control;
use super::{
    Input, Screen,
    frame::{Drawn, Theme, render},
    inbox::{Inbox, Message},
    keys::{is_control, read_events, translate},
};
use crate::{
    game::GameError,
    handle::Alerts,
    model::words::other_alphabet,
    system::interrupt::{CleanupGuard, hold_signals},
    visualiser::VisualiserError,
};

/// The minimum time between redraws for reports, which may arrive very fast.
const FRAME_TIME: Duration = Duration::from_millis(15);

#[derive(Debug)]
pub(crate) enum Exit<T> {
    Closed(T),
    /// By Ctrl-C, which in raw mode is a key rather than a signal.
    Interrupted,
}

type Canvas = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, until this is dropped, a signal comes or a thread panics.
pub(crate) struct Terminal {
    inner: Canvas,
    theme: Theme,
    has_mouse: bool,
    /// Why the last key did nothing. It covers the bottom line until the next key.
    remark: Option<String>,
    _on_signal: CleanupGuard,
}

impl Terminal {
    pub fn open(theme: Theme) -> io::Result<Self> {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            // Restore first, or the panic message would vanish with the alternate screen.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        #[cfg(unix)]
        job_control::watch(restore)?;
        // Let the theme decide on colour. By itself, crossterm would only look at NO_COLOR.
        style::force_color_output(true);
        let _on_signal = hold_signals().add(|| _ = restore());
        let opened =
            Self { inner: blank_canvas()?, theme, has_mouse: false, remark: None, _on_signal };
        let taken = {
            let _no_signal_halfway = hold_signals();
            take()
        };
        taken.map(|()| opened)
    }

    /// Shows `screen` until it closes. Its workers must report to `inbox`.
    pub fn run<S: Screen>(
        &mut self,
        screen: &mut S,
        inbox: &Inbox,
    ) -> Result<Exit<S::Outcome>, GameError> {
        let (post, (next_key, requests)) = (inbox.post(), mpsc::channel());
        std::thread::scope(|scope| {
            scope.spawn(move || read_events(&post, &requests));
            self.event_loop(screen, inbox, next_key)
        })
    }

    fn event_loop<S: Screen>(
        &mut self,
        screen: &mut S,
        inbox: &Inbox,
        next_key: Sender<()>,
    ) -> Result<Exit<S::Outcome>, GameError> {
        let failed = |error| GameError::Visualiser(VisualiserError::Io(error));
        let mut drawn = Drawn::default();
        let mut paused_at = None;
        let mut draw_at = Some(Instant::now());
        loop {
            if draw_at.take_if(|at| *at <= Instant::now()).is_some() {
                drawn = self.draw(screen).map_err(failed)?;
            }
            // Don't tick while the window is too small to show the screen.
            let pause = screen.pause().filter(|_| drawn.fits);
            paused_at = pause.map(|_| paused_at.unwrap_or_else(Instant::now));
            let tick_at = paused_at.zip(pause).map(|(start, pause)| start + pause);
            let wake_at = tick_at.into_iter().chain(draw_at).min();
            let timeout =
                wake_at.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));

            let outcome = match inbox.next(timeout) {
                Message::Tick if wake_at != tick_at => None,
                Message::Tick => {
                    (paused_at, draw_at) = (None, Some(Instant::now()));
                    screen.tick()?
                }
                Message::Report(report) => {
                    draw_at.get_or_insert(Instant::now() + FRAME_TIME);
                    screen.receive(report)?
                }
                Message::Terminal(event) => {
                    let event = event.map_err(failed)?;
                    if is_control('c', &event) {
                        return Ok(Exit::Interrupted);
                    } else if let event::Event::Paste(text) = &event {
                        screen.paste(text);
                    }
                    #[cfg(unix)]
                    if is_control('z', &event) {
                        job_control::suspend(restore);
                    }
                    draw_at = Some(Instant::now());
                    let mut input = translate(&event, &drawn).filter(|_| drawn.fits);
                    self.remark = None;
                    if let Some(Input::Char(key)) = &mut input
                        && !screen.reads_text()
                    {
                        // Caps Lock changes nothing.
                        key.make_ascii_lowercase();
                        self.remark = other_alphabet(&key.to_string());
                        input.take_if(|_| self.remark.is_some());
                    }
                    let outcome = input.map_or(Ok(None), |input| screen.handle(input))?;
                    if outcome.is_none() {
                        _ = next_key.send(());
                    }
                    outcome
                }
            };
            if let Some(outcome) = outcome {
                return Ok(Exit::Closed(outcome));
            }
        }
    }

    fn draw(&mut self, screen: &mut impl Screen) -> io::Result<Drawn> {
        let _no_drawing_after_restoring = hold_signals();
        #[cfg(unix)]
        if job_control::is_suspended() {
            return Ok(Drawn::default());
        } else if job_control::was_continued() {
            // SIGSTOP cannot be caught, so the shell may have changed the terminal's modes.
            restore();
            (self.inner, self.has_mouse) = (blank_canvas()?, false);
            take()?;
        }
        match (std::mem::replace(&mut self.has_mouse, screen.takes_mouse()), self.has_mouse) {
            (false, true) => execute!(io::stdout(), event::EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), event::DisableMouseCapture)?,
            _ => {}
        }
        let mut drawn = Drawn::default();
        self.inner.draw(|frame| {
            drawn = render(screen, frame.buffer_mut(), self.theme);
            if let Some((remark, row)) = self.remark.as_ref().zip(frame.area().rows().next_back()) {
                frame.render_widget(Clear, row);
                frame.render_widget(format!("{remark}.").reversed(), row);
            }
        })?;
        if let Some(alert) = screen.take_alert() {
            execute!(io::stdout(), style::Print(alert))?;
        }
        if let Some(link) = &drawn.link {
            // Print the link again in one piece, so that the terminal can copy or open all of it.
            execute!(io::stdout(), cursor::MoveTo(0, 0), style::Print(link))?;
        }
        Ok(drawn)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn blank_canvas() -> io::Result<Canvas> {
    ratatui::Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    // On Windows, crossterm does not read pastes.
    #[cfg(unix)]
    execute!(io::stdout(), event::EnableBracketedPaste)?;
    execute!(
        io::stdout(),
        style::Print(Alerts::SAVE_TITLE),
        terminal::EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All)
    )
}

/// Restores the terminal, and returns whether it was in raw mode.
fn restore() -> bool {
    let was_taken = IS_TAKEN.swap(false, SeqCst);
    if was_taken {
        // Each step is worth trying even if the terminal has gone.
        _ = execute!(io::stdout(), event::DisableBracketedPaste);
        _ = execute!(
            io::stdout(),
            event::DisableMouseCapture,
            terminal::LeaveAlternateScreen,
            style::Print(Alerts::RESTORE_TITLE),
            cursor::Show
        );
        _ = terminal::disable_raw_mode();
    }
    was_taken
}
