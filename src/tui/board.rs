//! Drawing one layer of a board, as large as the space allows.

use std::ops::Range;

use ratatui::{
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::{Block, BorderType, Widget},
};

use super::{
    Input,
    frame::{Frame, window},
    words::cut,
};
use crate::{
    advice::Letters,
    model::{Coord, Grid, Mark},
    review::whole_percent,
};

/// The width of a cell that has room for a percentage.
const WIDE: u16 = 3;

pub(super) struct BoardView<'a> {
    pub owner: String,
    /// A title for a board that has no owner.
    pub fixed_title: Option<&'static str>,
    pub grid: Grid,
    pub letters: Letters,
    pub marks: Vec<Mark>,
    /// The last shot, or the last salvo, in order.
    pub last_shots: Vec<Coord>,
    /// The cells of a salvo that is not fired yet.
    pub marked: Vec<Coord>,
    /// Only a board with a cursor takes clicks.
    pub cursor: Option<Coord>,
    /// The cells of a craft being placed, and whether it may go there.
    pub preview: Option<(Vec<Coord>, bool)>,
    pub odds: Option<OddsMap<'a>>,
    /// The cell to keep in view, if not the cursor or the last shot.
    pub focus: Option<Coord>,
    /// Whether each craft shows its symbol, so that crafts which touch can be told apart.
    pub shows_symbols: bool,
}

#[derive(Clone, Copy)]
pub(super) struct OddsMap<'a> {
    /// The chance of a craft in each cell.
    pub chances: &'a [f64],
    /// The cells that are advised.
    pub choices: &'a [Coord],
}

/// How a layer fits its space. To shrink, it narrows the cells, drops the border, then drops rows.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub width: u16,
    pub height: u16,
    pub is_boxed: bool,
    cell_width: u16,
}

impl Form {
    pub fn fullest(grid: Grid) -> Self {
        Self::within(grid, u16::MAX, u16::MAX)
    }

    pub fn within(grid: Grid, width: u16, height: u16) -> Self {
        let (columns, rows) = (u16::from(grid.width), u16::from(grid.height));
        let is_boxed = height >= rows + 3;
        let border = if is_boxed { 2 } else { 0 };
        let form = |cell_width| Self {
            width: border + 3 + columns * cell_width,
            height: (border + 1 + rows).min(height),
            is_boxed,
            cell_width,
        };
        [WIDE, 2].map(form).into_iter().find(|form| form.width <= width).unwrap_or(form(1))
    }

    pub fn has_room_between_cells(self) -> bool {
        self.cell_width > 1
    }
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

/// A cell that is marked for the next salvo.
pub(super) fn salvo_glyph() -> Span<'static> {
    " + ".yellow().bold()
}

