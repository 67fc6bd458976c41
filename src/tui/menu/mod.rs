//! The start menu.

mod rows;
mod settings;
mod shape_editor;

use ratatui::{style::Stylize, text::Line};

pub(crate) use rows::Choice;
pub(crate) use rows::Friend;
use rows::{MenuAction, Page, Row};
use settings::Setting;
use shape_editor::ShapeEditor;

use super::{
    Flow, Input, Screen,
    frame::{Frame, window},
    question::Question,
    words::cut,
};
use crate::{
    advice::Position,
    model::{CraftKind, Side},
    storage::{Choices, history::Entry},
};

const SHIP: [&str; 4] = [
    r"            __|__",
    r"    ==__ __|_o_o_|__ __==      B A T T L E S H I P",
    r"  \-------------------------/",
    r"~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuLine {
    Row(usize),
    /// Words under a row, or an empty line.
    Note(&'static str),
}

pub(crate) struct Menu {
    pub choices: Choices,
    other_games: Vec<&'static str>,
    /// The rows for unfinished matches and for friends.
    offered: Vec<Row>,
    page: Page,
    selected: usize,
    /// The name that is being typed, and whose it is.
    renaming: Option<(Side, Question<Option<String>>)>,
    drawing: Option<ShapeEditor>,
    message: String,
}

impl Menu {
    pub fn new(choices: Choices, other_games: Vec<&'static str>) -> Self {
        let (offered, page, message) = (Vec::new(), Page::Main, String::new());
        Self {
            choices,
            other_games,
            offered,
            page,
            selected: 0,
            renaming: None,
            drawing: None,
            message,
        }
    }

    /// Lists these unfinished matches, and keeps the choices as they were.
    pub fn reopen(&mut self, unfinished: &[Entry], message: String) {
        self.offered = unfinished.iter().map(Row::resuming).collect();
        (self.selected, self.message) = (0, message);
    }

    /// Adds the rows for remote play, until the next [`Menu::reopen`]. See [`Row::with_friends`].
    pub fn offer_friends(&mut self, was_host: Option<bool>) {
        self.offered.extend(Row::with_friends(was_host));
    }

    /// Adds the rows for the adviser, until the next [`Menu::reopen`]. `kept` is the position that it was left in.
    pub fn offer_advice(&mut self, kept: Option<&Position>) {
        self.offered.extend(Row::with_advice(kept));
    }

    fn rows(&self) -> Vec<Row> {
        self.page.rows(&self.choices, &self.offered, &self.other_games)
    }

    fn open(&mut self, page: Page) {
        let way_back = MenuAction::Open(std::mem::replace(&mut self.page, page));
        let row = self.rows().iter().position(|row| row.action == way_back && page == Page::Main);
        self.selected = row.unwrap_or(0);
    }

    fn activate(&mut self) -> Option<Choice> {
        match (self.rows().swap_remove(self.selected).action, self.page) {
            (MenuAction::Choose(choice), _) => return Some(choice),
            (MenuAction::Change(_), Page::Main) => return Some(Choice::Play),
            (MenuAction::Change(_), Page::Watch) => return Some(Choice::Watch),
            (MenuAction::Change(_), Page::HouseRules) => self.open(Page::Main),
            (MenuAction::Open(page), _) => self.open(page),
            (MenuAction::DrawShape, _) => self.drawing = Some(ShapeEditor::new()),
            (MenuAction::Rename(side), _) => {
                let title = ["Your name", "Your friend's name"][side as usize];
                let question = Question::new(title, Choices::read_name);
                self.renaming =
                    Some((side, question.with_answer(self.choices.names[side].as_deref())));
            }
        }
        None
    }

    /// Adds a drawn shape to the fleet, and selects its row. If that fails, the drawing stays open.
    fn add_shape(&mut self, kind: CraftKind) {
        let before = self.choices.rules;
        let message = Setting::Crafts(kind).change(&mut self.choices, 1).unwrap_or_default();
        match &mut self.drawing {
            Some(editor) if self.choices.rules == before => editor.message = message,
            _ => {
                (self.drawing, self.message) = (None, message);
                let own = MenuAction::Change(Setting::Crafts(kind));
                self.selected = self.rows().iter().position(|row| row.action == own).unwrap_or(0);
            }
        }
    }
}

impl Screen for Menu {
    type Outcome = Choice;

    fn reads_text(&self) -> bool {
        self.renaming.is_some() || self.drawing.as_ref().is_some_and(Screen::reads_text)
    }

    fn paste(&mut self, text: &str) {
        self.renaming.iter_mut().for_each(|(_, question)| question.paste(text));
        self.drawing.iter_mut().for_each(|editor| editor.paste(text));
    }

    fn handle(&mut self, input: Input) -> Flow<Choice> {
        if let Some((side, question)) = &mut self.renaming {
            if let Some(answer) = question.handle(input)? {
                answer.into_iter().for_each(|name| self.choices.names[*side] = name);
                self.renaming = None;
            }
            return Ok(None);
        } else if let Some(editor) = &mut self.drawing {
            match editor.handle(input)? {
                Some(Some(kind)) => self.add_shape(kind),
                Some(None) => self.drawing = None,
                None => {}
            }
            return Ok(None);
        }
        self.message.clear();
        let rows = self.rows();
        let (dx, dy) = match input {
            Input::Enter | Input::Char(' ') => return Ok(self.activate()),
            Input::Escape | Input::Char('q') if self.page == Page::Main => {
                return Ok(Some(Choice::Quit));
            }
            Input::Escape | Input::Char('q') => {
                self.open(Page::Main);
                return Ok(None);
            }
            // A double click may name a row of the previous page.
            Input::Pick(row) if row >= rows.len() => (0, 0),
            Input::Pick(row) if matches!(rows[row].action, MenuAction::Change(_)) => {
                (1, row as i32 - self.selected as i32)
            }
            Input::Pick(row) => {
                self.selected = row;
                return Ok(self.activate());
            }
            Input::Arrow(dx, dy) => (dx, dy),
            Input::Char('h') => (-1, 0),
            Input::Char('l') => (1, 0),
            Input::Char('k') => (0, -1),
            Input::Char('j') | Input::Tab => (0, 1),
            _ => (0, 0),
        };
        self.selected = (self.selected as i32 + dy).rem_euclid(rows.len() as i32) as usize;
        match (&rows[self.selected].action, dx) {
            (MenuAction::Change(setting), -1 | 1) => {
                self.message = setting.change(&mut self.choices, dx).unwrap_or_default();
            }
            (MenuAction::Rename(_) | MenuAction::Open(Page::HouseRules), 1) => {
                return Ok(self.activate());
            }
            _ => {}
        }
        Ok(None)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        if let Some((_, question)) = &self.renaming {
            return question.draw(frame);
        } else if let Some(editor) = &self.drawing {
            return editor.draw(frame);
        }
        let rows = self.rows();
        let mut lines = Vec::new();
        for (at, row) in rows.iter().enumerate() {
            lines.extend(row.follows_gap.then_some(MenuLine::Note("")));
            lines.push(MenuLine::Row(at));
            lines.extend(row.note.map(MenuLine::Note));
        }
        frame.limit(76, 24);
        frame.is_tight = true;
        let enter = match (&rows[self.selected].action, self.page) {
            (MenuAction::Rename(_) | MenuAction::Open(Page::HouseRules), _) => "change",
            (MenuAction::DrawShape, _) => "draw",
            (_, Page::HouseRules) => "done",
            (MenuAction::Change(_) | MenuAction::Choose(Choice::Play), Page::Main) => "play",
            _ => "go",
        };
        let leave = if self.page == Page::Main { "quit" } else { "back" };
        let keys = [("Enter", enter), ("↑↓", "choose"), ("←→", "change"), ("q", leave)];
        frame.footer(self.message.clone().bold().into(), &keys);
        let spare = usize::from(frame.area.height).saturating_sub(lines.len());
        if spare >= SHIP.len() {
            let banner = frame.take_top(spare.min(SHIP.len() + 1) as u16);
            let coloured =
                |row: &'static str| if row.starts_with('~') { row.blue() } else { row.bold() };
            frame.write(banner, SHIP.map(coloured).map(Line::from));
        } else {
            frame.title("Battleship", "");
        }

        let focus =
            lines.iter().position(|&line| line == MenuLine::Row(self.selected)).unwrap_or(0);
        let shown = window(focus, frame.area.height.into(), lines.len());
        for index in shown.clone() {
            let area = frame.take_top(1);
            let at = match lines[index] {
                MenuLine::Row(at) => at,
                MenuLine::Note(note) => {
                    frame.write(area, [format!("{:16}{note}", "").dim().into()]);
                    continue;
                }
            };
            let label = cut(&rows[at].label, usize::from(area.width) - 3);
            let line = match index {
                _ if at == self.selected => format!("> {label} ").bold().reversed(),
                1.. if index == shown.start => format!("↑ {label}").into(),
                _ if index + 1 == shown.end && shown.end < lines.len() => {
                    format!("↓ {label}").into()
                }
                _ => format!("  {label}").into(),
            };
            frame.write(area, [line.into()]);
            frame.on_click(area, Input::Pick(at));
        }
    }
}
