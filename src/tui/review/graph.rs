//! One side's chance of winning, from the first shot to the last.

use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use crate::tui::{Input, frame::Frame};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const LABEL_WIDTH: u16 = 5;

pub(super) struct Graph {
    pub title: String,
    /// Before the first shot, and after each.
    pub chances: Vec<f64>,
    /// The shots to mark with `!`, and the one to point at.
    pub mistakes: Vec<usize>,
    pub current: Option<usize>,
}

impl Graph {
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let shots = self.chances.len() - 1;
        let columns = usize::from(area.width.saturating_sub(LABEL_WIDTH));
        // An odd number of rows puts 50% in the middle of one.
        let rows = usize::from(area.height).saturating_sub(3).min(8) | 1;
        if shots == 0 || columns == 0 || area.height < 3 {
            return;
        }
        let shot_at = |column: usize| ((column + 1) * shots - 1) / columns;
        let column_of = |shot: usize| (0..columns).find(|&column| shot_at(column) >= shot);
        let mut lines = vec![Line::from(self.title.clone().bold())];
        for row in (0..rows).rev() {
            let label = match row {
                _ if row == rows / 2 => "50%",
                0 => "0%",
                _ if row == rows - 1 => "100%",
                _ => "",
            };
            let bar = |column| {
                let height =
                    (self.chances[shot_at(column) + 1] * 8.0 * rows as f64).round() as usize;
                match height.saturating_sub(8 * row).min(8) {
                    0 if row == rows / 2 => "─".dim(),
                    eighths => EIGHTHS[eighths].cyan(),
                }
            };
            lines.push(
                [format!("{label:>4} ").into()].into_iter().chain((0..columns).map(bar)).collect(),
            );
        }
        let mut marks = vec![Span::from(" "); columns];
        self.mistakes
            .iter()
            .filter_map(|&shot| column_of(shot))
            .for_each(|column| marks[column] = "!".red());
        self.current
            .and_then(column_of)
            .into_iter()
            .for_each(|column| marks[column] = "^".bold().reversed());
        lines.push([" ".repeat(LABEL_WIDTH.into()).into()].into_iter().chain(marks).collect());
        frame.write(area, lines);
        for column in 0..columns {
            let bar = Rect { x: area.x + LABEL_WIDTH + column as u16, width: 1, ..area };
            frame.on_click(bar, Input::Pick(shot_at(column)));
        }
    }
}
