//! What can be chosen of a visualiser.

use std::{fmt, sync::Arc};

use crate::model::{BySide, Viewer};

/// Settings for visualisers. Each takes those that apply to it.
#[derive(Clone, Debug, Default)]
pub struct VisualiserOptions {
    pub(crate) reveal: bool,
    pub(crate) colour: bool,
    pub(crate) delay_ms: Option<u32>,
    pub(crate) cell: Option<u32>,
    /// What to give for a player's spec while the match has no winner, if the whole is a secret.
    pub(crate) specs_until_the_end: BySide<Option<String>>,
    pub(super) progress: Option<Progress>,
}

/// Who is told how far a long export has come.
#[derive(Clone)]
pub(super) struct Progress(Arc<dyn Fn(usize, usize) + Send + Sync>);

impl Progress {
    pub fn tell(&self, done: usize, total: usize) {
        self.0(done, total);
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}

impl VisualiserOptions {
    pub(crate) fn viewer(&self) -> Viewer {
        Viewer::of_outputs(self.reveal)
    }

    /// Has `tell` called with the frames drawn so far, and their total.
    pub(crate) fn with_progress(self, tell: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Progress(Arc::new(tell))), ..self }
    }

    /// Shows both fleets throughout.
    #[must_use]
    pub fn with_reveal(self, reveal: bool) -> Self {
        Self { reveal, ..self }
    }

    /// Colours text with ANSI codes.
    #[must_use]
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Sets the milliseconds that each frame of a GIF lasts.
    #[must_use]
    pub fn with_delay_ms(self, delay_ms: u32) -> Self {
        Self { delay_ms: Some(delay_ms), ..self }
    }

    /// Sets the side of a cell in a GIF, in pixels.
    #[must_use]
    pub fn with_cell(self, pixels: u32) -> Self {
        Self { cell: Some(pixels), ..self }
    }
}
