//! The flags that say where a match goes, and the outputs that they open.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};

use super::{
    full_screen,
    gif_file::{GifFile, note_chart_changes},
    progress::Progress,
    terminal::{Stdout, note, stdout_has_colour, usage, visualiser_failure},
};
use crate::{
    model::{Battle, BySide, Outcome, Rules, Side},
    storage::{NoteWriter, Recorder, saved},
    system::output_file::{is_same_file, is_standard_output},
    visualiser::{Visualiser, VisualiserError, VisualiserKind, VisualiserOptions},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ViewChoice {
    Console,
    Final,
    Tui,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum GifStyle {
    #[default]
    Chart,
    Plain,
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// How to show the match [default: console; tui for a person; none with --json]
    #[arg(long)]
    view: Option<ViewChoice>,

    /// Write the match as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    /// The look of the GIF
    #[arg(long, value_name = "STYLE", default_value = "chart", requires = "gif")]
    gif_style: GifStyle,

    /// How long each frame of the GIF, or each shot in the tui view, lasts [default: 500]
    #[arg(long, value_name = "MS")]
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

    /// Print the course's HitScore and CraftScore after the match; --json always has them
    #[arg(long)]
    scores: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl OutputArgs {
    /// No output but the screen.
    pub fn full_screen() -> Self {
        Self { view: Some(ViewChoice::Tui), ..Self::default() }
    }

    fn view(&self, has_person: bool) -> Result<ViewChoice> {
        match (self.view, full_screen::obstacle(has_person)) {
            _ if has_person && self.reveal => {
                Err(usage("--reveal would show a `human` the enemy's fleet"))
            }
            (Some(ViewChoice::Console | ViewChoice::Final), _) if self.json => {
                Err(usage("--json and that --view would both print; use --view none"))
            }
            (Some(ViewChoice::Tui), Some(obstacle)) => {
                Err(usage(format!("--view tui is not possible: {obstacle}")))
            }
            (Some(view), _) => Ok(view),
            (None, _) if self.json => Ok(ViewChoice::None),
            (None, None) if has_person => Ok(ViewChoice::Tui),
            (None, _) => Ok(ViewChoice::Console),
        }
    }

    /// Chooses the view. Refuses flags that conflict, and outputs that would overwrite an input.
    pub fn check(&self, inputs: &[PathBuf], has_person: bool) -> Result<ViewChoice> {
        let view = self.view(has_person)?;
        let prints = self.json || self.scores || view != ViewChoice::None;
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
                    "{} is standard output; add --view none, and print nothing else",
                    path.display()
                )));
            }
        }
        Ok(view)
    }

    pub fn prints_scores(&self) -> bool {
        self.scores && !self.json
    }

    pub fn gif(&self) -> Option<&Path> {
        self.gif.as_deref()
    }

    pub fn record(&self) -> Option<&Path> {
        self.record.as_deref()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.gif.iter().chain(&self.record).cloned().collect()
    }

    pub fn recorder(&self) -> io::Result<Option<Recorder>> {
        self.record().map(Recorder::create).transpose()
    }

    /// Opens every output, so that one that cannot be written fails before play.
    pub fn open(
        &self,
        rules: &Rules,
        view: ViewChoice,
        recorder: Option<Recorder>,
        specs_until_the_end: BySide<Option<String>>,
    ) -> Result<Outputs> {
        let mut options =
            VisualiserOptions::default().with_reveal(self.reveal).with_colour(stdout_has_colour());
        (options.delay_ms, options.cell) = (self.delay, self.cell);
        options.specs_until_the_end = specs_until_the_end;
        let printer = match view {
            ViewChoice::Console => Some(VisualiserKind::Console),
            ViewChoice::Final => Some(VisualiserKind::Final),
            ViewChoice::Tui | ViewChoice::None => self.json.then_some(VisualiserKind::Json),
        };
        let printers = (printer.into_iter())
            .chain(self.prints_scores().then_some(VisualiserKind::Scores))
            .map(|kind| kind.create(Stdout, rules, &options))
            .collect::<Result<_, _>>()?;
        // Boards that scroll past would break up a progress bar.
        let is_quiet = matches!(view, ViewChoice::Final | ViewChoice::None);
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
            gif: gif.transpose().map_err(visualiser_failure)?,
            printers,
            notes_forfeit: view == ViewChoice::None && !self.json,
            style,
            options,
            counter,
        })
    }
}

