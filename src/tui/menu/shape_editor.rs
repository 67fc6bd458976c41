//! The page on which a person draws a craft of their own.

use ratatui::{style::Stylize, text::Line};

use crate::{
    model::{Coord, CraftKind, Dims, Grid, Mark, Shape},
    tui::{
        Flow, Input, Screen, board::BoardView, cursor::Cursor, frame::Frame, panels,
        question::Question,
    },
};

const CANVAS: Grid =
    Grid { width: Shape::MAX_SIDE as u8, height: Shape::MAX_SIDE as u8, dims: Dims::Two };

pub(super) struct ShapeEditor {
    cells: Vec<Coord>,
    cursor: Cursor,
    /// It is up once the drawing is done.
    naming: Option<Question<String>>,
    pub message: String,
}

impl ShapeEditor {
    pub fn new() -> Self {
        Self {
            cells: Vec::new(),
            cursor: Cursor::new(CANVAS),
            naming: None,
            message: String::new(),
        }
    }

    fn rows(&self) -> String {
        let symbol = |x, y| if self.cells.contains(&CANVAS.at(x, y, 0)) { 'X' } else { '.' };
        let row = |y| (0..CANVAS.columns()).map(|x| symbol(x, y)).collect();
        (0..CANVAS.rows()).map(row).collect::<Vec<String>>().join("/")
    }

    fn toggle(&mut self) {
        match self.cursor.confirm() {
            Ok(cell) if self.cells.contains(&cell) => self.cells.retain(|&own| own != cell),
            Ok(cell) => self.cells.push(cell),
            Err(cause) => self.message = format!("{cause}."),
        }
    }

    fn finish_drawing(&mut self) {
        match Shape::parse(&self.rows()) {
            _ if self.cells.is_empty() => {
                self.message = "Fill a cell first, with Space or a click.".to_owned()
            }
            Ok(_) => self.naming = Some(Question::new("The shape's name", read_name)),
            Err(cause) => self.message = format!("The shape {cause}."),
        }
    }
}

impl Screen for ShapeEditor {
    /// `None` if the person went back.
    type Outcome = Option<CraftKind>;

    fn reads_text(&self) -> bool {
        self.naming.is_some()
    }

    fn paste(&mut self, text: &str) {
        self.naming.iter_mut().for_each(|question| question.paste(text));
    }

    fn handle(&mut self, input: Input) -> Flow<Option<CraftKind>> {
        self.message.clear();
        if let Some(question) = &mut self.naming {
            let Some(answer) = question.handle(input)? else { return Ok(None) };
            self.naming = None;
            match answer.map(|name| CraftKind::from_shape(&name, &self.rows())) {
                Some(Ok(kind)) => return Ok(Some(Some(kind))),
                Some(Err(cause)) => self.message = format!("Not added: {cause}."),
                None => {}
            }
            return Ok(None);
        }
        match input {
            Input::Escape | Input::Char('q') => return Ok(Some(None)),
            Input::Enter if self.cursor.typed().is_none() => self.finish_drawing(),
            Input::Enter | Input::Char(' ') => self.toggle(),
            Input::Click(cell) => {
                self.cursor.jump(cell);
                self.toggle();
            }
            _ => self.cursor.handle(input),
        }
        Ok(None)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        if let Some(question) = &self.naming {
            return question.draw(frame);
        }
        frame.limit(76, 24);
        frame.title("Battleship", "draw a shape");
        let keys =
            [("Space", "fill or clear"), ("←↓↑→", "move"), ("Enter", "name it"), ("q", "back")];
        frame.footer(self.message.clone().bold().into(), &keys);
        let mark = |index| match self.cells.contains(&CANVAS.coord(index)) {
            true => Mark::Craft(CraftKind::Boat),
            false => Mark::Unseen,
        };
        let board =
            BoardView::new(String::new(), CANVAS, (0..CANVAS.cell_count()).map(mark).collect());
        let [left, right] = panels::columns(frame.area, CANVAS);
        BoardView { fixed_title: Some("Your shape"), cursor: Some(self.cursor.cell()), ..board }
            .draw(frame, left);
        let advice = "Draw it facing north. Its cells must be joined by sides or corners. In play it can be turned, but not mirrored.";
        frame.write_wrapped(right, vec![Line::default(), advice.into()]);
    }
}

fn read_name(typed: &str) -> Result<String, String> {
    let name = Some(typed.trim().to_owned()).filter(|name| !name.is_empty());
    name.ok_or_else(|| "the shape needs a name, such as Hook".to_owned())
}
