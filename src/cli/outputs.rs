//! The flags that say where a match goes, and the outputs that they open.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};

use super::{
    gif_file::GifFile,
    progress::Progress,
    terminal::{Stdout, note, stdout_has_colour, usage},
};
use crate::{
    Battle, Rules, Side, Visualiser, VisualiserError, VisualiserKind, VisualiserOptions,
    recorder::Recorder,
    system::output_file::{is_same_file, is_standard_output},
    visualiser::shots_per_frame,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ViewChoice {
    Console,
    Final,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum GifStyle {
    Chart,
    Plain,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// How to show the match [default: console, or none with --json]
    #[arg(long)]
    view: Option<ViewChoice>,

    /// Write the match as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    /// The look of the GIF
    #[arg(long, value_name = "STYLE", default_value = "chart", requires = "gif")]
    gif_style: GifStyle,

    /// How long each frame of the GIF lasts [default: 500]
    #[arg(long, value_name = "MS", requires = "gif")]
    delay: Option<u32>,

    /// The side of a cell in the GIF
    #[arg(long, value_name = "PIXELS", requires = "gif")]
    cell: Option<u32>,

    /// Write the match to a record, move by move
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Show both fleets throughout
    #[arg(long)]
    reveal: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl OutputArgs {
    /// The visualiser that has standard output, if any.
    fn printer(&self) -> Result<Option<VisualiserKind>> {
        Ok(match (self.view, self.json) {
            (Some(ViewChoice::Console | ViewChoice::Final), true) => {
                return Err(usage("--json and that --view would both print; use --view none"));
            }
            (_, true) => Some(VisualiserKind::Json),
            (None | Some(ViewChoice::Console), false) => Some(VisualiserKind::Console),
            (Some(ViewChoice::Final), false) => Some(VisualiserKind::Final),
            (Some(ViewChoice::None), false) => None,
        })
    }

    /// Refuses flags that conflict, and outputs that would overwrite one of `inputs`.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        let prints = self.printer()?.is_some();
        if let Some((gif, record)) = self.gif().zip(self.record())
            && is_same_file(gif, record)
        {
            bail!("{} cannot be both the GIF and the record", gif.display());
        }
        for path in self.gif.iter().chain(&self.record) {
            if inputs.iter().any(|input| is_same_file(input, path)) {
                bail!("{} is both an input and an output; choose another name", path.display());
            }
            if prints && is_standard_output(path) {
                return Err(usage(format!(
                    "{} is standard output; add --view none",
                    path.display()
                )));
            }
        }
        Ok(())
    }

    pub fn gif(&self) -> Option<&Path> {
        self.gif.as_deref()
    }

    pub fn record(&self) -> Option<&Path> {
        self.record.as_deref()
    }

    pub fn recorder(&self) -> io::Result<Option<Recorder>> {
        self.record().map(Recorder::create).transpose()
    }

    /// Opens every output, so that one that cannot be written fails before play.
    pub fn open(&self, rules: &Rules, recorder: Option<Recorder>) -> Result<Outputs> {
        let mut options =
            VisualiserOptions::default().with_reveal(self.reveal).with_colour(stdout_has_colour());
        (options.delay_ms, options.cell) = (self.delay, self.cell);
        let printer = self.printer()?;
        // A bar would be torn by showings that scroll past it.
        let is_quiet = printer != Some(VisualiserKind::Console);
        let counter = (is_quiet && self.gif.is_some()).then(|| Progress::new("Exporting shot"));
        let bar = Progress::new("Drawing the GIF");
        let options =
            options.with_progress(move |done, total| bar.tell(done as u64, Some(total as u64)));

        let style = match self.gif_style {
            GifStyle::Chart => VisualiserKind::ChartGif,
            GifStyle::Plain => VisualiserKind::PlainGif,
        };
        let gif = self.gif().map(|path| GifFile::create(path, style, rules, &options));
        Ok(Outputs {
            recorder,
            gif: gif.transpose().map_err(explain)?,
            printer: printer.map(|kind| kind.create(Stdout, rules, &options)).transpose()?,
            style,
            delay_ms: self.delay,
            counter,
        })
    }
}

/// Sorts a visualiser's error into bad arguments and I/O errors.
pub(super) fn explain(error: VisualiserError) -> anyhow::Error {
    match error {
        VisualiserError::Io(error) => error.into(),
        VisualiserError::Options(cause) => usage(cause),
    }
}

/// Every output of one match.
pub(super) struct Outputs {
    recorder: Option<Recorder>,
    gif: Option<GifFile>,
    printer: Option<Box<dyn Visualiser>>,
    style: VisualiserKind,
    delay_ms: Option<u32>,
    counter: Option<Progress>,
}

impl Outputs {
    /// Gives the GIF the showings that came before `battle`'s present one.
    pub fn catch_up(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        let Some(gif) = &mut self.gif else { return Ok(()) };
        let mut earlier = battle.opening();
        while earlier.step_count() < battle.step_count() {
            gif.show(&earlier)?;
            earlier.advance_along(battle);
        }
        Ok(())
    }

    fn save(&mut self, battle: &Battle) -> io::Result<()> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.save(battle))
    }
}

impl Visualiser for Outputs {
    fn show(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.save(battle)?;
        self.gif.as_mut().map_or(Ok(()), |gif| gif.show(battle))?;
        if let Some(counter) = &self.counter {
            counter.tell(battle.shots().len() as u64, None);
        }
        let writes_files = self.gif.is_some() || self.recorder.is_some();
        match self.printer.as_mut().map_or(Ok(()), |printer| printer.show(battle)) {
            // The reader has gone, but the files are still wanted.
            Err(VisualiserError::Io(error))
                if error.kind() == io::ErrorKind::BrokenPipe && writes_files =>
            {
                self.printer = None;
                Ok(())
            }
            printed => printed,
        }
    }

    fn close(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.counter = None;
        // A match that never began must not replace an older record.
        if battle.outcome().is_some() || !battle.layout(Side::One).crafts().is_empty() {
            self.save(battle)?;
        }
        if let Some(gif) = self.gif.take() {
            gif.finish(battle)?;
            let folded = shots_per_frame(battle, self.delay_ms);
            if self.style == VisualiserKind::ChartGif && folded > 1 {
                note(format!(
                    "to keep the GIF short, each frame folds in {folded} shots; a shorter --delay folds fewer"
                ));
            }
        }
        self.printer.take().map_or(Ok(()), |mut printer| printer.close(battle))
    }
}
