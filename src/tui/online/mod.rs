//! Playing or watching a match on a server.

mod draw;
mod fleet;
mod invitation;

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use fleet::LocalFleet;

use super::{
    Flow, Input, Leaving, Screen,
    cursor::Cursor,
    export::Exporter,
    frame::Frame,
    inbox::{Message, Post, Report},
    seat::{
        Overlay, PASTE_NOTICE, asks_for_review,
        debounce::Debounce,
        placing::{Drafting, Placing},
    },
};
use crate::{
    api::matches::{MatchState, REMATCH},
    model::{Action, Coord, Side},
    player::PlayerError,
    remote::{Link, Position, Remote, RemoteSeat},
    script::record::Record,
    strategy::fresh_seed,
    table::{Draft, check_shot},
};

/// How often the clock is drawn.
const CLOCK_STEP: Duration = Duration::from_millis(250);
/// How long a person who is leaving waits for their last move to arrive.
const LAST_MOVE_PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Online {
    seat: RemoteSeat,
    exporter: Exporter,
    invitation: Option<Link>,
    watch_link: Option<Link>,
    has_read_invitation: bool,
    fleet: LocalFleet,
    placing: Placing,
    cursor: Cursor,
    /// Moves that wait for the one before them to be answered.
    queue: VecDeque<String>,
    overlay: Option<Overlay>,
    notice: Option<String>,
    debounce: Debounce,
    leaving: Option<Leaving>,
}

impl Online {
    pub fn new(remote: Remote, position: Position, post: Post, folder: PathBuf) -> Self {
        let rules = position.scene.rules;
        let mut fleet = LocalFleet { draft: Draft::new(rules, fresh_seed()), is_accepted: false };
        // Another device may have begun the fleet.
        let begun = position.scene.draft.iter().flat_map(|draft| draft.crafts());
        _ = fleet.edit(&begun.copied().map(Action::Place).collect::<Vec<_>>());
        let updates = post.clone();
        let is_typing = position.seat().is_some() && !position.has_ended();
        let debounce = if is_typing { Debounce::Still } else { Debounce::Over };
        let mut online = Self {
            seat: RemoteSeat::new(remote, position, move |update| {
                updates.send(Message::Report(Report::Remote(update)))
            }),
            exporter: Exporter::new(folder, post),
            invitation: None,
            watch_link: None,
            has_read_invitation: false,
            placing: Placing::new(&rules, &mut fleet),
            fleet,
            cursor: Cursor::new(rules.grid()),
            queue: VecDeque::new(),
            overlay: None,
            notice: None,
            debounce,
            leaving: None,
        };
        online.keep();
        online
    }

    /// The links to give to others.
    pub fn with_links(self, invitation: Option<Link>, watch: Link) -> Self {
        Self { invitation, watch_link: Some(watch), ..self }
    }

    pub fn into_position(self) -> Position {
        self.seat.position.clone()
    }

    fn position(&self) -> &Position {
        &self.seat.position
    }

    fn keep(&mut self) {
        if let Err(error) = self.position().add_to_history() {
            self.notice = Some(format!("This match cannot be added to your history: {error}"));
        }
    }

    fn is_placing(&self) -> bool {
        self.position().scene.draft.is_some() && !self.fleet.is_accepted
    }

    /// The invitation, while its page is up.
    fn shown_invitation(&self) -> Option<&Link> {
        let is_busy = self.has_read_invitation && self.is_placing();
        self.invitation
            .as_ref()
            .filter(|_| self.position().body.state == MatchState::Waiting && !is_busy)
    }

    fn active_cursor(&self) -> &Cursor {
        if self.is_placing() { &self.placing.cursor } else { &self.cursor }
    }

    fn act_on(&mut self, input: Input) {
        let (side, has_ended) = (self.position().seat(), self.position().has_ended());
        match input {
            Input::Char('?') => self.overlay = Some(Overlay::Help),
            Input::Escape if self.active_cursor().typed().is_some() => {}
            Input::Escape | Input::Char('q') if has_ended || side.is_none() => {
                self.leaving = Some(Leaving::ForGood)
            }
            Input::Escape | Input::Char('q') => self.overlay = Some(Overlay::ConfirmLeaving),
            _ => {}
        }
        match side {
            _ if has_ended => self.after_the_end(input),
            _ if self.shown_invitation().is_some() => {
                self.has_read_invitation |= input == Input::Enter
            }
            Some(_) if self.is_placing() => {
                self.notice = self.placing.handle(input, &mut self.fleet).err();
                if self.fleet.is_accepted {
                    self.seat.send_fleet(self.fleet.draft.layout());
                }
            }
            Some(side) => self.aim(input, side),
            None => self.cursor.handle(input),
        }
    }

    fn aim(&mut self, input: Input, side: Side) {
        if !matches!(input, Input::Enter | Input::Char(' ')) {
            self.cursor.handle(input);
        }
        match input {
            Input::Tab => self.notice = Some("Hints are off against a person.".to_owned()),
            Input::Enter | Input::Char(' ') | Input::Click(_) => {
                self.notice = self
                    .cursor
                    .confirm()
                    .and_then(|cell| self.fire(cell, side))
                    .err()
                    .map(|cause| format!("{cause}."));
            }
            _ => {}
        }
    }

