//! A match whose table is on a server.

use std::{borrow::Cow, collections::VecDeque, time::Instant};

use super::{
    Position, Program, Remote,
    connection::{Connection, Event},
    program::Choice,
};
use crate::{
    api::matches::{CALL_OFF, NO_REMATCH, REMATCH},
    game::GameError,
    handle::{Links, Mailbox, MatchHandle, Online, Wake},
    model::{Action, BySide, Coord, FireError, Layout, Scene, Side, words::joined},
    player::PlayerError,
    script::{record::Record, typed::write_move},
    strategy::fresh_seed,
    table::{Draft, Refused, cells_of, check_shots},
    visualiser::VisualiserError,
};

const GONE_ADVICE: &str = "If the server has been restored from a backup, use the invitation again, or `battleship host --resume`";

/// It is shown the position whenever there may be something new to write.
type Outputs<'a> = &'a mut dyn FnMut(&Position) -> Result<(), VisualiserError>;

pub(crate) struct RemoteMatch<'a> {
    pub position: Position,
    online: Online,
    connection: Connection,
    events: Mailbox<Event>,
    outputs: Outputs<'a>,
    /// Whatever plays the seat in place of a person.
    program: Option<&'a mut Program>,
    /// A fleet is placed on this machine, where each key acts at once.
    draft: Draft,
    is_fleet_sent: bool,
    /// The first of these moves is on its way. The rest wait for its answer.
    unanswered: VecDeque<String>,
    /// Why the first of them has not got through, once a try has failed.
    stuck: Option<String>,
    /// Whether to go on to a rematch once there is one. A person who opens an old match must ask first.
    follows_rematch: bool,
}

impl<'a> RemoteMatch<'a> {
    pub fn new(
        remote: Remote,
        position: Position,
        links: Links,
        program: Option<&'a mut Program>,
        outputs: Outputs<'a>,
    ) -> Self {
        let events = Mailbox::new();
        Self {
            online: position.online(links),
            connection: Connection::open(remote, &position, events.sender()),
            draft: begun_draft(&position),
            follows_rematch: position.body.rematch.is_none(),
            position,
            events,
            outputs,
            program,
            is_fleet_sent: false,
            unanswered: VecDeque::new(),
            stuck: None,
        }
    }

    pub fn program_spec(&self) -> Option<&str> {
        Some(&self.program.as_ref()?.spec)
    }

    fn is_placing(&self) -> bool {
        self.position.scene.draft.is_some() && !self.is_fleet_sent
    }

    fn send(&mut self, text: String) {
        self.unanswered.push_back(text);
        if self.unanswered.len() == 1 {
            self.send_next();
        }
    }

    fn send_next(&self) {
        if let Some(text) = self.unanswered.front() {
            self.connection.send(text.clone(), self.position.body.moves);
        }
    }

    /// Replaces whatever the server has of the fleet.
    fn send_crafts(&mut self, layout: &Layout) {
        let crafts = layout.crafts().iter().copied().map(Action::Place);
        self.send(write_move([Action::Clear].into_iter().chain(crafts)));
    }

    fn send_shots(&mut self, cells: &[Coord]) {
        self.send(joined(cells.iter().map(|cell| cell.label()), " "));
    }

    fn send_fleet(&mut self, layout: &Layout) {
        self.send_crafts(layout);
        self.send(Action::Ready.to_string());
        self.is_fleet_sent = true;
    }

    fn take_position(&mut self, position: Position, asked_at: Instant) -> Result<(), PlayerError> {
        // The answer to a move and the news of a later one may cross.
        let has_crossed =
            position.body.version < self.position.body.version && asked_at < self.position.heard_at;
        if !has_crossed {
            let has_gone_back = !position.continues(&self.position);
            self.position = position;
            if has_gone_back {
                self.start_over()?;
            }
        }
        let links = std::mem::take(&mut self.online.links);
        self.online = Online {
            rollbacks: self.online.rollbacks,
            trouble: self.stuck.clone(),
            ..self.position.online(links)
        };
        Ok(())
    }

    /// Takes up the match afresh, since the server has gone back to a backup. Moves on their way are dropped.
    fn start_over(&mut self) -> Result<(), PlayerError> {
        let remote = self.connection.close();
        self.events.messages.try_iter().for_each(drop);
        self.connection = Connection::open(remote, &self.position, self.events.sender());
        self.unanswered.clear();
        self.stuck = None;
        self.is_fleet_sent = false;
        self.online.rollbacks += 1;
        self.program.as_mut().map_or(Ok(()), |program| program.restart())
    }

    /// Returns the reason for a refusal, unless the match has ended meanwhile and so explains it.
    fn take_answer(&mut self, refusal: Option<String>) -> Option<String> {
        let sent = self.unanswered.pop_front();
        if self.stuck.take().is_some() {
            self.online.trouble = None;
        }
        if refusal.is_some() {
            self.unanswered.retain(|text| *text == Action::Resign.to_string() || text == CALL_OFF);
            self.is_fleet_sent = false;
        }
        self.send_next();
        refusal.filter(|_| !self.position.has_ended() || sent.as_deref() == Some(REMATCH))
    }
}

