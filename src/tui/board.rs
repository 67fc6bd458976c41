//! Drawing a board: one layer large, scrolled if need be, and in 3D all layers small.

use ratatui::{
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::{Block, BorderType, Widget},
};

use super::{Input, frame::Frame, hint::Hint};
use crate::model::{Coord, Grid, Mark};

const CELL_WIDTH: u16 = 3;
/// The columns and rows that the border and labels take.
const TRIM: (u16, u16) = (5, 3);

/// All that is drawn of one board.
pub(super) struct BoardView<'a> {
    pub title: String,
    pub grid: Grid,
    pub marks: Vec<Mark>,
    pub last_shot: Option<Coord>,
    /// Only a board with a cursor takes clicks.
    pub cursor: Option<Coord>,
    /// The cells of a craft being placed, and whether it may go there.
    pub preview: Option<(Vec<Coord>, bool)>,
    pub hint: Option<&'a Hint>,
    /// The cell to keep in view, if not the cursor or the last shot.
    pub focus: Option<Coord>,
}

/// The columns and rows that a whole layer takes.
pub(super) fn full_size(grid: Grid) -> (u16, u16) {
    (u16::from(grid.size) * CELL_WIDTH + TRIM.0, u16::from(grid.size) + TRIM.1)
}

pub(super) fn glyph(mark: Mark) -> Span<'static> {
    match mark {
        Mark::Unseen => " · ".into(),
        Mark::Water => " ○ ".blue(),
        Mark::Hit => " X ".red().bold(),
        Mark::Sunk(_) => "###".red(),
        Mark::Craft(_) => "███".green(),
    }
}

