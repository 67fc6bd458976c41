//! The course's text.

use std::{fmt::Write as _, io::Write};

use anstyle::{AnsiColor, Style};

use super::{Visualiser, VisualiserError, VisualiserOptions};
use crate::model::{Battle, Mark, Scene, ShotResult, Viewer, text};

/// Prints every showing, and the notice of each repeat.
pub(super) struct Console<W> {
    output: W,
    viewer: Viewer,
    colour: bool,
    shots_shown: Option<usize>,
    text: String,
}

impl<W: Write> Console<W> {
    pub fn new(output: W, options: &VisualiserOptions) -> Self {
        let (viewer, colour) = (options.viewer(), options.colour);
        Self { output, viewer, colour, shots_shown: None, text: String::new() }
    }

    fn print(&mut self, scene: &Scene<'_>) -> Result<(), VisualiserError> {
        self.text.clear();
        let shots = &scene.shots;
        let is_new_shot = self.shots_shown.replace(shots.len()).is_some_and(|n| n < shots.len());
        if let Some(&(side, shot)) = shots.last()
            && is_new_shot
            && shot.result() == ShotResult::Repeat
        {
            let (shooter, cell) = (&scene.contestants[side], shot.coord());
            self.text += &format!(
                "Action by {shooter}:Problem with coordinate {cell}; it was already hit\n"
            );
        }
        push_showing(&mut self.text, scene, self.colour);
        self.output.write_all(self.text.as_bytes())?;
        Ok(self.output.flush()?)
    }
}

impl<W: Write> Visualiser for Console<W> {
    fn show(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.print(&Scene::new(battle, self.viewer))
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

/// One showing, for a match that is known only by its scenes.
pub(crate) fn showing(scene: &Scene<'_>, colour: bool) -> String {
    let mut text = String::new();
    push_showing(&mut text, scene, colour);
    text
}

fn push_showing(text: &mut String, scene: &Scene<'_>, colour: bool) {
    text::push_scene(text, scene, if colour { push_coloured } else { text::push_symbols });
    text.push('\n');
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
