//! The flags that say where a match goes, and the outputs that they open.

use std::{
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};

use super::terminal::{Stdout, cannot_write, stdout_has_colour, usage};
use crate::{
    Battle, Rules, Visualiser, VisualiserError, VisualiserKind, VisualiserOptions,
    system::output_file::{OutputFile, is_same_file, is_standard_output},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ViewChoice {
    Console,
    Final,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum GifStyle {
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
    #[arg(long, value_name = "STYLE", default_value = "plain", requires = "gif")]
    gif_style: GifStyle,

    /// How long each frame of the GIF lasts [default: 500]
    #[arg(long, value_name = "MS", requires = "gif")]
    delay: Option<u32>,

    /// The side of a cell in the GIF
    #[arg(long, value_name = "PIXELS", requires = "gif")]
    cell: Option<u32>,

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
        for path in self.gif.iter() {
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

    /// Opens every output, so that one that cannot be written fails before play.
    pub fn open(&self, rules: &Rules) -> Result<Outputs> {
        let options = VisualiserOptions {
            reveal: self.reveal,
            colour: stdout_has_colour(),
            delay_ms: self.delay,
            cell: self.cell,
        };
        let style = match self.gif_style {
            GifStyle::Plain => VisualiserKind::PlainGif,
        };
        let gif = self.gif.as_deref().map(|path| GifFile::create(path, style, rules, &options));
        let printer = self.printer()?.map(|kind| kind.create(Stdout, rules, &options));
        Ok(Outputs { gif: gif.transpose().map_err(explain)?, printer: printer.transpose()? })
    }
}

/// Sorts a visualiser's error into bad arguments and I/O errors.
pub(super) fn explain(error: VisualiserError) -> anyhow::Error {
    match error {
        VisualiserError::Io(error) => error.into(),
        VisualiserError::Options(cause) => usage(cause),
    }
}

/// A GIF that takes its file's place once it is whole.
struct GifFile {
    path: PathBuf,
    file: OutputFile,
    visualiser: Box<dyn Visualiser>,
}

impl GifFile {
    fn create(
        path: &Path,
        style: VisualiserKind,
        rules: &Rules,
        options: &VisualiserOptions,
    ) -> Result<Self, VisualiserError> {
        naming(path, || {
            let file = OutputFile::create(path)?;
            let visualiser = style.create(BufWriter::new(file.writer()?), rules, options)?;
            Ok(Self { path: path.to_owned(), file, visualiser })
        })
    }

    fn finish(mut self, battle: &Battle) -> Result<(), VisualiserError> {
        naming(&self.path, || {
            self.visualiser.close(battle)?;
            Ok(self.file.commit().map(drop)?)
        })
    }
}

/// Does `work`, and names `path` in any I/O error.
fn naming<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, VisualiserError>,
) -> Result<T, VisualiserError> {
    work().map_err(|error| match error {
        VisualiserError::Io(error) => cannot_write(path.display(), &error).into(),
        other => other,
    })
}

/// Every output of one match.
pub(super) struct Outputs {
    printer: Option<Box<dyn Visualiser>>,
    gif: Option<GifFile>,
}

impl Visualiser for Outputs {
    fn show(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        if let Some(gif) = &mut self.gif {
            naming(&gif.path, || gif.visualiser.show(battle))?;
        }
        match self.printer.as_mut().map_or(Ok(()), |printer| printer.show(battle)) {
            // The reader has gone, but the files are still wanted.
            Err(VisualiserError::Io(error))
                if error.kind() == io::ErrorKind::BrokenPipe && self.gif.is_some() =>
            {
                self.printer = None;
                Ok(())
            }
            printed => printed,
        }
    }

    fn close(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.gif.take().map_or(Ok(()), |gif| gif.finish(battle))?;
        self.printer.take().map_or(Ok(()), |mut printer| printer.close(battle))
    }
}