/// A slice of the three characters that draw a cell.
pub(super) fn part(cell: &Span<'_>, characters: Range<usize>) -> Span<'static> {
    let text = cell.content.chars().take(characters.end).skip(characters.start);
    Span::styled(text.collect::<String>(), cell.style)
}

impl BoardView<'_> {
    pub fn new(owner: String, grid: Grid, marks: Vec<Mark>) -> Self {
        let last_shots = Vec::new();
        Self {
            owner,
            fixed_title: None,
            grid,
            letters: Letters::Columns,
            marks,
            last_shots,
            marked: Vec::new(),
            cursor: None,
            preview: None,
            odds: None,
            focus: None,
            shows_symbols: false,
        }
    }

    /// The column, row and layer to keep in view.
    pub fn focus(&self) -> (usize, usize, usize) {
        let cell = self.focus.or(self.cursor).or(self.last_shots.last().copied());
        self.grid.position(cell.and_then(|cell| self.grid.index(cell)).unwrap_or(0))
    }

    /// The title. The owner's name is truncated if `width` is too small.
    pub fn title(&self, width: u16) -> String {
        const ENDING: &str = "’s fleet";
        let room = usize::from(width).saturating_sub(ENDING.chars().count());
        self.fixed_title.map_or_else(|| cut(&self.owner, room) + ENDING, str::to_owned)
    }

    /// Says which part of the board is showing, and what its figures mean.
    pub fn caption(&self, form: Form) -> String {
        let (layers, rows) = (self.grid.layers(), self.rows(form));
        let is_cut = rows.len() < self.grid.rows();
        let is_terse = self.odds.is_some() || is_cut;
        let layer =
            format!("layer {}{}{layers}", self.focus().2 + 1, if is_terse { "/" } else { " of " });
        let scale = match (form.cell_width, self.grid.layers()) {
            (WIDE, 1) => "odds in %",
            (WIDE, _) => "odds %",
            _ => "odds 0–9",
        };
        let parts = [
            (self.grid.layers() > 1).then_some(layer),
            is_cut.then(|| format!("rows {}–{}", rows.start + 1, rows.end)),
            self.odds.map(|_| scale.to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn rows(&self, form: Form) -> Range<usize> {
        window(self.focus().1, form.height.saturating_sub(1).into(), self.grid.rows())
    }

    /// Draws at the top left of `room`. Without a border, the caller shows the title and caption.
    pub fn draw(&self, frame: &mut Frame<'_>, room: Rect) -> Form {
        let form = Form::within(self.grid, room.width, room.height);
        let mut area = Rect { width: form.width, height: form.height, ..room }.intersection(room);
        if form.is_boxed {
            let caption = Some(self.caption(form)).filter(|caption| !caption.is_empty());
            let block = Block::bordered()
                .title(format!(" {} ", self.title(form.width - 4)).bold())
                .title_bottom(caption.map(|caption| format!(" {caption} ")).unwrap_or_default())
                .border_type(self.cursor.map_or(BorderType::Rounded, |_| BorderType::Thick));
            let inside = block.inner(area);
            block.render(area, frame.buffer);
            area = inside;
        }
        self.draw_cells(frame, area, form);
        form
    }

    fn draw_cells(&self, frame: &mut Frame<'_>, area: Rect, form: Form) {
        let columns = self.grid.columns();
        let rows = self.rows(form);
        let z = self.focus().2;
        let width = form.cell_width;
        // Cells of width 2 share the blanks at their sides, and cells of width 1 have none.
        let (margin, plain, marked) = match width {
            WIDE => (3, 0..3, 0..3),
            2 => (2, 0..2, 0..3),
            _ => (3, 1..2, 1..2),
        };
        let (above, below) = (rows.start > 0, rows.end < self.grid.rows());
        let more = format!("{}{}", if above { "↑" } else { "" }, if below { "↓" } else { "" });
        let [across, down] = self.letters.headings(self.grid);
        // Where two digits would run together, the heading keeps only the last.
        let letters = across.iter().map(|heading| {
            let shown = if width == WIDE { heading } else { &heading[heading.len() - 1..] };
            part(&format!("{shown:>2} ").into(), plain.clone())
        });
        let heading = [format!("{more:<0$}", margin.into()).bold()].into_iter().chain(letters);
        let numbers = rows.clone().map(|y| Line::from(format!("{:>2}", down[y])));
        frame.write(area, [heading.collect()].into_iter().chain(numbers));

        let likeliest = self.odds.map_or(0.0, |odds| {
            let unseen =
                odds.chances.iter().zip(&self.marks).filter(|(_, mark)| **mark == Mark::Unseen);
            unseen.map(|(chance, _)| *chance).fold(f64::MIN_POSITIVE, f64::max)
        });
        let mut cells: Vec<_> =
            rows.clone().flat_map(|y| (0..columns).map(move |x| (x, y))).collect();
        cells.sort_by_key(|&(x, y)| self.prominence(self.grid.at(x, y, z)));
        for (x, y) in cells {
            let cell = self.grid.at(x, y, z);
            let mut span = self.cell(cell, self.grid.index_of(x, y, z), width, likeliest);
            let is_marked = self.prominence(cell) > 0;
            if is_marked && width == 1 {
                span = span.reversed();
            }
            let span = part(&span, if is_marked { marked.clone() } else { plain.clone() });
            let (left, top) =
                (area.x + margin + x as u16 * width, area.y + 1 + (y - rows.start) as u16);
            frame.write(Rect::new(left, top, WIDE, 1).intersection(area), [span.into()]);
            if self.cursor.is_some() {
                frame.on_click(Rect::new(left, top, width, 1), Input::Click(cell));
            }
        }
    }

    /// The drawing order. Where the brackets of two cells overlap, the higher value shows.
    fn prominence(&self, cell: Coord) -> u8 {
        match self.cursor == Some(cell) && self.preview.is_none() {
            true => 2,
            false => self.last_shots.contains(&cell).into(),
        }
    }

    /// The three characters of a cell. On a narrow board only the middle one shows.
    fn cell(&self, cell: Coord, index: usize, width: u16, likeliest: f64) -> Span<'static> {
        if let Some((_, fits)) = self.preview.as_ref().filter(|(cells, _)| cells.contains(&cell)) {
            return if *fits { "▒▒▒".green().bold() } else { "!!!".red().bold() };
        }
        let is_in_salvo = self.marked.contains(&cell);
        let without_odds = match self.marks[index] {
            _ if is_in_salvo => salvo_glyph(),
            Mark::Craft(kind) if self.shows_symbols => {
                format!(" {} ", kind.symbol()).green().reversed()
            }
            mark => glyph(mark),
        };
        let odds = self.odds.filter(|_| self.marks[index] == Mark::Unseen && !is_in_salvo);
        let plain = odds.map_or(without_odds, |odds| {
            let (chance, is_choice) = (odds.chances[index], odds.choices.contains(&cell));
            // An advised cell shows a star in place of its number. The message has its chance.
            let text = match (width, whole_percent(chance)) {
                _ if is_choice => " * ".to_owned(),
                (WIDE, 100) => "100".to_owned(),
                (WIDE, percent) => format!("{percent:>2} "),
                _ => format!(" {} ", (9.0 * chance / likeliest).ceil().min(9.0)),
            };
            match chance {
                _ if is_choice => text.magenta().bold(),
                1.0 => text.green().bold(),
                0.25.. => text.bold(),
                0.0 => text.dim(),
                _ => text.into(),
            }
        });
        let has_number = |odds: &OddsMap<'_>| width == WIDE && !odds.choices.contains(&cell);
        let framed = |left, right| match odds.filter(has_number) {
            Some(odds) if odds.chances[index] == 1.0 => plain.content.to_string(),
            Some(_) => format!("{}<", part(&plain, 0..2)),
            None => format!("{left}{}{right}", part(&plain, 1..2)),
        };
        match self.prominence(cell) {
            2 => Span::styled(framed('[', ']'), Style::new().bold().reversed()),
            1 => Span::styled(framed('(', ')'), plain.style.bold()),
            _ => plain,
        }
    }
}
