//! A page that asks for one line of text.

use ratatui::{style::Stylize, text::Line};

use super::{
    Flow, Input, Screen,
    frame::{Frame, folded},
};
use crate::model::words::printable;

const MAX_CHARS: usize = 500;

pub(crate) struct Question<T> {
    title: &'static str,
    read: fn(&str) -> Result<T, String>,
    typed: String,
    refusal: String,
}

impl<T> Question<T> {
    pub fn new(title: &'static str, read: fn(&str) -> Result<T, String>) -> Self {
        Self { title, read, typed: String::new(), refusal: String::new() }
    }

    /// Fills in an earlier answer, to keep or to change.
    pub fn with_answer(self, answer: Option<&str>) -> Self {
        Self { typed: answer.unwrap_or_default().to_owned(), ..self }
    }
}

impl<T> Screen for Question<T> {
    /// `None` if the person went back.
    type Outcome = Option<T>;

    fn reads_text(&self) -> bool {
        true
    }

    fn takes_mouse(&self) -> bool {
        false
    }

    fn paste(&mut self, text: &str) {
        let room = MAX_CHARS.saturating_sub(self.typed.chars().count());
        self.typed.extend(text.chars().filter(|c| !c.is_control()).take(room));
    }

    fn handle(&mut self, input: Input) -> Flow<Option<T>> {
        self.refusal.clear();
        match input {
            Input::Escape => return Ok(Some(None)),
            Input::Enter => match (self.read)(&self.typed) {
                Ok(answer) => return Ok(Some(Some(answer))),
                Err(cause) => self.refusal = format!("Not taken: {cause}."),
            },
            Input::Char(c) if self.typed.chars().count() < MAX_CHARS => self.typed.push(c),
            Input::Backspace => drop(self.typed.pop()),
            Input::Home => self.typed.clear(),
            _ => {}
        }
        Ok(None)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        frame.limit(80, 14);
        frame.title("Battleship", self.title);
        frame.footer(
            self.refusal.clone().bold().into(),
            &[("Enter", "go on"), ("Home", "clear"), ("Esc", "back")],
        );
        let typed = folded(&format!("> {}_", printable(&self.typed)), frame.area.width);
        frame.write(frame.area, [Line::default()].into_iter().chain(typed));
    }
}
