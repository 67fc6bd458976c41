//! Choosing a cell by arrows, by hjkl, or by typing its name.
//!
//! Some letters are both a command and a column. Such a letter runs its command, unless a digit
//! follows it. So `h` moves left, and `h4` goes to H4.

use super::Input;
use crate::{
    advice::Letters,
    model::{Coord, Grid},
    script::label,
};

/// Letters that are commands, and so are not shown as the start of a cell's name.
const KEYS: [char; 6] = ['h', 'j', 'k', 'l', 'q', 'r'];

#[derive(Clone, Debug)]
pub(super) struct Cursor {
    grid: Grid,
    letters: Letters,
    position: (usize, usize, usize),
    typed: String,
}

impl Cursor {
    pub fn new(grid: Grid) -> Self {
        let position = ((grid.columns() - 1) / 2, (grid.rows() - 1) / 2, 0);
        Self { grid, letters: Letters::Columns, position, typed: String::new() }
    }

    pub fn set_letters(&mut self, letters: Letters) {
        self.letters = letters;
    }

    pub fn cell(&self) -> Coord {
        self.grid.at(self.position.0, self.position.1, self.position.2)
    }

    pub fn typed(&self) -> Option<String> {
        (!self.typed.is_empty() && !self.typed.chars().all(|c| KEYS.contains(&c)))
            .then(|| self.typed.to_uppercase())
    }

    /// The cell's name, or as much of one as is typed.
    pub fn label(&self) -> String {
        self.unfinished_name()
            .map_or_else(|| self.letters.label(self.cell()), |typed| format!("{typed}_"))
    }

    /// What has been typed, if that names no cell yet.
    fn unfinished_name(&self) -> Option<String> {
        self.typed().filter(|_| self.named_cell().is_none())
    }

    /// Whether `input` turns `letter`, which was just pressed, into a column.
    pub fn makes_a_column_of(&self, letter: char, input: Input) -> bool {
        self.typed.chars().eq([letter]) && matches!(input, Input::Char('0'..='9' | '-'))
    }

    /// Whether the last key was a letter. The boxed game then goes on with a hyphen, as in `D-4`.
    pub fn has_only_a_letter(&self) -> bool {
        matches!(self.typed.as_bytes(), [letter] if letter.is_ascii_alphabetic())
    }

    /// The chosen cell, or an error if the typed name is off the board. It clears the typing.
    pub fn confirm(&mut self) -> Result<Coord, String> {
        let unusable = self.unfinished_name();
        self.typed.clear();
        match unusable {
            Some(typed) => Err(format!("{typed} is not a cell of this board")),
            None => Ok(self.cell()),
        }
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Char(letter) if letter.is_ascii_alphabetic() => {
                let step = [('h', -1, 0), ('j', 0, 1), ('k', 0, -1), ('l', 1, 0)]
                    .into_iter()
                    .find(|key| key.0 == letter);
                step.into_iter().for_each(|(_, dx, dy)| self.step(dx, dy, 0));
                self.start_name(letter);
            }
            Input::Char(c @ ('0'..='9' | ':')) if self.typed.len() < 8 => self.typed.push(c),
            Input::Char('0'..='9' | ':') => {}
            Input::Char('-') if self.has_only_a_letter() => self.typed.push('-'),
            Input::Backspace => drop(self.typed.pop()),
            Input::Arrow(dx, dy) => self.step(dx, dy, 0),
            Input::Page(dz) => self.step(0, 0, dz),
            Input::Char('[' | '<') => self.step(0, 0, -1),
            Input::Char(']' | '>') => self.step(0, 0, 1),
            Input::Point(_) if self.typed().is_some() => {}
            Input::Point(cell) | Input::Click(cell) => self.jump(cell),
            Input::Pick(layer) => self.step(0, 0, layer as i32 - self.position.2 as i32),
            _ => self.typed.clear(),
        }
        if let Some(index) = self.named_cell().and_then(|cell| self.grid.index(cell)) {
            self.position = self.grid.position(index);
        }
    }

    /// Takes `letter` as the start of a cell's name, and never as a move.
    pub fn start_name(&mut self, letter: char) {
        self.typed = letter.into();
    }

    pub fn jump(&mut self, cell: Coord) {
        self.position =
            self.grid.index(cell).map_or(self.position, |index| self.grid.position(index));
        self.typed.clear();
    }

    fn step(&mut self, dx: i32, dy: i32, dz: i32) {
        let moved = |from: usize, by: i32, limit: usize| {
            from.saturating_add_signed(by as isize).min(limit - 1)
        };
        let ((x, y, z), grid) = (self.position, self.grid);
        self.position =
            (moved(x, dx, grid.columns()), moved(y, dy, grid.rows()), moved(z, dz, grid.layers()));
        self.typed.clear();
    }

    /// A name without a layer means the layer in view.
    fn named_cell(&self) -> Option<Coord> {
        let named = self.letters.turned(label(&self.typed)?);
        let cell = match (named.z(), self.cell().z()) {
            (None, Some(z)) => Coord::new_3d(named.x(), named.y(), z),
            _ => named,
        };
        self.grid.index(cell).map(|_| cell)
    }
}
