//! The visualiser factory.

use std::io::Write;

use super::{
    Visualiser, VisualiserError, VisualiserOptions,
    chart::ChartGif,
    console::{Console, FinalShowing},
    json::JsonSummary,
    plain::PlainGif,
    scores::Scores,
};
use crate::model::{Battle, Rules};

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
    /// The course's scores, once play is over.
    Scores,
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
            Self::Json => Box::new(JsonSummary::new(output, options)),
            Self::Scores => Box::new(Scores(output)),
            Self::ChartGif => Box::new(ChartGif::new(output, rules, options)?),
            Self::PlainGif => Box::new(PlainGif::new(output, rules, options)?),
        })
    }
}

/// A whole match as a chart GIF, with the default options.
pub(crate) fn chart_gif(battle: &Battle) -> Result<Vec<u8>, VisualiserError> {
    let mut gif = Vec::new();
    ChartGif::new(&mut gif, battle.rules(), &VisualiserOptions::default())?.close(battle)?;
    Ok(gif)
}