impl BoardView<'_> {
    pub fn new(title: String, grid: Grid, marks: Vec<Mark>) -> Self {
        Self {
            title,
            grid,
            marks,
            last_shot: None,
            cursor: None,
            preview: None,
            hint: None,
            focus: None,
        }
    }

    fn focus(&self) -> (usize, usize, usize) {
        let cell = self.focus.or(self.cursor).or(self.last_shot);
        self.grid.position(cell.and_then(|cell| self.grid.index(cell)).unwrap_or(0))
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let (side, (focus_x, focus_y, z)) = (self.grid.side(), self.focus());
        let window = |focus: usize, room: u16| {
            let shown = usize::from(room).min(side);
            let first = focus.saturating_sub(shown / 2).min(side - shown);
            first..first + shown
        };
        let columns = window(focus_x, area.width.saturating_sub(TRIM.0) / CELL_WIDTH);
        let rows = window(focus_y, area.height.saturating_sub(TRIM.1));
        let area =
            Rect { width: columns.len() as u16 * CELL_WIDTH + TRIM.0, ..area }.intersection(area);

        let hidden = [
            (columns.start > 0, "←"),
            (rows.start > 0, "↑"),
            (rows.end < side, "↓"),
            (columns.end < side, "→"),
        ];
        let more: String =
            hidden.iter().filter(|(is_hidden, _)| *is_hidden).map(|(_, arrow)| *arrow).collect();
        let mut block = Block::bordered().title(format!(" {} ", self.title).bold());
        block = block.border_type(if self.cursor.is_some() {
            BorderType::Thick
        } else {
            BorderType::Rounded
        });
        if self.grid.layers() > 1 {
            block = block.title_bottom(format!(" layer {} of {side} ", z + 1));
        }
        if !more.is_empty() {
            block = block.title_bottom(Line::from(format!(" more {more} ")).right_aligned());
        }
        let inside = block.inner(area);
        block.render(area, frame.buffer);

        let letters =
            ('A'..).skip(columns.start).take(columns.len()).map(|letter| format!(" {letter} "));
        let mut lines = vec![Line::from(format!("   {}", letters.collect::<String>()))];
        for y in rows.clone() {
            let mut line = Line::from(format!("{:>2} ", y + 1));
            for x in columns.clone() {
                let cell = self.grid.at(x, y, z);
                line.push_span(self.cell(cell, self.grid.index_of(x, y, z)));
                if self.cursor.is_some() {
                    let left = inside.x + 3 + (x - columns.start) as u16 * CELL_WIDTH;
                    frame.on_click(
                        Rect::new(left, inside.y + 1 + (y - rows.start) as u16, CELL_WIDTH, 1),
                        Input::Click(cell),
                    );
                }
            }
            lines.push(line);
        }
        frame.write(inside, lines);
    }

    fn cell(&self, cell: Coord, index: usize) -> Span<'static> {
        let (mark, is_cursor) = (self.marks[index], self.cursor == Some(cell));
        let plain = glyph(mark);
        let framed =
            |left, right| format!("{left}{}{right}", plain.content.chars().nth(1).unwrap_or(' '));
        match (&self.preview, self.hint) {
            (Some((cells, true)), _) if cells.contains(&cell) => "▒▒▒".green().bold(),
            (Some((cells, false)), _) if cells.contains(&cell) => "!!!".red().bold(),
            (_, Some(hint)) if mark == Mark::Unseen => hint.cell(cell, index, is_cursor),
            (None, _) if is_cursor => {
                Span::styled(framed('[', ']'), Style::new().bold().reversed())
            }
            _ if self.last_shot == Some(cell) => Span::styled(framed('(', ')'), plain.style.bold()),
            _ => plain,
        }
    }

    /// Every layer side by side.
    pub fn draw_layers(&self, frame: &mut Frame<'_>, area: Rect) {
        let (side, current) = (self.grid.side(), self.focus().2);
        let width = ((usize::from(area.width) + 1) / side).saturating_sub(1).clamp(1, side);
        let height = usize::from(area.height).saturating_sub(1).min(side);
        let part = |at: usize, of: usize| at * side / of..(at + 1) * side / of;
        for z in 0..side {
            let number = Line::from(format!("{:^width$}", z + 1));
            let mut lines = vec![if z == current { number.bold().reversed() } else { number }];
            for row in 0..height {
                let character = |column| {
                    let cells =
                        part(row, height).flat_map(|y| part(column, width).map(move |x| (x, y)));
                    summary(
                        &cells
                            .map(|(x, y)| self.marks[self.grid.index_of(x, y, z)])
                            .collect::<Vec<_>>(),
                    )
                };
                lines.push((0..width).map(character).collect());
            }
            let place = Rect { x: area.x + (z * (width + 1)) as u16, width: width as u16, ..area }
                .intersection(area);
            frame.write(place, lines);
            frame.on_click(place, Input::Pick(z));
        }
    }
}

/// One character for some cells: the most telling of them, or `:` if they are partly searched.
fn summary(marks: &[Mark]) -> Span<'static> {
    let has = |mark| marks.contains(&mark);
    let craft = marks.iter().copied().find(|mark| matches!(mark, Mark::Sunk(_) | Mark::Craft(_)));
    let large = match craft {
        _ if has(Mark::Hit) => glyph(Mark::Hit),
        Some(craft) => glyph(craft),
        None if has(Mark::Water) && has(Mark::Unseen) => return ":".blue(),
        None => glyph(marks[0]),
    };
    Span::styled(large.content.chars().skip(1).take(1).collect::<String>(), large.style)
}

impl Hint {
    fn cell(&self, cell: Coord, index: usize, is_cursor: bool) -> Span<'static> {
        let (chance, is_choice) = (self.chances[index], self.choice == Some(cell));
        let sign = if is_choice {
            '*'
        } else if is_cursor {
            '<'
        } else {
            ' '
        };
        let percent = (100.0 * chance).round().min(99.0);
        let style = match chance {
            _ if is_choice => Style::new().magenta().bold(),
            0.25.. => Style::new().bold(),
            0.0 => Style::new().dim(),
            _ => Style::new(),
        };
        Span::styled(
            format!("{percent:>2}{sign}"),
            if is_cursor { style.reversed() } else { style },
        )
    }
}
