//! Reading terminal events, and translating them to [`Input`].

use std::{
    sync::mpsc::{Receiver, TryRecvError},
    time::Duration,
};

use ratatui::{
    crossterm::event::{
        self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
    },
    layout::Position,
};

use super::{
    Input,
    frame::Drawn,
    inbox::{Message, Post},
};

/// How often the reader checks whether its screen has closed.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Posts one event, then one more for each request. So keys typed after the one that closes a
/// screen stay unread, for the next screen or the shell.
pub(super) fn read_events(post: &Post, requests: &Receiver<()>) {
    loop {
        match event::poll(POLL_INTERVAL) {
            Ok(false) if requests.try_recv() == Err(TryRecvError::Disconnected) => return,
            Ok(false) => continue,
            ready => post.send(Message::Terminal(ready.and_then(|_| event::read()))),
        }
        if requests.recv().is_err() {
            return;
        }
    }
}

pub(super) fn is_control(letter: char, event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.code == KeyCode::Char(letter) && key.modifiers.contains(KeyModifiers::CONTROL))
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
