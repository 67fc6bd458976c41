//! What the keys do on the end screen.

use super::Play;
use crate::{
    script::record::Record,
    storage::saved,
    tui::{Input, Leaving},
};

impl Play<'_> {
    pub(super) fn record(&self) -> Record {
        Record::from(self.live.battle().clone()).with_notes(self.notes.0.clone())
    }

    pub(super) fn after_the_end(&mut self, input: Input) {
        match input {
            Input::Char('r') => self.leaving = Some(Leaving::ForRematch),
            Input::Escape | Input::Char('q') => self.leaving = Some(Leaving::ForGood),
            Input::Char('f') if self.live.remarks().is_some() => self.have_it_forget(),
            Input::Char('s') => self.notice = Some(self.exporter.save_record(&self.record())),
            Input::Char('g') => self.exporter.save_gif(self.record()),
            _ => self.cursors[self.viewer].handle(input),
        }
    }

    fn have_it_forget(&mut self) {
        let forgotten = saved::forget(Some(self.scene().contestants[self.viewer].name()));
        self.remarks.take_if(|_| forgotten.is_ok());
        self.notice = Some(match forgotten {
            Ok(()) => "It has forgotten your matches so far.".to_owned(),
            Err(error) => format!("Cannot write to the data folder: {error}"),
        });
    }
}
