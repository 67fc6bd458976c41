//! Draws the odds of a board as text.

use anstyle::{Ansi256Color, Style};

use super::terminal::stdout_has_colour;
use crate::{
    advice::Letters,
    model::{Coord, Dims, Grid, Mark},
    review::whole_percent,
    strategy::Odds,
};

/// From dark blue to yellow, growing lighter all the way.
const SCALE: [u8; 10] = [17, 18, 25, 31, 37, 72, 114, 149, 185, 227];

/// Draws each layer of a board under its headings. `cell` returns the `width` characters of one cell.
pub(super) fn table(
    grid: Grid,
    letters: Letters,
    width: usize,
    cell: impl Fn(usize) -> String,
) -> String {
    let [across, down] = letters.headings(grid);
    let across: String = across.iter().map(|heading| format!("{heading:>width$}")).collect();
    let mut text = String::new();
    for z in 0..grid.layers() {
        if grid.dims == Dims::Three {
            text += &format!("\nLayer {}", z + 1);
        }
        text += &format!("\n  {across}\n");
        for (y, heading) in down.iter().enumerate() {
            let row: String = (0..grid.columns()).map(|x| cell(grid.index_of(x, y, z))).collect();
            text += &format!("{heading:>2}{row}\n");
        }
    }
    text
}

pub(super) struct HeatMap<'a> {
    pub grid: Grid,
    pub letters: Letters,
    pub marks: &'a [Mark],
    pub odds: &'a Odds,
    /// The cells to put in brackets.
    pub advised: &'a [Coord],
    /// The character for a cell that is not unseen.
    pub symbol: fn(Mark) -> char,
}

impl HeatMap<'_> {
    pub fn text(&self) -> String {
        let colour = stdout_has_colour();
        let top = self.odds.likeliest().and_then(|cell| self.odds.chance(cell)).unwrap_or(0.0);
        let cell = |index: usize| match self.marks[index] {
            Mark::Unseen => {
                let chance = self.odds.chances[index];
                let level = (chance / top * 9.0).round() as usize;
                let ink = Ansi256Color(if level < 4 { 231 } else { 16 });
                let style = if colour { ink.on(Ansi256Color(SCALE[level])) } else { Style::new() };
                let percent = match self.advised.contains(&self.grid.coord(index)) {
                    true => format!("[{}]", whole_percent(chance)),
                    false if chance == 1.0 => "100".to_owned(),
                    false => format!("{:.1}", (100.0 * chance).min(99.9)),
                };
                format!("{style}{percent:>5}{style:#}")
            }
            mark => format!("{:>5}", (self.symbol)(mark)),
        };
        let method = self.odds.method_in_words();
        format!(
            "The chance of a craft, in percent: {method}\n{}",
            table(self.grid, self.letters, 5, cell)
        )
    }
}
