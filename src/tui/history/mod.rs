//! The list of a person's matches, and what can be done with each.

mod draw;

use std::{
    path::PathBuf,
    sync::{Arc, Weak},
};

use super::{
    Flow, Input, Screen,
    export::Exporter,
    frame::Frame,
    inbox::{Post, Report},
    review::worker::{self, Progress},
};
use crate::{
    model::BySide,
    script::record::Record,
    storage::{
        accuracies::fingerprint,
        history::{self, Damaged, Entry},
        saved,
    },
};

/// How many of the latest matches are reviewed in the background, for the accuracy trend.
const MAX_AUTO_REVIEWS: usize = 10;
/// A board with more cells takes too long to review in the background.
const MAX_AUTO_REVIEW_CELLS: usize = 400;
const PAGE: i32 = 10;

/// An action that needs another screen.
#[derive(Debug)]
pub(crate) enum HistoryAction {
    Resume(PathBuf),
    Replay(Box<Record>),
}

pub(crate) struct History {
    rows: Vec<Result<Entry, Damaged>>,
    selected: usize,
    exporter: Exporter,
    /// Dropping this cancels the background reviews.
    _grading: Arc<Progress>,
    is_confirming: bool,
    notice: Option<String>,
}

impl History {
    /// It opens at row `selected`. Records and GIFs are saved in `folder`.
    pub fn new(selected: usize, notice: Option<String>, folder: PathBuf, post: Post) -> Self {
        let rows: Vec<_> = history::entries().collect();
        let grading = Arc::default();
        grade_the_latest(&rows, Arc::downgrade(&grading), &post);
        Self {
            selected: selected.min(rows.len().saturating_sub(1)),
            rows,
            exporter: Exporter::new(folder, post),
            _grading: grading,
            is_confirming: false,
            notice,
        }
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    fn entry(&self) -> Option<&Entry> {
        self.rows.get(self.selected)?.as_ref().ok()
    }

    fn path(&self) -> Option<&PathBuf> {
        Some(
            self.rows
                .get(self.selected)?
                .as_ref()
                .map_or_else(|file| &file.path, |entry| &entry.path),
        )
    }

    /// The file is read again, since it may have changed.
    fn record(&self) -> Result<Record, String> {
        Record::open(self.path().ok_or("There is no match.")?).map_err(|error| error.to_string())
    }

    fn select(&mut self, row: isize) {
        self.selected = (row.max(0) as usize).min(self.rows.len().saturating_sub(1));
    }

    fn delete(&mut self) -> Result<(), String> {
        let Some(path) = self.path() else { return Ok(()) };
        saved::delete(path).map_err(|error| format!("Not deleted: {error}."))?;
        self.rows.remove(self.selected).ok();
        self.select(self.selected as isize);
        Ok(())
    }

    /// Handles a key. An error is a message for the person.
    fn act_on(&mut self, input: Input) -> Result<Option<HistoryAction>, String> {
        let at = self.selected as isize;
        match input {
            Input::Arrow(0, by) => self.select(at + by as isize),
            Input::Char('j') => self.select(at + 1),
            Input::Char('k') => self.select(at - 1),
            Input::Page(by) => self.select(at + (PAGE * by) as isize),
            Input::Home => self.select(0),
            Input::End => self.select(isize::MAX),
            Input::Pick(row) => self.select(row as isize),
            Input::Char('d') => self.is_confirming = self.path().is_some(),
            Input::Char('p') => return Ok(Some(HistoryAction::Replay(self.record()?.into()))),
            Input::Char('s') => self.notice = Some(self.exporter.save_record(&self.record()?)),
            Input::Char('g') => self.exporter.save_gif(self.record()?),
            Input::Char('v') => {
                return self.record().and(Err("A match is reviewed once it has ended.".into()));
            }
            Input::Enter => {
                return self.record().map(|_| self.path().cloned().map(HistoryAction::Resume));
            }
            _ => {}
        }
        Ok(None)
    }
}

fn grade_the_latest(rows: &[Result<Entry, Damaged>], progress: Weak<Progress>, post: &Post) {
    let finished = rows.iter().flatten().filter(|entry| entry.outcome.is_some());
    let quick = finished.filter(|entry| entry.rules.grid().cell_count() <= MAX_AUTO_REVIEW_CELLS);
    let due = quick.take(MAX_AUTO_REVIEWS).filter(|entry| entry.accuracy.is_none());
    let paths: Vec<_> = due.map(|entry| entry.path.clone()).collect();
    let battles = paths.into_iter().filter_map(|path| Some(Record::open(path).ok()?.into_battle()));
    worker::start(battles, progress, post);
}

impl Screen for History {
    /// `None` to go back.
    type Outcome = Option<HistoryAction>;

    fn draw(&self, frame: &mut Frame<'_>) {
        draw::draw(self, frame);
    }

    fn record_to_review(&self, input: Input) -> Option<Record> {
        let is_asked = matches!(input, Input::Char('v') | Input::Enter) && !self.is_confirming;
        is_asked.then(|| self.record().ok())?.filter(|record| record.battle().outcome().is_some())
    }

    fn receive(&mut self, report: Report) -> Flow<Option<HistoryAction>> {
        match report {
            Report::Saved(words) => (self.notice, self.exporter.is_drawing) = (Some(words), false),
            Report::Reviewed(review) => {
                let reviewed = fingerprint(review.battle());
                for entry in
                    self.rows.iter_mut().flatten().filter(|entry| entry.fingerprint == reviewed)
                {
                    entry.accuracy = Some(BySide::from_fn(|side| review.player(side).accuracy));
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn handle(&mut self, input: Input) -> Flow<Option<HistoryAction>> {
        self.notice = None;
        let done = match (std::mem::take(&mut self.is_confirming), input) {
            (true, Input::Char('y')) => self.delete().map(|()| None),
            (true, _) => Ok(None),
            // Don't leave while a GIF is being drawn, or quitting would lose it.
            (_, Input::Escape | Input::Char('q')) if self.exporter.is_drawing => Ok(None),
            (_, Input::Escape | Input::Char('q')) => return Ok(Some(None)),
            _ => self.act_on(input),
        };
        Ok(done.map_err(|cause| self.notice = Some(cause)).ok().flatten().map(Some))
    }
}