impl MatchHandle for RemoteMatch<'_> {
    fn wake_with(&mut self, wake: Wake) {
        self.events.wake_with(wake);
    }

    fn update(&mut self) -> Result<Option<String>, GameError> {
        let mut refusal = None;
        while let Ok(event) = self.events.messages.try_recv() {
            match event {
                Event::Heard { position, asked_at } => self.take_position(*position, asked_at)?,
                Event::Lost(cause) => self.online.trouble = Some(cause),
                Event::Stuck(cause) => self.stuck = Some(cause),
                Event::Gone(failure) => {
                    Err(PlayerError::other(format!("{failure}. {GONE_ADVICE}")))?
                }
                Event::Answered(answer) => refusal = self.take_answer(answer).or(refusal),
            }
        }
        let Some((program, side)) = self.program.as_mut().zip(self.position.seat()) else {
            return Ok(refusal);
        };
        program.follow(&self.position, side)?;
        let error = |refusal| PlayerError::other(format!("the server refused a move: {refusal}"));
        refusal.map_or(Ok(None), |refusal| Err(error(refusal).into()))
    }

    fn write_outputs(&mut self) -> Result<(), GameError> {
        Ok((self.outputs)(&self.position)?)
    }

    fn people(&self) -> Vec<Side> {
        self.position.seat().filter(|_| self.program.is_none()).into_iter().collect()
    }

    /// The server has chosen the viewer already.
    fn scene(&self, _: Option<Side>) -> Scene<'_> {
        let draft = self.is_placing().then(|| Cow::Borrowed(self.draft.layout()));
        let mut scene = Scene { draft, ..self.position.scene.clone() };
        if let Some(side) = self.position.seat().filter(|_| self.position.scene.draft.is_some()) {
            scene.boards[side].crafts = self.draft.layout().crafts().to_vec();
        }
        scene
    }

    fn awaits(&self, side: Side) -> bool {
        self.position.scene.awaits(side) && !self.is_busy()
    }

    fn act(&mut self, side: Side, actions: &[Action]) -> Result<(), Refused> {
        let scene = &self.position.scene;
        match *actions {
            [Action::Resign] if !self.online.players[Side::Two].joined => {
                self.send(CALL_OFF.to_owned())
            }
            [Action::Resign] => self.send(Action::Resign.to_string()),
            _ if self.is_placing() => {
                self.draft.edit(actions)?;
                if actions == [Action::Ready] {
                    self.send_fleet(&self.draft.layout().clone());
                }
            }
            _ => {
                let cells = cells_of(actions)?;
                if scene.shooter() != Some(side) {
                    Err(FireError::OutOfTurn)?;
                }
                check_shots(&scene.boards[side.opponent()].view, scene.shots_left_in_turn, &cells)?;
                self.send_shots(&cells);
            }
        }
        Ok(())
    }

    /// A program has no screen to keep alive, so it thinks on this thread.
    fn ask_computers(&mut self) -> Result<(), GameError> {
        let is_due = self.position.seat().is_some_and(|side| self.awaits(side));
        let Some(program) = self.program.as_mut().filter(|_| is_due) else { return Ok(()) };
        match program.choose(&self.position.scene)? {
            Choice::Fleet(layout) => self.send_fleet(&layout),
            Choice::Shots(cells) => self.send_shots(&cells),
            Choice::Resign => self.send(Action::Resign.to_string()),
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        !self.unanswered.is_empty()
    }

    fn score(&self) -> BySide<u32> {
        BySide::from_fn(|side| self.online.players[side].score)
    }

    fn record(&self) -> Option<Record> {
        self.position.record()
    }

    fn ask_for_rematch(&mut self) {
        self.follows_rematch = true;
        let is_offered = self.unanswered.iter().any(|text| text == REMATCH);
        if self.position.seat().is_some() && !self.online.has_rematch && !is_offered {
            self.send(REMATCH.to_owned());
        }
    }

    fn decline_rematch(&mut self) {
        let is_offered = self.online.players.0.iter().any(|player| player.offers_rematch);
        if self.position.seat().is_some()
            && is_offered
            && !self.online.has_rematch
            && !self.is_busy()
        {
            self.send(NO_REMATCH.to_owned());
        }
    }

    fn is_rematch_ready(&self) -> bool {
        self.follows_rematch && self.online.has_rematch
    }

    fn online(&self) -> Option<&Online> {
        Some(&self.online)
    }

    fn save_draft(&mut self) {
        if self.is_placing() {
            self.send_crafts(&self.draft.layout().clone());
        }
    }
}

/// Another device may have begun the fleet.
fn begun_draft(position: &Position) -> Draft {
    let mut draft = Draft::new(position.scene.rules, fresh_seed());
    let begun = position.scene.draft.iter().flat_map(|draft| draft.crafts());
    _ = draft.edit(&begun.copied().map(Action::Place).collect::<Vec<_>>());
    draft
}
