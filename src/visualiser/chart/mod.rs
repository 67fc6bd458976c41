//! The chart GIF, which a stranger can follow: labelled boards, fleets and captions.

mod art;
mod boards;
mod canvas;
mod font;
mod panels;
mod plan;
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
use panels::Panels;
use plan::Plan;
use timing::Timing;

const SMALLEST_CELL: u32 = 6;

/// How many shots each frame of this battle's chart holds.
pub(crate) fn shots_per_frame(battle: &Battle, delay_ms: Option<u32>) -> usize {
    gif::delay(delay_ms).map_or(1, |delay| Timing::new(battle.step_count(), delay).shots_per_frame)
}

/// Each name that the chart cannot draw whole, with what it draws instead.
pub(crate) fn altered_names(battle: &Battle) -> Vec<(&str, String)> {
    let font = Font::new();
    let drawn = font.names(&BySide::from_fn(|side| battle.contestant(side).clone()));
    let own = Side::BOTH.map(|side| battle.contestant(side).name());
    own.into_iter().zip(drawn.0).filter(|(own, _)| font.lacks_part_of(own)).collect()
}

/// Draws when it is closed, since folding needs the match's length.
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
        let cell = options.cell.map(|pixels| gif::cell_size(pixels, SMALLEST_CELL)).transpose()?;
        Plan::largest(rules.grid(), cell).check_size()?;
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

    fn close(&mut self, whole: &Battle) -> Result<(), VisualiserError> {
        let last = Scene::looking_back(whole, whole, self.viewer);
        let plan = Plan::new(&last, self.cell);
        let timing = Timing::new(whole.step_count(), self.delay);
        let mut canvas = Canvas::new(plan.width, plan.height);
        let mut panels = Panels::new(&plan, &mut canvas);
        let mut boards = Boards::new(&plan);
        let mut now = whole.opening();
        for (frame, (steps, delay)) in timing.frames().enumerate() {
            while now.step_count() < steps && now.advance_along(whole) {}
            let is_last = steps == whole.step_count();
            let scene = Scene::looking_back(&now, whole, self.viewer);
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
