//! The course's text.

use std::{fmt::Write as _, io::Write};

use anstyle::{AnsiColor, Style};

use super::{Visualiser, VisualiserError, VisualiserOptions};
use crate::model::{Battle, Mark, ShotResult, text};

/// Prints every showing, and the notice of each repeat.
pub(super) struct Console<W> {
    output: W,
    reveal: bool,
    colour: bool,
    shots_shown: Option<usize>,
    text: String,
}

impl<W: Write> Console<W> {
    pub fn new(output: W, options: &VisualiserOptions) -> Self {
        let (reveal, colour) = (options.reveal, options.colour);
        Self { output, reveal, colour, shots_shown: None, text: String::new() }
    }
}

impl<W: Write> Visualiser for Console<W> {
    fn show(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.text.clear();
        let shots = battle.shots();
        let is_new_shot = self.shots_shown.replace(shots.len()).is_some_and(|n| n < shots.len());
        if let Some(&(side, shot)) = shots.last()
            && is_new_shot
            && shot.result() == ShotResult::Repeat
        {
            let (shooter, cell) = (battle.contestant(side), shot.coord());
            self.text += &format!(
                "Action by {shooter}:Problem with coordinate {cell}; it was already hit\n"
            );
        }
        let push_cells = if self.colour { push_coloured } else { text::push_symbols };
        text::push_battle(&mut self.text, battle, self.reveal, push_cells);
        self.text.push('\n');
        self.output.write_all(self.text.as_bytes())?;
        Ok(self.output.flush()?)
    }
}

/// Prints the last showing alone.
pub(super) struct FinalShowing<W>(pub Console<W>);

impl<W: Write> Visualiser for FinalShowing<W> {
    fn show(&mut self, _: &Battle) -> Result<(), VisualiserError> {
        Ok(())
    }

    fn close(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.0.show(battle)
    }
}

fn push_coloured(text: &mut String, cells: &[Mark]) {
    for run in cells.chunk_by(PartialEq::eq) {
        let style = match run[0] {
            Mark::Unseen => Style::new().dimmed(),
            Mark::Water => Style::new().bg_color(Some(AnsiColor::Blue.into())),
            Mark::Hit => AnsiColor::Red.on_default().bold(),
            Mark::Sunk(_) => AnsiColor::BrightWhite.on(AnsiColor::Red),
            Mark::Craft(_) => AnsiColor::Green.on_default().bold(),
        };
        // Writing to a string cannot fail.
        _ = write!(text, "{style}");
        text::push_symbols(text, run);
        _ = write!(text, "{style:#}");
    }
}
