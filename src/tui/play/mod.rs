//! The match screen: for one person, for two at one keyboard, or for a spectator of a remote match.

mod debounce;
mod draw;
mod invitation;
mod keys;
mod placing;
mod salvo;
pub(super) mod shooting;
mod status;

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use debounce::Debounce;
use placing::Placing;
use salvo::{Salvo, Trigger};

use super::{
    Flow, Input, Leaving, Screen,
    cursor::Cursor,
    export::Exporter,
    frame::Frame,
    hinter::Hinter,
    inbox::{Post, Report},
};
use crate::{
    game::GameError,
    handle::{Alerts, Invitation, MatchHandle, ROLLBACK_NOTICE},
    model::{Action, BySide, Scene, Side},
    script::record::Record,
};

/// A computer waits this long, so that a person sees their own result before the answer comes.
const THINKING_TIME: Duration = Duration::from_millis(350);
/// How often a clock is drawn.
const CLOCK_STEP: Duration = Duration::from_millis(250);
/// How long a person who is leaving waits for their last move to reach the server.
const LAST_MOVE_PATIENCE: Duration = Duration::from_secs(2);

enum Stage {
    Placing(Placing),
    Aiming,
    /// A computer, or someone on another machine, is to move.
    Waiting,
    /// The viewer's turn is over, and the other person at this keyboard is to move.
    TurnOver,
    /// Nothing shows until this side has the keyboard.
    Covered(Side),
    /// The match has ended, or a script has run out.
    Over,
}

/// What lies over the page until the next key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    Help,
    ConfirmLeaving,
}

pub(crate) struct Play<'a> {
    handle: &'a mut dyn MatchHandle,
    post: Post,
    exporter: Exporter,
    stage: Stage,
    overlay: Option<Overlay>,
    /// The person whose secrets are on screen. A spectator has side 1's cursor, and sees no secrets.
    viewer: Side,
    cursors: BySide<Cursor>,
    /// Shots that were typed before they could be fired.
    aimed: VecDeque<Trigger>,
    salvo: Salvo,
    wants_hint: bool,
    hinter: Hinter,
    debounce: Debounce,
    alerts: Alerts,
    has_read_invitation: bool,
    /// What an opponent that learns has noticed, from the end until it is made to forget.
    remarks: Option<Vec<String>>,
    /// Set once the person has asked to go, while a shot or a file is still on its way.
    leaving: Option<Leaving>,
    /// A remark on the last key, in place of the stage's own message.
    notice: Option<String>,
}