    fn fire(&mut self, cell: Coord, side: Side) -> Result<(), String> {
        let scene = &self.position().scene;
        if scene.shooter() != Some(side) {
            return Err("It is not your turn yet".to_owned());
        }
        check_shot(&scene.waters[side.opponent()].view, cell)
            .map_err(|cause| format!("{cause}. That cost no turn: pick another cell"))?;
        self.queue.push_back(cell.label());
        Ok(())
    }

    fn after_the_end(&mut self, input: Input) {
        let position = self.position();
        match (input, self.position().record()) {
            (Input::Char('r'), _) if position.body.rematch.is_some() => {
                self.leaving = Some(Leaving::ForRematch)
            }
            (Input::Char('r'), _) if position.seat().is_some() => {
                self.queue = [REMATCH.to_owned()].into()
            }
            (Input::Char('s'), Some(record)) => {
                self.notice = Some(self.exporter.save_record(&record))
            }
            (Input::Char('g'), Some(record)) => self.exporter.save_gif(record),
            _ => self.cursor.handle(input),
        }
    }

    fn take(&mut self, update: crate::remote::Update) -> Result<(), PlayerError> {
        let shots_against = |position: &Position| {
            position.seat().map(|side| position.scene.waters[side].view.shots().len())
        };
        let stage = |position: &Position| {
            (position.body.state, position.body.turn, shots_against(position))
        };
        let (before, had_rematch) =
            (stage(self.position()), self.position().body.rematch.is_some());
        let refusal = self.seat.take(update).map_err(PlayerError::other)?;
        // A shot belongs to the turn in which it was aimed, and a remark to its moment.
        if stage(self.position()) != before {
            self.queue.retain(|text| Action::parse(text) == Ok(Action::Resign));
            self.notice = None;
            self.overlay.take_if(|_| self.seat.position.has_ended());
            self.keep();
        }
        if let Some(refusal) =
            refusal.filter(|_| self.position().has_ended() == (before.0 == MatchState::Ended))
        {
            self.notice = Some(format!("Not played: {refusal}."));
            self.fleet.is_accepted = false;
        }
        if self.position().body.rematch.is_some() && !had_rematch {
            self.leaving.get_or_insert(Leaving::ForRematch);
        }
        Ok(())
    }

    fn settle(&mut self) -> Flow<Leaving> {
        if let Some(text) = self.queue.pop_front_if(|_| !self.seat.is_sending) {
            self.seat.send(text);
        }
        Ok(self.leaving.filter(|&leaving| {
            !self.exporter.is_drawing && (leaving == Leaving::ForRematch || !self.seat.is_sending)
        }))
    }
}

impl Screen for Online {
    type Outcome = Leaving;

    fn draw(&self, frame: &mut Frame<'_>) {
        draw::draw(self, frame);
    }

    fn takes_mouse(&self) -> bool {
        self.shown_invitation().is_none() && self.overlay != Some(Overlay::Help)
    }

    fn pause(&self) -> Option<Duration> {
        let debounce = self.debounce.pause().filter(|_| self.position().has_ended());
        let clock = self.position().time_left().map(|_| CLOCK_STEP);
        self.leaving.map(|_| LAST_MOVE_PATIENCE).or(debounce).or(clock)
    }

    fn tick(&mut self) -> Flow<Leaving> {
        if self.position().has_ended() {
            self.debounce.tick();
        }
        Ok(self.leaving.filter(|_| !self.exporter.is_drawing))
    }

    fn receive(&mut self, report: Report) -> Flow<Leaving> {
        match report {
            Report::Remote(update) => self.take(update)?,
            Report::Saved(words) => (self.notice, self.exporter.is_drawing) = (Some(words), false),
            _ => {}
        }
        self.settle()
    }

    fn record_to_review(&self, input: Input) -> Option<Record> {
        asks_for_review(input, self.debounce, self.overlay)
            .then(|| self.position().record())?
            .filter(|record| record.battle().outcome().is_some())
    }

    fn paste(&mut self, _: &str) {
        self.notice = (!self.position().has_ended()).then(|| PASTE_NOTICE.to_owned());
    }

    fn handle(&mut self, input: Input) -> Flow<Leaving> {
        let is_pointing = matches!(input, Input::Point(_));
        if self.leaving.is_some() || is_pointing && self.overlay.is_some() {
            return Ok(None);
        }
        match (self.overlay.take(), input) {
            _ if self.position().has_ended() && self.debounce.swallows(input) => {}
            (Some(Overlay::ConfirmLeaving), Input::Char('y' | 'q')) => {
                self.leaving = Some(Leaving::ForGood)
            }
            (Some(Overlay::ConfirmLeaving), Input::Char('r')) => {
                self.queue = [Action::Resign.to_string()].into()
            }
            (Some(_), _) if !self.active_cursor().takes_back('q', input) => {}
            _ => {
                self.notice.take_if(|_| !is_pointing);
                self.act_on(input);
            }
        }
        self.settle()
    }
}
