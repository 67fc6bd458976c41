//! The visualiser factory.

use std::{fmt, io::Write, sync::Arc};

use super::{
    Visualiser, VisualiserError,
    chart::ChartGif,
    console::{Console, FinalShowing},
    json::JsonSummary,
    plain::PlainGif,
};
use crate::model::Rules;

/// The visualisers that come with the crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VisualiserKind {
    /// The course's text after every shot.
    Console,
    /// The last showing of the course's text.
    Final,
    /// The result as one JSON object.
    Json,
    /// The course's GIF of flat squares.
    PlainGif,
    /// A GIF with labelled boards, fleets and captions.
    ChartGif,
}

impl VisualiserKind {
    /// Makes a visualiser that writes a match under `rules` to `output`.
    ///
    /// ```
    /// use battleship::*;
    ///
    /// let player = |spec: &str| spec.parse::<PlayerSpec>().unwrap().create(spec).unwrap();
    /// let rules = Rules::course();
    /// let mut gif = Vec::new();
    /// let options = VisualiserOptions::default().with_cell(8).with_delay_ms(250);
    /// Game::new(rules, player("random:1"), player("random:2"))
    ///     .play(&mut *VisualiserKind::PlainGif.create(&mut gif, &rules, &options)?)?;
    ///
    /// let mut frames = gif::DecodeOptions::new().read_info(&gif[..])?;
    /// assert_eq!(frames.read_next_frame()?.map(|frame| 10 * frame.delay), Some(250));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn create<'a>(
        self,
        output: impl Write + 'a,
        rules: &Rules,
        options: &VisualiserOptions,
    ) -> Result<Box<dyn Visualiser + 'a>, VisualiserError> {
        let output: Box<dyn Write + 'a> = Box::new(output);
        Ok(match self {
            Self::Console => Box::new(Console::new(output, options)),
            Self::Final => Box::new(FinalShowing(Console::new(output, options))),
            Self::Json => Box::new(JsonSummary(output)),
            Self::ChartGif => Box::new(ChartGif::new(output, rules, options)?),
            Self::PlainGif => Box::new(PlainGif::new(output, rules, options)?),
        })
    }
}

/// Settings for visualisers. Each takes those that apply to it.
#[derive(Clone, Debug, Default)]
pub struct VisualiserOptions {
    pub(crate) reveal: bool,
    pub(crate) colour: bool,
    pub(crate) delay_ms: Option<u32>,
    pub(crate) cell: Option<u32>,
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
