//! The screen for any arcade game, drawn from its rows of characters.

use ratatui::{
    layout::Rect,
    style::{Color, Style, Stylize},
    text::{Line, Span},
    widgets::{Block, BorderType, Widget},
};

use super::{
    Flow, Input, Leaving, Screen,
    frame::{Frame, Key},
};
use crate::{
    arcade::{Controls, GameKind, LoggedGame},
    model::{Coord, words::printable},
    script::label,
};

const STEPS: [(char, (i32, i32)); 4] =
    [('W', (0, -1)), ('A', (-1, 0)), ('S', (0, 1)), ('D', (1, 0))];

pub(crate) struct Arcade<'a> {
    kind: &'a GameKind,
    logged: &'a mut LoggedGame,
    cursor: (usize, usize),
    typed: String,
    refusal: Option<String>,
}

impl<'a> Arcade<'a> {
    pub fn new(kind: &'a GameKind, logged: &'a mut LoggedGame) -> Self {
        let mut arcade = Self { kind, logged, cursor: (0, 0), typed: String::new(), refusal: None };
        let (columns, rows) = arcade.size();
        arcade.cursor = (columns / 2, rows / 2);
        arcade
    }

    fn size(&self) -> (usize, usize) {
        let board = self.logged.game().board();
        (board.iter().map(|row| row.chars().count()).max().unwrap_or(0), board.len())
    }

    fn play(&mut self, text: &str) {
        self.typed.clear();
        self.refusal =
            self.logged.play(text).err().map(|refusal| format!("Not played: {refusal}."));
    }

    fn direction(input: Input) -> Option<(i32, i32)> {
        match input {
            Input::Arrow(dx, dy) => Some((dx, dy)),
            Input::Char(key) => {
                STEPS.iter().find(|step| step.0 == key.to_ascii_uppercase()).map(|step| step.1)
            }
            _ => None,
        }
    }

    fn step(&mut self, input: Input) {
        let direction = Self::direction(input);
        if let Some((key, _)) = STEPS.iter().find(|step| Some(step.1) == direction) {
            self.play(&key.to_string());
        }
    }

    /// As in Battleship, a letter followed by a digit is a cell, whatever else the letter does.
    fn choose_cell(&mut self, input: Input) {
        let (columns, rows) = self.size();
        let mut cell = Coord::new(self.cursor.0 as i32, self.cursor.1 as i32);
        match input {
            Input::Char(c @ ('0'..='9' | '-')) => self.typed.push(c),
            Input::Char(letter) if letter.is_ascii_alphabetic() => self.typed = letter.into(),
            Input::Enter | Input::Char(' ') if label(&self.typed).is_some() => {
                return self.play(&self.typed.clone());
            }
            Input::Enter | Input::Char(' ') => return self.play(&cell.label()),
            Input::Click(clicked) | Input::Point(clicked) => {
                (cell, self.typed) = (clicked, String::new())
            }
            _ => self.typed.clear(),
        }
        let (dx, dy) = Self::direction(input).unwrap_or((0, 0));
        let cell = label(&self.typed).unwrap_or(cell.offset(dx, dy));
        let within = |n: i32, limit: usize| (n.max(0) as usize).min(limit.saturating_sub(1));
        self.cursor = (within(cell.x(), columns), within(cell.y(), rows));
        if matches!(input, Input::Click(_)) {
            self.play(&cell.label());
        }
    }

    fn edit(&mut self, input: Input) {
        match input {
            Input::Char(c) => self.typed.push(c),
            Input::Backspace => drop(self.typed.pop()),
            Input::Enter => self.play(&self.typed.clone()),
            _ => {}
        }
    }

    fn keys(&self) -> &'static [Key] {
        match self.kind.controls {
            _ if self.logged.has_ended() => &[("r", "rematch"), ("q", "leave")],
            Controls::Cells => {
                &[("Enter", "play"), ("←↓↑→ wasd", "move"), ("B2", "type a cell"), ("q", "leave")]
            }
            Controls::Steps => &[("←↓↑→ wasd", "step"), ("q", "leave")],
            Controls::Text => &[("Enter", "play what you typed"), ("Esc", "leave")],
        }
    }
}

