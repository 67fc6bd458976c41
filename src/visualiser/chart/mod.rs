//! The chart style of GIF. It has labelled boards, fleet lists and captions, so that someone who
//! did not see the match can follow it.

mod boards;
mod canvas;
mod crafts;
mod font;
mod outline;
mod page_layout;
mod panels;
mod shapes;
mod timing;

use std::io::Write;

use super::{
    Visualiser, VisualiserError, VisualiserOptions,
    gif::{self, Animation},
    options::Progress,
};
use crate::model::{Battle, BySide, Rules, Scene, Side, Viewer};
use boards::Boards;
use canvas::Canvas;
use font::Font;
use page_layout::PageLayout;
use panels::Panels;
use timing::Timing;

const MIN_CELL: u32 = 6;

/// Returns the number of shots in each frame of this battle's chart.
pub(crate) fn shots_per_frame(battle: &Battle, delay_ms: Option<u32>) -> usize {
    gif::delay(delay_ms).map_or(1, |delay| Timing::new(battle.step_count(), delay).shots_per_frame)
}

/// Returns each player's name that the font cannot draw in full, with the text that is drawn
/// instead.
pub(crate) fn altered_names(battle: &Battle) -> Vec<(&str, String)> {
    let font = Font::new();
    let drawn = font.names(&BySide::from_fn(|side| battle.contestant(side).clone()));
    let original = Side::BOTH.map(|side| battle.contestant(side).name());
    original.into_iter().zip(drawn.0).filter(|(original, _)| font.lacks_part_of(original)).collect()
}

/// Draws all the frames when it is closed. Only then does it know the battle's length, which
/// decides how many shots share a frame.
pub(super) struct ChartGif<W: Write> {
    animation: Animation<W>,
    cell: Option<usize>,
    delay: u16,
    viewer: Viewer,
    progress: Option<Progress>,
}

impl<W: Write> ChartGif<W> {
    pub fn new(
        output: W,
        rules: &Rules,
        options: &VisualiserOptions,
    ) -> Result<Self, VisualiserError> {
        let cell = options.cell.map(|pixels| gif::cell_size(pixels, MIN_CELL)).transpose()?;
        PageLayout::largest(rules, cell).check_size()?;
        Ok(Self {
            animation: Animation::new(output, &canvas::palette()),
            cell,
            delay: gif::delay(options.delay_ms)?,
            viewer: options.viewer(),
            progress: options.progress.clone(),
        })
    }
}

impl<W: Write> Visualiser for ChartGif<W> {
    fn show(&mut self, _: &Battle) -> Result<(), VisualiserError> {
        Ok(())
    }

    fn close(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        let last = Scene::of_earlier_position(battle, battle, self.viewer);
        let page = PageLayout::new(&last, self.cell);
        let timing = Timing::new(battle.step_count(), self.delay);
        let mut canvas = Canvas::new(page.width, page.height);
        let mut panels = Panels::new(&page, &mut canvas);
        let mut boards = Boards::new(&page);
        let mut now = battle.opening();
        for (frame, (steps, delay)) in timing.frames().enumerate() {
            while now.step_count() < steps && now.play_next_step_of(battle) {}
            let is_last = steps == battle.step_count();
            let scene = Scene::of_earlier_position(&now, battle, self.viewer);
            boards.paint(&mut canvas, &scene);
            panels.paint(&mut canvas, if is_last { &last } else { &scene }, is_last);
            canvas.write_changes(&mut self.animation, delay)?;
            if let Some(progress) = &self.progress {
                progress.tell(frame + 1, timing.frame_count());
            }
        }
        self.animation.finish()
    }
}

#[cfg(test)]
mod tests;