/// For a remote match, which prints from its scenes and has a battle only at its end.
impl OutputArgs {
    pub fn reveals(&self) -> bool {
        self.reveal
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn open_files(&self, rules: &Rules) -> Result<Outputs> {
        let silent = Self { json: false, scores: false, ..self.clone() };
        let outputs = silent.open(rules, ViewChoice::None, self.recorder()?, BySide::default())?;
        Ok(Outputs { notes_forfeit: false, ..outputs })
    }
}

/// Whether one of `files` is standard output. It fails if anything else would print there too.
pub(super) fn takes_standard_output(files: &[PathBuf], is_json: bool) -> Result<bool> {
    let mut printed = files.iter().filter(|path| is_standard_output(path));
    let Some(first) = printed.next() else { return Ok(false) };
    if is_json || printed.next().is_some() {
        let other = if is_json { "--json" } else { "another output" };
        return Err(usage(format!("{other} and {} would both print", first.display())));
    }
    Ok(true)
}

/// Every output of one match.
pub(super) struct Outputs {
    recorder: Option<Recorder>,
    gif: Option<GifFile>,
    printers: Vec<Box<dyn Visualiser>>,
    /// Whether to print a note about a forfeit, because no other output shows it.
    notes_forfeit: bool,
    style: VisualiserKind,
    options: VisualiserOptions,
    counter: Option<Progress>,
}

impl Outputs {
    /// Gives the GIF the positions before the current one of `battle`.
    pub fn catch_up(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        let Some(gif) = &mut self.gif else { return Ok(()) };
        let mut earlier = battle.opening();
        while earlier.step_count() < battle.step_count() {
            gif.show(&earlier)?;
            earlier.play_next_step_of(battle);
        }
        Ok(())
    }

    /// Shows every position of `whole`.
    pub fn replay(&mut self, whole: &Battle) -> Result<(), VisualiserError> {
        let mut now = whole.opening();
        let mut has_position = whole.has_started() || whole.outcome().is_some();
        while has_position {
            self.show(&now)?;
            has_position = now.play_next_step_of(whole);
        }
        Ok(())
    }

    /// Adds this match to the history. Without `--record`, it is recorded in the data folder.
    pub fn add_to_history(&mut self) -> io::Result<()> {
        match &mut self.recorder {
            Some(recorder) => recorder.list_in_history()?,
            None => self.recorder = Some(Recorder::create(&saved::new_record()?)?),
        }
        Ok(())
    }

    pub fn note_writer(&self) -> NoteWriter {
        self.recorder.as_ref().map(Recorder::note_writer).unwrap_or_default()
    }

    /// The record that holds the match so far.
    pub fn record(&self) -> Option<&Path> {
        self.recorder.as_ref()?.path()
    }

    /// Who is watching, and the delay between shots.
    pub fn watching_options(&self) -> (crate::model::Viewer, Option<u32>) {
        (self.options.viewer(), self.options.delay_ms)
    }

    pub fn wants_whole_match(&self) -> bool {
        self.gif.is_some() || self.recorder.is_some() || !self.printers.is_empty()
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
        match self.printers.show(battle) {
            // The reader has gone, but the files are still wanted.
            Err(VisualiserError::Io(error))
                if error.kind() == io::ErrorKind::BrokenPipe && writes_files =>
            {
                self.printers.clear();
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
        let rescued = self.recorder.as_mut().and_then(Recorder::take_rescued);
        if let Some((copy, path)) = rescued.zip(self.record()) {
            let (path, copy) = (path.display(), copy.display());
            note(format!("{path} held a person's match, which is now kept as {copy}"));
        }
        if let Some(gif) = self.gif.take() {
            gif.finish(battle)?;
            if self.style == VisualiserKind::ChartGif {
                note_chart_changes(battle, self.options.delay_ms);
            }
        }
        if let Some(Outcome::Forfeited(loser, forfeit)) = battle.outcome()
            && self.notes_forfeit
        {
            note(format!("{} forfeits: {forfeit}", battle.contestant(*loser)));
        }
        std::mem::take(&mut self.printers).close(battle)
    }
}