impl Screen for Arcade<'_> {
    type Outcome = Leaving;

    fn reads_text(&self) -> bool {
        self.kind.controls == Controls::Text && !self.logged.has_ended()
    }

    fn paste(&mut self, text: &str) {
        if self.kind.controls == Controls::Text {
            self.typed.extend(text.chars().filter(|c| !c.is_control()));
        }
    }

    fn handle(&mut self, input: Input) -> Flow<Leaving> {
        let has_ended = self.logged.has_ended();
        let controls = self.kind.controls;
        if !matches!(input, Input::Point(_)) {
            self.refusal = None;
        }
        match (input, controls) {
            (Input::Escape, _) => return Ok(Some(Leaving::ForGood)),
            (Input::Char('q'), _) if has_ended || controls != Controls::Text => {
                return Ok(Some(Leaving::ForGood));
            }
            (Input::Char('r'), _) if has_ended => return Ok(Some(Leaving::ForRematch)),
            _ if has_ended => {}
            (_, Controls::Cells) => self.choose_cell(input),
            (_, Controls::Steps) => self.step(input),
            (_, Controls::Text) => self.edit(input),
        }
        Ok(None)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        const COLOURS: [Color; 4] = [Color::Red, Color::Green, Color::Magenta, Color::Blue];
        let ((columns, rows), controls) = (self.size(), self.kind.controls);
        // A small board gets larger cells.
        let (width, height) = if rows.max(columns) <= 4 { (7, 3) } else { (3, 1) };
        frame.limit((columns as u16 * width + 5).max(72), rows as u16 * height + 9);
        frame.title(self.kind.title, self.kind.about);
        let typing = if controls == Controls::Text && !self.logged.has_ended() {
            format!(" > {}_", self.typed)
        } else {
            String::new()
        };
        let message = self.refusal.clone().unwrap_or_else(|| self.logged.status()) + &typing;
        frame.footer(printable(&message).bold().into(), self.keys());
        frame.limit(columns as u16 * width + 5, rows as u16 * height + 3);

        let block = Block::bordered().border_type(BorderType::Rounded);
        let inside = block.inner(frame.area);
        block.render(frame.area, frame.buffer);
        let letters = ('A'..).take(columns).map(|letter| format!("{letter:^0$}", width.into()));
        frame.write(inside, [Line::from(format!("   {}", letters.collect::<String>()))]);
        for (y, row) in self.logged.game().board().iter().enumerate() {
            let line =
                Rect { y: inside.y + 1 + y as u16 * height + height / 2, height: 1, ..inside }
                    .intersection(inside);
            frame.write(line, [Line::from(format!("{:>2}", y + 1))]);
            for (x, symbol) in row.chars().enumerate() {
                let place = Rect::new(
                    inside.x + 3 + x as u16 * width,
                    inside.y + 1 + y as u16 * height,
                    width,
                    height,
                )
                .intersection(inside);
                let is_cursor = controls == Controls::Cells
                    && self.cursor == (x, y)
                    && !self.logged.has_ended();
                let piece = if symbol == '.' {
                    Span::from("·")
                } else {
                    Span::styled(
                        symbol.to_string(),
                        Style::new().fg(COLOURS[symbol as usize % 4]).bold(),
                    )
                };
                let piece = match (is_cursor, height) {
                    (true, 1) => Line::from_iter(["[".into(), piece, "]".into()]).reversed(),
                    _ => Line::from(piece),
                };
                if height > 1 {
                    Block::bordered()
                        .border_type(if is_cursor {
                            BorderType::Double
                        } else {
                            BorderType::Rounded
                        })
                        .render(place, frame.buffer);
                }
                frame.write(Rect { y: line.y, height: line.height, ..place }, [piece.centered()]);
                if controls == Controls::Cells {
                    frame.on_click(place, Input::Click(Coord::new(x as i32, y as i32)));
                }
            }
        }
    }
}
