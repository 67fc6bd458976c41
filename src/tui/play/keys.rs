//! What the keys and the mouse do on the match screen.

use super::{Overlay, Play, Stage, Trigger, status::uncovering_key};
use crate::{
    model::{Action, Turns},
    storage::saved,
    table::check_shot,
    tui::{Input, Leaving},
};

impl Play<'_> {
    pub(super) fn take_input(&mut self, input: Input) {
        let is_pointing = matches!(input, Input::Point(_));
        if self.leaving.is_some() || is_pointing && self.overlay.is_some() {
            return;
        }
        match (self.overlay.take(), input) {
            (Some(Overlay::ConfirmLeaving), Input::Char('y' | 'q')) => {
                self.leaving = Some(Leaving::ForGood)
            }
            (Some(Overlay::ConfirmLeaving), Input::Char('r')) if self.is_online() => {
                self.aimed.clear();
                _ = self.handle.act(self.viewer, &[Action::Resign]);
            }
            _ if self.is_over() && self.debounce.swallows(input) => {}
            // On a wide board, the `q` that opened the question may have begun a cell such as Q4.
            (Some(_), _) if !self.cursor().makes_a_column_of('q', input) => {}
            _ => {
                self.notice.take_if(|_| !is_pointing);
                self.act_on(input);
            }
        }
    }

    fn act_on(&mut self, input: Input) {
        match input {
            Input::Char('?') => self.overlay = Some(Overlay::Help),
            _ if self.is_over() => return self.after_the_end(input),
            Input::Escape if self.cursor().typed().is_some() => {}
            Input::Escape | Input::Char('q') if self.seat().is_none() => {
                self.leaving = Some(Leaving::ForGood)
            }
            Input::Escape | Input::Char('q') => self.overlay = Some(Overlay::ConfirmLeaving),
            _ => {}
        }
        if self.shown_invitation().is_some() {
            return self.has_read_invitation |= input == Input::Enter;
        } else if self.seat().is_none() {
            return self.cursors[self.viewer].handle(input);
        }
        let confirms = matches!(input, Input::Enter | Input::Char(' '));
        match &mut self.stage {
            Stage::Placing(placing) => {
                if let Err(cause) = placing.handle(input, self.handle) {
                    self.notice = Some(cause);
                }
            }
            Stage::Aiming | Stage::Waiting => self.aim(input),
            Stage::TurnOver if confirms => self.stage = Stage::Covered(self.viewer.opponent()),
            // Enter does not uncover it, or one press too many would show the other's fleet.
            &mut Stage::Covered(side)
                if input == Input::Char(uncovering_key(&self.handle.scene(None), side)) =>
            {
                self.viewer = side;
                self.stage = Stage::Waiting;
            }
            Stage::TurnOver | Stage::Covered(_) | Stage::Over => {}
        }
    }

    fn aim(&mut self, input: Input) {
        let is_salvo = self.scene().rules.turns() == Turns::Salvo;
        let is_typing = self.cursor().typed().is_some();
        if is_salvo && (input == Input::Char('u') || input == Input::Backspace && !is_typing) {
            return self.aimed.push_back(Trigger::Undo);
        }
        if !matches!(input, Input::Enter | Input::Char(' ')) {
            self.cursors[self.viewer].handle(input);
        }
        match input {
            Input::Tab if self.is_online() => {
                self.notice = Some("Hints are off against a person.".to_owned())
            }
            Input::Tab => self.wants_hint ^= true,
            Input::Enter | Input::Char(' ') | Input::Click(_) => match self.cursors[self.viewer]
                .confirm()
            {
                Ok(_) if self.is_online() && matches!(self.stage, Stage::Waiting) => {
                    self.notice = Some("It is not your turn yet.".to_owned());
                }
                Ok(cell) => {
                    let is_new =
                        check_shot(&self.scene().boards[self.viewer.opponent()].view, cell).is_ok();
                    self.wants_hint &= !is_new;
                    // Enter after a typed cell is about that cell, so it never fires a salvo.
                    self.aimed.push_back(match input {
                        Input::Enter if is_typing => Trigger::Mark(cell),
                        Input::Enter => Trigger::Enter(cell),
                        _ => Trigger::Toggle(cell),
                    });
                }
                Err(cause) => self.notice = Some(format!("{cause}.")),
            },
            _ => {}
        }
    }

    fn after_the_end(&mut self, input: Input) {
        match input {
            Input::Char('r') => self.handle.ask_for_rematch(),
            Input::Char('n') => self.handle.decline_rematch(),
            Input::Escape | Input::Char('q') => self.leaving = Some(Leaving::ForGood),
            Input::Char('f') if self.handle.remarks().is_some() => self.have_it_forget(),
            Input::Char('s') => {
                self.notice = self.handle.record().map(|record| self.exporter.save_record(&record))
            }
            Input::Char('g') => {
                self.handle.record().into_iter().for_each(|record| self.exporter.save_gif(record))
            }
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
