//! Taking over the terminal, and always giving it back.

use std::{
    cell::RefCell,
    collections::VecDeque,
    io::{self, BufWriter, Stdout},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use ratatui::{
    backend::CrosstermBackend,
    crossterm::{
        cursor,
        event::{
            self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
        },
        execute, terminal,
    },
    layout::Position,
};

use super::{
    Input, Screen,
    frame::{Drawn, Theme, render},
};
use crate::{
    GameError, VisualiserError,
    system::interrupt::{ChoreGuard, LOOKOUT, hold_signals},
};

/// How a screen ended.
#[derive(Debug)]
pub(crate) enum Exit<T> {
    Closed(T),
    /// By Ctrl-C, which in raw mode is a key rather than a signal.
    Interrupted,
}

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Events that came while a bot was being waited for.
    static TYPED_AHEAD: RefCell<VecDeque<Event>> = RefCell::default();
}

/// The terminal in raw mode, until this is dropped, a signal comes or a thread panics.
pub(crate) struct Terminal {
    inner: ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    theme: Theme,
    _on_signal: ChoreGuard,
}

impl Terminal {
    pub fn open(theme: Theme) -> io::Result<Self> {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            // The message would vanish with the alternate screen if it came first.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        LOOKOUT.get_or_init(|| was_control_c_pressed);
        let inner = ratatui::Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))?;
        let opened = Self { inner, theme, _on_signal: hold_signals().add(restore) };
        let taken = {
            let _no_signal_halfway = hold_signals();
            IS_TAKEN.store(true, SeqCst);
            terminal::enable_raw_mode().and_then(|()| {
                execute!(
                    io::stdout(),
                    terminal::EnterAlternateScreen,
                    terminal::Clear(terminal::ClearType::All),
                    event::EnableMouseCapture
                )
            })
        };
        taken.map(|()| opened)
    }

    /// Shows `screen` until it closes.
    pub fn run<S: Screen>(&mut self, screen: &mut S) -> Result<Exit<S::Outcome>, GameError> {
        match self.run_until_error(screen) {
            Err(_) if was_control_c_pressed() => Ok(Exit::Interrupted),
            exit => exit,
        }
    }

    fn run_until_error<S: Screen>(
        &mut self,
        screen: &mut S,
    ) -> Result<Exit<S::Outcome>, GameError> {
        let failed = |error| GameError::Visualiser(VisualiserError::Io(error));
        let mut last_tick = Instant::now();
        loop {
            let drawn = self.draw(screen).map_err(failed)?;
            // Nothing moves on while the window is too small to show it.
            match screen.pause().filter(|_| drawn.fits) {
                None => {}
                Some(_) if TYPED_AHEAD.with_borrow(|events| !events.is_empty()) => {}
                Some(pause)
                    if event::poll(pause.saturating_sub(last_tick.elapsed()))
                        .map_err(failed)? => {}
                Some(_) => {
                    last_tick = Instant::now();
                    screen.tick()?;
                    continue;
                }
            }
            let event = TYPED_AHEAD
                .with_borrow_mut(VecDeque::pop_front)
                .map_or_else(event::read, Ok)
                .map_err(failed)?;
            if screen.pause().is_none() {
                last_tick = Instant::now();
            }
            if is_control_c(&event) {
                return Ok(Exit::Interrupted);
            }
            if let Some(input) = translate(&event, &drawn).filter(|_| drawn.fits)
                && let Some(outcome) = screen.handle(input)?
            {
                return Ok(Exit::Closed(outcome));
            }
        }
    }

    fn draw(&mut self, screen: &impl Screen) -> io::Result<Drawn> {
        let _no_drawing_after_restoring = hold_signals();
        let mut drawn = Drawn::default();
        self.inner.draw(|frame| drawn = render(screen, frame.buffer_mut(), self.theme))?;
        Ok(drawn)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, SeqCst) {
        // Each step is worth trying even if the terminal has gone.
        _ = execute!(
            io::stdout(),
            event::DisableMouseCapture,
            terminal::LeaveAlternateScreen,
            cursor::Show
        );
        _ = terminal::disable_raw_mode();
    }
}

fn is_control_c(event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL))
}

fn was_control_c_pressed() -> bool {
    TYPED_AHEAD.with_borrow_mut(|events| {
        while IS_TAKEN.load(SeqCst)
            && event::poll(Duration::ZERO).unwrap_or(false)
            && let Ok(event) = event::read()
        {
            events.push_back(event);
        }
        events.iter().any(is_control_c)
    })
}

pub(super) fn translate(event: &Event, drawn: &Drawn) -> Option<Input> {
    match *event {
        // Windows reports releases too.
        Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        Event::Mouse(mouse) => {
            match (mouse.kind, drawn.input_at(Position::new(mouse.column, mouse.row))) {
                (MouseEventKind::Down(MouseButton::Left), input) => input,
                (MouseEventKind::Down(MouseButton::Right), Some(Input::Click(_))) => {
                    Some(Input::Tab)
                }
                (MouseEventKind::Moved, Some(Input::Click(cell))) => Some(Input::Point(cell)),
                (MouseEventKind::ScrollUp, _) => Some(Input::Arrow(0, -1)),
                (MouseEventKind::ScrollDown, _) => Some(Input::Arrow(0, 1)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn translate_key(key: KeyEvent) -> Option<Input> {
    // Both together are AltGr, which types `[` and `]` on many keyboards.
    let is_chord =
        key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        KeyCode::Char(c) if !is_chord => Input::Char(c),
        KeyCode::Left => Input::Arrow(-1, 0),
        KeyCode::Right => Input::Arrow(1, 0),
        KeyCode::Up => Input::Arrow(0, -1),
        KeyCode::Down => Input::Arrow(0, 1),
        KeyCode::Enter => Input::Enter,
        KeyCode::Esc => Input::Escape,
        KeyCode::Tab => Input::Tab,
        KeyCode::Backspace => Input::Backspace,
        KeyCode::PageUp => Input::Page(-1),
        KeyCode::PageDown => Input::Page(1),
        KeyCode::Home => Input::Home,
        KeyCode::End => Input::End,
        _ => return None,
    })
}