impl<'a> Play<'a> {
    /// The keys `s` and `g` save files in `folder`.
    pub fn new(
        handle: &'a mut dyn MatchHandle,
        post: Post,
        folder: PathBuf,
    ) -> Result<Self, GameError> {
        handle.wake_with(post.waker());
        handle.update()?;
        let people = handle.people();
        let scene = handle.scene(None);
        // Whoever is at a shared keyboard on resuming may not be the one to move.
        let covered = scene.to_move.filter(|_| people.len() == 2 && scene.is_ready[Side::One]);
        let may_type_ahead = !people.is_empty() && !scene.has_ended();
        let grid = scene.rules.grid();
        let mut play = Self {
            handle,
            exporter: Exporter::new(folder, post.clone()),
            post,
            stage: covered.map_or(Stage::Waiting, Stage::Covered),
            overlay: None,
            viewer: people.first().copied().unwrap_or(Side::One),
            cursors: BySide::from_fn(|_| Cursor::new(grid)),
            aimed: VecDeque::new(),
            salvo: Salvo::default(),
            wants_hint: false,
            hinter: Hinter::default(),
            debounce: if may_type_ahead { Debounce::Still } else { Debounce::Over },
            alerts: Alerts::default(),
            has_read_invitation: false,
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

    /// The viewer's side, unless they are a spectator.
    fn seat(&self) -> Option<Side> {
        Some(self.viewer).filter(|side| self.handle.people().contains(side))
    }

    fn scene(&self) -> Scene<'_> {
        self.handle.scene(self.seat())
    }

    fn is_online(&self) -> bool {
        self.handle.online().is_some()
    }

    fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    fn cursor(&self) -> &Cursor {
        match &self.stage {
            Stage::Placing(placing) => &placing.cursor,
            _ => &self.cursors[self.viewer],
        }
    }

    /// The invitation, while its page is up. A host may put it aside to place their fleet.
    fn shown_invitation(&self) -> Option<&Invitation> {
        let online = self.handle.online().filter(|online| !online.players[Side::Two].joined)?;
        let is_aside = self.has_read_invitation && matches!(self.stage, Stage::Placing(_));
        online.links.invitation.as_ref().filter(|_| !is_aside && !self.is_over())
    }

    /// Does all that the last event has made due.
    fn settle(&mut self) -> Flow<Leaving> {
        let was_over = self.is_over();
        loop {
            self.handle.write_outputs()?;
            self.enter_stage();
            let may_fire = matches!(self.stage, Stage::Aiming) && !self.handle.is_busy();
            let Some(trigger) = self.aimed.pop_front_if(|_| may_fire) else { break };
            if let Err(cause) = self.pull(trigger) {
                self.notice = Some(cause);
            }
        }
        if !matches!(self.stage, Stage::Aiming) {
            self.salvo.marked.clear();
        }
        if !matches!(self.stage, Stage::Aiming | Stage::Waiting) {
            self.aimed.clear();
        }
        // Nobody sits out the computer's pause before the start, or after typing ahead.
        if !self.scene().has_started() || !self.aimed.is_empty() || self.wants_hint {
            self.handle.ask_computers()?;
        }
        self.update_hint();
        if self.is_over() && !was_over {
            self.remarks = self.handle.remarks();
            // A remark on a cell that was typed ahead would hide the result.
            self.notice = None;
        }
        if self.handle.is_rematch_ready() {
            self.leaving.get_or_insert(Leaving::ForRematch);
        }
        let is_sending =
            self.is_online() && self.handle.is_busy() && self.leaving == Some(Leaving::ForGood);
        Ok(self
            .leaving
            .filter(|_| self.aimed.is_empty() && !is_sending && !self.exporter.is_drawing))
    }

    fn pull(&mut self, trigger: Trigger) -> Result<(), String> {
        let scene = self.handle.scene(self.seat());
        let cells = self.salvo.pull(trigger, &scene, self.viewer)?;
        if cells.is_empty() {
            return Ok(());
        }
        let shots: Vec<_> = cells.into_iter().map(Action::Shoot).collect();
        let fired = self.handle.act(self.viewer, &shots);
        fired.map_err(|cause| format!("{cause}. That cost no turn: pick another cell."))
    }

    fn enter_stage(&mut self) {
        let scene = self.scene();
        let other = self.viewer.opponent();
        let rules = scene.rules;
        self.stage = match self.stage {
            Stage::Covered(_) => return,
            _ if scene.has_ended() => Stage::Over,
            Stage::Placing(_) if scene.draft.is_some() => return,
            _ if scene.draft.is_some() => {
                Stage::Placing(Placing::new(&rules, self.handle, self.viewer))
            }
            _ if self.seat().is_some_and(|seat| scene.shooter() == Some(seat)) => Stage::Aiming,
            _ if !self.handle.people().contains(&other) => Stage::Waiting,
            _ if scene.shots.is_empty() => Stage::Covered(other),
            _ => Stage::TurnOver,
        };
    }

    fn update_hint(&mut self) {
        let side = self.viewer;
        let is_wanted = self.wants_hint && matches!(self.stage, Stage::Aiming);
        let scene = self.handle.scene(self.seat());
        let view = self.salvo.called_in(&scene.boards[side.opponent()].view);
        self.hinter.update(side, &view, is_wanted, &self.post);
        if is_wanted
            && self.hinter.hint().is_some()
            && let Err(error) = self.handle.note_hint(side)
        {
            self.notice = Some(format!("Cannot note the hint in the record: {error}"));
        }
    }

    fn take_news(&mut self) -> Result<(), GameError> {
        let turn = |play: &Self| {
            let scene = play.scene();
            let offers = play
                .handle
                .online()
                .map(|online| Side::BOTH.map(|side| online.players[side].offers_rematch));
            (
                scene.has_ended(),
                scene.shooter(),
                scene.boards[play.viewer].view.shots().len(),
                offers,
            )
        };
        let rollbacks = |play: &Self| play.handle.online().map(|online| online.rollbacks);
        let before = turn(self);
        let rollbacks_before = rollbacks(self);
        let refusal = self.handle.update()?;
        // Against a person, a shot belongs to the turn in which it was aimed, and a remark to its moment.
        if self.is_online() && turn(self) != before {
            self.aimed.clear();
            self.salvo.marked.clear();
            self.notice = None;
            self.overlay = self.overlay.filter(|_| !self.scene().has_ended());
        }
        if let Some(refusal) = refusal {
            self.notice = Some(format!("Not played: {refusal}."));
        } else if rollbacks(self) != rollbacks_before {
            self.notice = Some(ROLLBACK_NOTICE.to_owned());
        }
        Ok(())
    }
}

impl Screen for Play<'_> {
    type Outcome = Leaving;

