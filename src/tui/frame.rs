//! The page that screens draw on, and what every screen shares: its size limits, theme and key list.

use std::ops::Range;

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::{Color, Stylize},
    text::{Line, Span},
    widgets::{Paragraph, Widget, Wrap},
};

use super::{Input, Screen};

const MIN_SIZE: (u16, u16) = (60, 20);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub colour: bool,
    pub ascii: bool,
}

/// What the event loop needs to know of a drawn screen.
#[derive(Debug, Default)]
pub(super) struct Drawn {
    pub fits: bool,
    /// A link at the top of the window, which may wrap past its right edge.
    pub link: Option<String>,
    hotspots: Vec<(Rect, Input)>,
}

impl Drawn {
    pub fn input_at(&self, position: Position) -> Option<Input> {
        self.hotspots.iter().find(|(area, _)| area.contains(position)).map(|&(_, input)| input)
    }
}

/// A key, and what it does.
pub(super) type Key = (&'static str, &'static str);

pub(crate) struct Frame<'a> {
    pub(super) buffer: &'a mut Buffer,
    /// The part that is still blank.
    pub(super) area: Rect,
    pub(super) theme: Theme,
    pub(super) link: Option<String>,
    /// Whether rows are scarce, so that the footer reserves no spare one.
    pub(super) is_tight: bool,
    hotspots: Vec<(Rect, Input)>,
}

impl Frame<'_> {
    /// Centres the page in a window that is larger than needed.
    pub(super) fn limit(&mut self, width: u16, height: u16) {
        let (width, height) = (width.min(self.area.width), height.min(self.area.height));
        let (left, top) = ((self.area.width - width) / 2, (self.area.height - height) / 2);
        self.area = Rect::new(self.area.x + left, self.area.y + top, width, height);
    }

    pub(super) fn take_top(&mut self, rows: u16) -> Rect {
        let rows = rows.min(self.area.height);
        self.area.height -= rows;
        self.area.y += rows;
        Rect { y: self.area.y - rows, height: rows, ..self.area }
    }

    pub(super) fn take_bottom(&mut self, rows: u16) -> Rect {
        let rows = rows.min(self.area.height);
        self.area.height -= rows;
        Rect { y: self.area.bottom(), height: rows, ..self.area }
    }

    pub(super) fn write<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'t>>) {
        Paragraph::new(lines.into_iter().collect::<Vec<_>>()).render(area, self.buffer);
    }

    pub(super) fn write_top(&mut self, lines: Vec<Line<'_>>) {
        let area = self.take_top(lines.len() as u16);
        self.write(area, lines);
    }

    pub(super) fn write_top_wrapped(&mut self, line: Line<'_>) {
        self.write_wrapped(self.area, vec![line]);
        let is_written = |row: &Rect| row.positions().any(|cell| self.buffer[cell].symbol() != " ");
        self.take_top(self.area.rows().take_while(is_written).count() as u16);
    }

    pub(super) fn write_wrapped(&mut self, area: Rect, lines: Vec<Line<'_>>) {
        Paragraph::new(lines).wrap(Wrap { trim: false }).render(area, self.buffer);
    }

    pub(super) fn on_click(&mut self, area: Rect, input: Input) {
        self.hotspots.push((area, input));
    }

    pub(super) fn title(&mut self, name: &str, detail: &str) {
        let row = self.take_top(1);
        self.write(
            row,
            [Line::from_iter([format!(" {name} ").bold().reversed(), format!(" {detail}").into()])],
        );
    }

    /// Fills the bottom rows with the keys that apply, and a message above them.
    pub(super) fn footer(&mut self, message: Line<'_>, keys: &[Key]) {
        let entry = |&(key, action): &Key| vec![key.bold(), format!(" {action}").into()];
        let lines = flow(keys.iter().map(entry), self.area.width);
        let area = self.take_bottom(lines.len().max(if self.is_tight { 1 } else { 2 }) as u16);
        self.write(area, lines);
        let rows = if message.width() > self.area.width.into() { 2 } else { 1 };
        let area = self.take_bottom(rows);
        self.write_wrapped(area, vec![message]);
    }
}

/// The range of `count` items that fits in `room`, centred on `focus`.
pub(super) fn window(focus: usize, room: usize, count: usize) -> Range<usize> {
    let shown = room.min(count);
    let first = focus.saturating_sub(shown / 2).min(count - shown);
    first..first + shown
}

/// Breaks text that has no spaces, such as a link, into lines of `width` characters.
pub(super) fn folded(text: &str, width: u16) -> Vec<Line<'static>> {
    let characters: Vec<char> = text.chars().collect();
    characters.chunks(width.max(1).into()).map(|line| String::from_iter(line).into()).collect()
}

/// Packs the entries into lines of at most `width` columns, without splitting any.
pub(super) fn flow<'a>(entries: impl Iterator<Item = Vec<Span<'a>>>, width: u16) -> Vec<Line<'a>> {
    let mut lines: Vec<Line<'a>> = Vec::new();
    for entry in entries.map(Line::from) {
        match lines.last_mut() {
            Some(line) if line.width() + 2 + entry.width() <= width.into() => {
                line.push_span("  ");
                line.extend(entry);
            }
            _ => lines.push(entry),
        }
    }
    lines
}

pub(super) fn render(screen: &impl Screen, buffer: &mut Buffer, theme: Theme) -> Drawn {
    let area = buffer.area;
    let fits = area.width >= MIN_SIZE.0 && area.height >= MIN_SIZE.1;
    let mut frame =
        Frame { buffer, area, theme, link: None, is_tight: false, hotspots: Vec::new() };
    if fits {
        screen.draw(&mut frame);
    } else {
        let need = format!("{}x{}", MIN_SIZE.0, MIN_SIZE.1);
        let has = format!("{}x{}", area.width, area.height);
        frame.write_wrapped(
            area,
            vec![
                format!("Needs {need}; this window is {has}. Enlarge it, or press Ctrl-C.").into(),
            ],
        );
    }
    let Frame { hotspots, link, .. } = frame;
    // The theme strips colour and Unicode afterwards, so a screen must never rely on colour alone.
    for cell in &mut buffer.content {
        if !theme.colour {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
        if theme.ascii && !cell.symbol().is_ascii() {
            cell.set_char(to_ascii(cell.symbol()));
        }
    }
    Drawn { fits, link, hotspots }
}

fn to_ascii(symbol: &str) -> char {
    let mut letters = unicode_normalization::UnicodeNormalization::nfd(symbol);
    match symbol {
        "═" => '=',
        "║" | "╔" | "╗" | "╚" | "╝" => '#',
        "─" | "━" | "–" => '-',
        "│" | "┃" => '|',
        "╭" | "╮" | "╰" | "╯" | "┏" | "┓" | "┗" | "┛" => '+',
        "·" | "…" => '.',
        "█" | "■" | "▀" | "▄" => 'O',
        "▁" | "▂" | "▃" => '_',
        "▅" | "▆" | "▇" => 'O',
        "▒" => '=',
        "○" => 'o',
        "×" => 'x',
        "’" | "°" => '\'',
        "←" | "‹" => '<',
        "→" | "›" => '>',
        "↑" => '^',
        "↓" => 'v',
        _ => letters.next().filter(char::is_ascii).unwrap_or('?'),
    }
}
