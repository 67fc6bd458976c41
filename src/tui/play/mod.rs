//! Playing a match, alone or with two people at one keyboard.

mod draw;
mod ending;

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use super::{
    Flow, Input, Leaving, Screen,
    cursor::Cursor,
    export::Exporter,
    frame::Frame,
    hinter::Hinter,
    inbox::Report,
    live::Live,
    seat::{
        Overlay, PASTE_NOTICE, asks_for_review,
        debounce::Debounce,
        placing::{Drafting, Placing},
    },
};
use crate::{
    game::GameError,
    model::{Action, BySide, Coord, Layout, Scene, Side},
    script::record::{Note, Record},
    storage::NoteWriter,
    table::{Refused, check_shot},
};

/// Long enough to see one's own result before the answer comes.
const THINKING_TIME: Duration = Duration::from_millis(350);

enum Stage {
    Placing(Placing),
    Aiming,
    /// A computer is to move.
    Waiting,
    /// The viewer's turn is over, and the other person is to move.
    TurnOver,
    /// Nothing shows until this side has the keyboard.
    Covered(Side),
    /// The match has ended, or a script has run out.
    Over,
}

pub(crate) struct Play<'a> {
    live: Live<'a>,
    exporter: Exporter,
    /// The record's notes, and where new ones go.
    notes: (Vec<Note>, NoteWriter),
    /// The wins of each side in the matches of which this is a rematch.
    earlier_wins: BySide<usize>,
    stage: Stage,
    overlay: Option<Overlay>,
    /// The person whose secrets are on screen.
    viewer: Side,
    cursors: BySide<Cursor>,
    /// Shots that were typed ahead of their turn.
    aimed: VecDeque<Coord>,
    wants_hint: bool,
    hinter: Hinter,
    debounce: Debounce,
    /// What an opponent that learns has noticed, from the end until it is made to forget.
    remarks: Option<Vec<String>>,
    /// Set once the person has asked to go, while a shot or a file is still on its way.
    leaving: Option<Leaving>,
    /// A remark on the last key, in place of the stage's own message.
    notice: Option<String>,
}

impl<'a> Play<'a> {
    /// At least one side must be a person.
    pub fn new(live: Live<'a>, folder: PathBuf) -> Result<Self, GameError> {
        let scene = live.scene(Side::One);
        let viewer = if scene.contestants[Side::One].is_person() { Side::One } else { Side::Two };
        let cursors = BySide::from_fn(|_| Cursor::new(scene.rules.grid()));
        // Whoever is at the keyboard on resuming may not be the one to move.
        let is_shared = scene.contestants.0.iter().all(|contestant| contestant.is_person());
        let covered = scene.to_move.filter(|_| is_shared && scene.is_ready[Side::One]);
        let mut play = Self {
            exporter: Exporter::new(folder, live.post.clone()),
            live,
            notes: Default::default(),
            earlier_wins: BySide::default(),
            stage: covered.map_or(Stage::Waiting, Stage::Covered),
            overlay: None,
            viewer,
            cursors,
            aimed: VecDeque::new(),
            wants_hint: false,
            hinter: Hinter::default(),
            debounce: Debounce::default(),
            remarks: None,
            leaving: None,
            notice: None,
        };
        play.settle()?;
        Ok(play)
    }

    pub fn with_notice(self, notice: Option<String>) -> Self {
        Self { notice, ..self }
    }

    pub fn with_notes(self, notes: Vec<Note>, margin: NoteWriter) -> Self {
        Self { notes: (notes, margin), ..self }
    }

    pub fn with_earlier_wins(self, earlier_wins: BySide<usize>) -> Self {
        Self { earlier_wins, ..self }
    }

