//! Playing a match, alone or with two people at one keyboard.

mod draw;
mod export;
mod placing;

use std::{path::PathBuf, time::Duration};

use super::{Flow, Input, Screen, board::Hint, cursor::Cursor, frame::Frame};
use crate::{
    Game, GameError, Visualiser,
    model::{Battle, BySide, Coord, Side},
    player::person,
    script::typed::Typed,
    strategy::{Expert, Odds, Strategy},
};
use placing::Placing;

/// Long enough to see one's own result before the answer comes.
const THINKING_TIME: Duration = Duration::from_millis(350);

/// How a person left the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaving {
    ForGood,
    ForRematch,
}

enum Stage {
    Placing(Box<Placing>),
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

/// What lies over the stage until the next key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    Help,
    ConfirmLeaving,
}

pub(crate) struct Play<'a> {
    game: &'a mut Game,
    visualiser: &'a mut dyn Visualiser,
    /// Where a record or a GIF is saved.
    folder: PathBuf,
    seed: i64,
    stage: Stage,
    overlay: Option<Overlay>,
    /// The person whose secrets are on screen.
    viewer: Side,
    cursors: BySide<Cursor>,
    hint: Option<Hint>,
    /// A remark on the last key, in place of the stage's own message.
    notice: Option<String>,
}

impl<'a> Play<'a> {
    /// At least one side of `game` must be a person. `seed` is for placing their crafts at random.
    pub fn new(
        game: &'a mut Game,
        visualiser: &'a mut dyn Visualiser,
        folder: PathBuf,
        seed: i64,
    ) -> Result<Self, GameError> {
        let battle = game.battle();
        let viewer = if battle.contestant(Side::One).is_person() { Side::One } else { Side::Two };
        let cursors = BySide::from_fn(|_| Cursor::new(battle.rules().grid()));
        let mut play = Self {
            game,
            visualiser,
            folder,
            seed,
            stage: Stage::Waiting,
            overlay: None,
            viewer,
            cursors,
            hint: None,
            notice: None,
        };
        play.after_move()?;
        // Whoever is at the keyboard on resuming may not be the one to move.
        if let Some(side) = play.battle().to_move().filter(|_| {
            play.has_two_people() && !play.battle().layout(Side::One).crafts().is_empty()
        }) {
            play.stage = Stage::Covered(side);
        }
        Ok(play)
    }

    pub fn with_notice(self, notice: Option<String>) -> Self {
        Self { notice, ..self }
    }

    fn battle(&self) -> &Battle {
        self.game.battle()
    }

    fn has_two_people(&self) -> bool {
        Side::BOTH.iter().all(|&side| self.battle().contestant(side).is_person())
    }

    /// Shows the new position to the other outputs, and moves to the stage that it calls for.
    fn after_move(&mut self) -> Result<(), GameError> {
        if self.battle().has_started() || self.game.has_ended() {
            self.visualiser.show(self.game.battle())?;
        }
        self.hint = None;
        self.enter_stage();
        Ok(())
    }

    fn enter_stage(&mut self) {
        let battle = self.battle();
        self.stage = match battle.to_move().filter(|_| battle.halted_by().is_none()) {
            None => Stage::Over,
            Some(side) if !battle.contestant(side).is_person() => Stage::Waiting,
            Some(side) if side != self.viewer && battle.shots().is_empty() => Stage::Covered(side),
            Some(side) if side != self.viewer => Stage::TurnOver,
            Some(_) if battle.has_started() => Stage::Aiming,
            Some(side) => {
                Stage::Placing(Box::new(Placing::new(*battle.rules(), &[self.seed, side as i64])))
            }
        };
    }

