//! The adviser: a board on which a person marks the answers from a game that is played elsewhere.

mod draw;

use std::{collections::VecDeque, io};

use super::{
    Flow, Input, Screen,
    cursor::Cursor,
    frame::Frame,
    inbox::{Post, Report},
};
use crate::{
    advice::{Position, editor::Editor, suggest_fleet},
    model::{Grid, Layout},
    strategy::{Clue, Which, fresh_seed},
};

type Keep = fn(&Position) -> io::Result<()>;

pub(crate) struct Adviser {
    editor: Editor,
    cursor: Cursor,
    post: Post,
    /// Whether a worker has yet to report.
    is_waiting: bool,
    /// The keys that came meanwhile. They may depend on the advice, so they wait for it.
    typed_ahead: VecDeque<Input>,
    /// The last key was this letter, and the editor was like this before it. If a digit follows, the
    /// letter was the start of a cell's name and not a command.
    before_letter: Option<(char, Box<Editor>)>,
    /// The suggested fleet. It stays the same until another is asked for.
    fleet: Option<Box<Layout>>,
    shows_fleet: bool,
    keep: Option<Keep>,
    kept: Position,
    /// A remark on the last key.
    notice: Option<String>,
}

impl Adviser {
    pub fn new(editor: Editor, post: Post) -> Self {
        let mut adviser = Self {
            cursor: Cursor::new(editor.position().rules().grid()),
            kept: editor.position().clone(),
            editor,
            post,
            is_waiting: false,
            typed_ahead: VecDeque::new(),
            before_letter: None,
            fleet: None,
            shows_fleet: false,
            keep: None,
            notice: None,
        };
        adviser.settle();
        adviser
    }

    /// Has it call `keep` after each change of the position.
    pub fn keeping_with(self, keep: Keep) -> Self {
        Self { keep: Some(keep), ..self }
    }

    fn grid(&self) -> Grid {
        self.editor.position().rules().grid()
    }

    /// Takes the keys that are waiting, and starts any work that is due. Returns `Some` to leave.
    fn settle(&mut self) -> Option<()> {
        loop {
            self.keep_position();
            self.start_work();
            let input = self.typed_ahead.pop_front_if(|_| !self.is_waiting)?;
            if self.take(input) {
                return Some(());
            }
        }
    }

    fn keep_position(&mut self) {
        if *self.editor.position() == self.kept {
            return;
        } else if self.editor.position().rules() != self.kept.rules() {
            (self.cursor, self.fleet) = (Cursor::new(self.grid()), None);
        }
        self.kept = self.editor.position().clone();
        if let Some(Err(error)) = self.keep.map(|keep| keep(&self.kept)) {
            self.notice = Some(format!("The position cannot be kept: {error}"));
        }
    }

    fn start_work(&mut self) {
        let rules = *self.editor.position().rules();
        self.cursor.set_letters(self.editor.position().letters());
        if self.is_waiting {
            return;
        } else if let Some(job) = self.editor.job() {
            self.post.spawn(|| Report::Advice(job.run().into()));
        } else if self.shows_fleet && self.fleet.is_none() {
            self.post.spawn(move || {
                Report::Fleet(suggest_fleet(rules, fresh_seed()).map(Box::new).map_err(Box::new))
            });
        } else {
            return;
        }
        self.is_waiting = true;
    }

    /// Returns true if the person leaves.
    fn take(&mut self, input: Input) -> bool {
        if matches!(input, Input::Point(_)) {
            return false;
        }
        self.notice = None;
        let before_letter = self.before_letter.take();
        match (input, before_letter) {
            (Input::Char('0'..='9' | '-'), Some((letter, editor))) => {
                self.editor = *editor;
                self.cursor.set_letters(self.editor.position().letters());
                self.cursor.start_name(letter);
                self.cursor.handle(input);
            }
            _ if self.shows_fleet => self.take_on_fleet_page(input),
            _ if self.answers_doubt(input) => {}
            (Input::Escape, _) if self.cursor.typed().is_some() => self.cursor.handle(input),
            (Input::Char('q'), _) if self.starts_a_name('q') => self.cursor.handle(input),
            (Input::Escape | Input::Char('q'), _) => return true,
            (Input::Char(key), _) => {
                let before = self.starts_a_name(key).then(|| Box::new(self.editor.clone()));
                match self.obey(key) {
                    Some(done) => {
                        self.notice = done.err();
                        self.before_letter = before.map(|editor| (key, editor));
                    }
                    // `h` means a hit here, so no letter moves the cursor.
                    None if key.is_ascii_alphabetic() => self.cursor.start_name(key),
                    None => self.cursor.handle(input),
                }
            }
            (Input::Tab, _) => self.shows_fleet = true,
            (Input::Backspace, _) if self.cursor.typed().is_none() => {
                self.notice = self.clear().err()
            }
            (Input::Enter, _) => {
                self.notice = Some("Press m for a miss, h for a hit or s for a sinking.".to_owned())
            }
            _ => self.cursor.handle(input),
        }
        false
    }