    fn scene(&self) -> Scene<'_> {
        self.live.scene(self.viewer)
    }

    /// Does all that the last event has made due.
    fn settle(&mut self) -> Flow<Leaving> {
        let was_over = matches!(self.stage, Stage::Over);
        loop {
            self.live.update_outputs()?;
            self.enter_stage();
            let is_aiming = matches!(self.stage, Stage::Aiming);
            let Some(cell) = self.aimed.pop_front_if(|_| is_aiming) else { break };
            if let Err(cause) = self.live.act(self.viewer, &[Action::Shoot(cell)]) {
                self.notice = Some(format!("{cause}. That cost no turn: pick another cell."));
            }
        }
        if !matches!(self.stage, Stage::Waiting) {
            self.aimed.clear();
        }
        // Nobody sits out the computer's pause before the start, or after typing ahead.
        if !self.scene().has_started() || !self.aimed.is_empty() || self.wants_hint {
            self.live.ask_computers();
        }
        self.update_hint();
        if matches!(self.stage, Stage::Over) && !was_over {
            // A remark on a cell that was typed ahead would hide the result.
            (self.remarks, self.notice) = (self.live.remarks(), None);
        }
        Ok(self.leaving.filter(|_| self.aimed.is_empty() && !self.exporter.is_drawing))
    }

    fn enter_stage(&mut self) {
        let (scene, other) = (self.scene(), self.viewer.opponent());
        let rules = scene.rules;
        self.stage = match self.stage {
            Stage::Covered(_) => return,
            _ if scene.outcome.is_some() || scene.halt_notice.is_some() => Stage::Over,
            Stage::Placing(_) if scene.draft.is_some() => return,
            _ if scene.draft.is_some() => {
                Stage::Placing(Placing::new(&rules, &mut (&mut self.live, self.viewer)))
            }
            _ if scene.shooter() == Some(self.viewer) => Stage::Aiming,
            _ if !scene.contestants[other].is_person() => Stage::Waiting,
            _ if scene.shots.is_empty() => Stage::Covered(other),
            _ => Stage::TurnOver,
        };
    }

    fn update_hint(&mut self) {
        let (scene, side) = (self.live.scene(self.viewer), self.viewer);
        let is_wanted = self.wants_hint && matches!(self.stage, Stage::Aiming);
        self.hinter.update(side, &scene.waters[side.opponent()].view, is_wanted, &self.live.post);
        let ((notes, margin), note) = (&mut self.notes, Note::UsedHints(side));
        if is_wanted && self.hinter.hint().is_some() && !notes.contains(&note) {
            notes.push(note);
            if let Err(error) = margin.write(note) {
                self.notice = Some(format!("Cannot note the hint in the record: {error}"));
            }
        }
    }

    fn aim(&mut self, input: Input) {
        let cursor = &mut self.cursors[self.viewer];
        if !matches!(input, Input::Enter | Input::Char(' ')) {
            cursor.handle(input);
        }
        match input {
            Input::Tab => self.wants_hint ^= true,
            Input::Enter | Input::Char(' ') | Input::Click(_) => match cursor.confirm() {
                Ok(cell) => {
                    let scene = self.scene();
                    let is_new =
                        check_shot(&scene.waters[self.viewer.opponent()].view, cell).is_ok();
                    self.wants_hint &= !is_new;
                    self.aimed.push_back(cell);
                }
                Err(cause) => self.notice = Some(format!("{cause}.")),
            },
            _ => {}
        }
    }

    fn cursor(&self) -> &Cursor {
        match &self.stage {
            Stage::Placing(placing) => &placing.cursor,
            _ => &self.cursors[self.viewer],
        }
    }

    fn act_on(&mut self, input: Input) {
        let confirms = matches!(input, Input::Enter | Input::Char(' '));
        match input {
            Input::Char('?') => self.overlay = Some(Overlay::Help),
            _ if matches!(self.stage, Stage::Over) => return self.after_the_end(input),
            Input::Escape if self.cursor().typed().is_some() => {}
            Input::Escape | Input::Char('q') => self.overlay = Some(Overlay::ConfirmLeaving),
            _ => {}
        }
        match &mut self.stage {
            Stage::Placing(placing) => {
                if let Err(cause) = placing.handle(input, &mut (&mut self.live, self.viewer)) {
                    self.notice = Some(cause);
                }
            }
            Stage::Aiming | Stage::Waiting => self.aim(input),
            Stage::TurnOver if confirms => self.stage = Stage::Covered(self.viewer.opponent()),
            // Not Enter, or one press too many would show the other's fleet.
            &mut Stage::Covered(side)
                if input
                    == Input::Char(char::from(
                        b'0' + draw::number(&self.live.scene(side), side),
                    )) =>
            {
                (self.viewer, self.stage) = (side, Stage::Waiting);
            }
            Stage::TurnOver | Stage::Covered(_) | Stage::Over => {}
        }
    }
}

impl Drafting for (&mut Live<'_>, Side) {
    fn draft(&self) -> Option<Layout> {
        self.0.scene(self.1).draft.map(|draft| draft.into_owned())
    }

    fn edit(&mut self, actions: &[Action]) -> Result<(), Refused> {
        self.0.act(self.1, actions)
    }
}

impl Screen for Play<'_> {
    type Outcome = Leaving;

    fn draw(&self, frame: &mut Frame<'_>) {
        draw::draw(self, &self.scene(), frame);
    }

    fn pause(&self) -> Option<Duration> {
        let debounce = self.debounce.pause().filter(|_| matches!(self.stage, Stage::Over));
        let is_computers_turn = matches!(self.stage, Stage::Waiting) && !self.live.is_thinking();
        (is_computers_turn || self.leaving.is_some()).then_some(THINKING_TIME).or(debounce)
    }

    fn tick(&mut self) -> Flow<Leaving> {
        match self.leaving {
            // The opponent is too slow for the shots that were typed ahead to be waited for.
            Some(_) => self.aimed.clear(),
            None if matches!(self.stage, Stage::Over) => self.debounce.tick(),
            None => self.live.ask_computers(),
        }
        self.settle()
    }

    #[cfg(test)]
    fn awaits_report(&self) -> bool {
        self.live.is_thinking() || self.hinter.is_coming || self.exporter.is_drawing
    }

    fn receive(&mut self, report: Report) -> Flow<Leaving> {
        match report {
            Report::Answer(answer) => self.live.take_answer(*answer)?,
            Report::Hint(_, hint) => self.hinter.take(hint),
            Report::Saved(words) => (self.notice, self.exporter.is_drawing) = (Some(words), false),
            _ => {}
        }
        self.settle()
    }

    fn record_to_review(&self, input: Input) -> Option<Record> {
        let is_asked = asks_for_review(input, self.debounce, self.overlay);
        (is_asked && self.live.battle().outcome().is_some()).then(|| self.record())
    }

    fn paste(&mut self, _: &str) {
        self.notice = (!matches!(self.stage, Stage::Over)).then(|| PASTE_NOTICE.to_owned());
    }

    fn handle(&mut self, input: Input) -> Flow<Leaving> {
        let is_pointing = matches!(input, Input::Point(_));
        if self.leaving.is_some() || is_pointing && self.overlay.is_some() {
            return Ok(None);
        }
        match self.overlay.take() {
            Some(Overlay::ConfirmLeaving) if matches!(input, Input::Char('y' | 'q')) => {
                self.leaving = Some(Leaving::ForGood);
            }
            _ if matches!(self.stage, Stage::Over) && self.debounce.swallows(input) => {}
            Some(_) if !self.cursor().takes_back('q', input) => {}
            _ => {
                self.notice.take_if(|_| !is_pointing);
                self.act_on(input);
            }
        }
        self.settle()
    }
}