    fn aim(&mut self, input: Input) -> Result<(), GameError> {
        let cursor = &mut self.cursors[self.viewer];
        if !matches!(input, Input::Enter | Input::Char(' ')) {
            cursor.handle(input);
        }
        if matches!(input, Input::Enter | Input::Char(' ') | Input::Click(_) | Input::Tab) {
            // Someone who types ahead need not wait for the computer.
            while matches!(self.stage, Stage::Waiting) {
                self.tick()?;
            }
        }
        match input {
            _ if !matches!(self.stage, Stage::Aiming) => {}
            Input::Tab => {
                self.hint = if self.hint.is_some() { None } else { Some(self.work_out_hint()) }
            }
            Input::Enter | Input::Char(' ') | Input::Click(_) => {
                match self.cursors[self.viewer].confirm() {
                    Ok(cell) => self.fire(cell)?,
                    Err(cause) => self.notice = Some(format!("{cause}.")),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn fire(&mut self, cell: Coord) -> Result<(), GameError> {
        match person::aim(self.battle().view(self.viewer), Typed::Shoot(cell)) {
            Ok(cell) => self.game.fire(self.viewer, cell).and_then(|()| self.after_move())?,
            Err(cause) => {
                self.notice = Some(format!("{cause}. That cost no turn: pick another cell."))
            }
        }
        Ok(())
    }

    fn work_out_hint(&self) -> Hint {
        let view = self.battle().view(self.viewer);
        Hint {
            chances: Odds::of(view).map(|odds| odds.chances).unwrap_or_default(),
            choice: Expert::new(view, 0).aim(view),
        }
    }

    fn after_the_end(&mut self, input: Input) -> Option<Leaving> {
        match input {
            Input::Char('r') => return Some(Leaving::ForRematch),
            Input::Escape | Input::Char('q') => return Some(Leaving::ForGood),
            Input::Char('s') => {
                self.notice = Some(export::save_record(self.battle(), &self.folder))
            }
            Input::Char('g') => self.notice = Some(export::save_gif(self.battle(), &self.folder)),
            _ => self.cursors[self.viewer].handle(input),
        }
        None
    }

    fn cursor(&self) -> &Cursor {
        match &self.stage {
            Stage::Placing(placing) => &placing.cursor,
            _ => &self.cursors[self.viewer],
        }
    }
}

impl Screen for Play<'_> {
    type Outcome = Leaving;

    fn draw(&self, frame: &mut Frame<'_>) {
        draw::draw(self, frame);
    }

    fn pause(&self) -> Option<Duration> {
        let pause = if self.battle().has_started() { THINKING_TIME } else { Duration::ZERO };
        matches!(self.stage, Stage::Waiting).then_some(pause)
    }

    fn tick(&mut self) -> Result<(), GameError> {
        if self.game.step()? {
            return self.after_move();
        }
        self.enter_stage();
        Ok(())
    }

    fn handle(&mut self, input: Input) -> Flow<Leaving> {
        if matches!(input, Input::Point(_)) && self.overlay.is_some() {
            return Ok(None);
        }
        match self.overlay.take() {
            Some(Overlay::ConfirmLeaving) if matches!(input, Input::Char('y' | 'q')) => {
                return Ok(Some(Leaving::ForGood));
            }
            Some(_) if !self.cursor().takes_back('q', input) => return Ok(None),
            _ => {}
        }
        if !matches!(input, Input::Point(_)) {
            self.notice = None;
        }
        let confirms = matches!(input, Input::Enter | Input::Char(' '));
        match input {
            Input::Char('?') => self.overlay = Some(Overlay::Help),
            _ if matches!(self.stage, Stage::Over) => return Ok(self.after_the_end(input)),
            Input::Escape if self.cursor().typed().is_some() => {}
            Input::Escape | Input::Char('q') => self.overlay = Some(Overlay::ConfirmLeaving),
            _ => {}
        }
        match &mut self.stage {
            Stage::Placing(placing) => match placing.handle(input) {
                Ok(Some(layout)) => {
                    self.game.place(self.viewer, layout).and_then(|()| self.after_move())?
                }
                Ok(None) => {}
                Err(cause) => self.notice = Some(cause),
            },
            Stage::Aiming | Stage::Waiting => self.aim(input)?,
            Stage::TurnOver if confirms => self.stage = Stage::Covered(self.viewer.opponent()),
            // Not Enter, or one press too many would show the other's fleet.
            &mut Stage::Covered(side) if input == Input::Char(char::from(b'0' + side.number())) => {
                self.viewer = side;
                self.enter_stage();
            }
            Stage::TurnOver | Stage::Covered(_) | Stage::Over => {}
        }
        Ok(None)
    }
}