    /// Whether some cell's name starts with `letter`.
    fn starts_a_name(&self, letter: char) -> bool {
        let headings = self.editor.position().letters().headings(self.grid());
        headings.concat().contains(&letter.to_uppercase().to_string())
    }

    /// Runs the command for `key`. Returns `None` if there is none.
    fn obey(&mut self, key: char) -> Option<Result<(), String>> {
        let done = |has_changed: bool, otherwise: &str| {
            if has_changed { Ok(()) } else { Err(otherwise.to_owned()) }
        };
        let editor = &mut self.editor;
        match key {
            'm' | 'o' => return Some(self.mark(Clue::Miss)),
            'h' | 'x' => return Some(self.mark(Clue::Hit(Which::Any))),
            's' => return Some(self.mark(Clue::Sinking(Which::Any))),
            'u' => return Some(done(editor.undo(), "There is nothing to undo.")),
            'r' => return Some(done(editor.redo(), "There is nothing to redo.")),
            'n' => return Some(done(editor.start_again(), "The board is empty already.")),
            't' => editor.set_letters(editor.position().letters().other()),
            '+' | '=' => editor.set_shots(editor.shots() + 1),
            '-' if !self.cursor.has_only_a_letter() => editor.set_shots(editor.shots() - 1),
            _ => return None,
        }
        Some(Ok(()))
    }

    fn mark(&mut self, clue: Clue) -> Result<(), String> {
        let cell = self.cursor.confirm().map_err(|cause| cause + ".")?;
        self.editor.mark(cell, clue).map_err(|cause| format!("Not marked: {cause}."))
    }

    fn clear(&mut self) -> Result<(), String> {
        let has_changed = self.editor.clear(self.cursor.cell());
        if has_changed { Ok(()) } else { Err(format!("{} has no mark.", self.cursor.label())) }
    }

    /// Takes `input` as the answer to the question of which craft it was. Any key that is not an answer
    /// drops the question, and keeps its usual meaning.
    fn answers_doubt(&mut self, input: Input) -> bool {
        let Some(doubt) = self.editor.doubt() else { return false };
        let chosen = match input {
            Input::Char(digit @ '1'..='9') => Some(digit as usize - '1' as usize),
            Input::Pick(row) => Some(row),
            _ => None,
        };
        self.editor.name_craft(chosen.and_then(|at| doubt.kinds.get(at)).copied());
        chosen.is_some()
            || matches!(input, Input::Enter | Input::Escape | Input::Char('0' | '?' | ' '))
    }

    fn take_on_fleet_page(&mut self, input: Input) {
        match input {
            Input::Char('n') => self.fleet = None,
            Input::Tab | Input::Enter | Input::Escape | Input::Char('q') => {
                self.shows_fleet = false
            }
            Input::Page(_) | Input::Char('[' | ']') | Input::Arrow(..) => self.cursor.handle(input),
            _ => {}
        }
    }
}

impl Screen for Adviser {
    type Outcome = ();

    fn draw(&self, frame: &mut Frame<'_>) {
        draw::draw(self, frame);
    }

    fn paste(&mut self, _: &str) {
        self.notice = Some(
            "Pasted text is ignored. `battleship advise FILE` reads a whole position.".to_owned(),
        );
    }

    fn handle(&mut self, input: Input) -> Flow<()> {
        self.typed_ahead.push_back(input);
        Ok(self.settle())
    }

    #[cfg(test)]
    fn awaits_report(&self) -> bool {
        self.is_waiting
    }

    fn receive(&mut self, report: Report) -> Flow<()> {
        match report {
            Report::Advice(verdict) => {
                self.editor.take(*verdict);
                self.editor.selected().into_iter().for_each(|cell| self.cursor.jump(cell));
            }
            Report::Fleet(Ok(fleet)) => self.fleet = Some(fleet),
            Report::Fleet(Err(no_room)) => {
                (self.shows_fleet, self.notice) = (false, Some(no_room.to_string()))
            }
            _ => return Ok(None),
        }
        self.is_waiting = false;
        Ok(self.settle())
    }
}