    fn draw(&self, frame: &mut Frame<'_>) {
        draw::draw(self, &self.scene(), frame);
    }

    fn take_alert(&mut self) -> Option<String> {
        self.alerts.update(self.handle)
    }

    fn takes_mouse(&self) -> bool {
        let shows_a_link = self.is_online() && self.overlay == Some(Overlay::Help);
        !shows_a_link && self.shown_invitation().is_none()
    }

    fn pause(&self) -> Option<Duration> {
        let is_computers_turn = matches!(self.stage, Stage::Waiting) && !self.handle.is_busy();
        match self.handle.online() {
            Some(_) if self.leaving.is_some() => Some(LAST_MOVE_PATIENCE),
            None if self.leaving.is_some() || is_computers_turn => Some(THINKING_TIME),
            _ if self.is_over() => self.debounce.pause(),
            online => online?.time_left.map(|_| CLOCK_STEP),
        }
    }

    fn tick(&mut self) -> Flow<Leaving> {
        match self.leaving {
            // The opponent or the server is too slow for the last shots to be waited for.
            Some(leaving) => return Ok((!self.exporter.is_drawing).then_some(leaving)),
            None if self.is_over() => self.debounce.tick(),
            None => self.handle.ask_computers()?,
        }
        self.settle()
    }

    #[cfg(test)]
    fn awaits_report(&self) -> bool {
        self.handle.is_busy() || self.hinter.is_coming || self.exporter.is_drawing
    }

    fn receive(&mut self, report: Report) -> Flow<Leaving> {
        match report {
            Report::MatchNews => self.take_news()?,
            Report::Hint(_, hint) => self.hinter.take(hint),
            Report::Saved(words) => (self.notice, self.exporter.is_drawing) = (Some(words), false),
            _ => {}
        }
        self.settle()
    }

    fn record_to_review(&self, input: Input) -> Option<Record> {
        let is_asked =
            input == Input::Char('v') && self.debounce == Debounce::Over && self.overlay.is_none();
        is_asked.then(|| self.handle.record())?.filter(|record| record.battle().outcome().is_some())
    }

    fn paste(&mut self, _: &str) {
        let notice = "Pasted text is ignored. Type a cell, such as B4, and press Enter.";
        self.notice = (!self.is_over()).then(|| notice.to_owned());
    }

    fn handle(&mut self, input: Input) -> Flow<Leaving> {
        self.take_input(input);
        self.settle()
    }
}
