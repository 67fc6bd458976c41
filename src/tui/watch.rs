//! Watching a match, live or from a record.

use std::time::Duration;

use ratatui::style::Stylize;

use super::{Flow, Input, Screen, frame::Frame, help, panels};
use crate::{
    Game, GameError, Visualiser,
    model::{Battle, Side},
};

const FASTEST: Duration = Duration::from_millis(10);
const SLOWEST: Duration = Duration::from_secs(4);

/// Where the moves come from.
enum Source<'a> {
    Recorded(&'a Battle),
    /// Each move is played, and shown to the visualiser, when the watcher first reaches it.
    Live(&'a mut Game, &'a mut dyn Visualiser),
}

pub(crate) struct Watch<'a> {
    source: Source<'a>,
    now: Battle,
    delay: Duration,
    reveal: bool,
    is_paused: bool,
    is_at_end: bool,
    shows_help: bool,
    /// In 3D, a layer to look at in place of the last shot's.
    layer: Option<usize>,
}

impl<'a> Watch<'a> {
    pub fn recorded(battle: &'a Battle) -> Self {
        Self::new(battle.opening(), Source::Recorded(battle))
    }

    /// `game` must have started.
    pub fn live(game: &'a mut Game, visualiser: &'a mut dyn Visualiser) -> Self {
        Self::new(game.battle().clone(), Source::Live(game, visualiser))
    }

    pub fn with_options(self, reveal: bool, delay_ms: Option<u32>) -> Self {
        let delay = delay_ms.map_or(self.delay, |ms| Duration::from_millis(ms.into()).max(FASTEST));
        Self { reveal, delay, ..self }
    }

    fn new(now: Battle, source: Source<'a>) -> Self {
        let delay = Duration::from_millis(500);
        Self {
            source,
            now,
            delay,
            reveal: false,
            is_paused: false,
            is_at_end: false,
            shows_help: false,
            layer: None,
        }
    }

    fn whole(&self) -> &Battle {
        match &self.source {
            Source::Recorded(battle) => battle,
            Source::Live(game, _) => game.battle(),
        }
    }

    fn forward(&mut self) -> Result<(), GameError> {
        let whole = match &mut self.source {
            Source::Recorded(battle) => *battle,
            Source::Live(game, visualiser) => {
                if self.now.step_count() == game.battle().step_count() && game.step()? {
                    visualiser.show(game.battle())?;
                }
                game.battle()
            }
        };
        self.is_at_end = !self.now.advance_along(whole) || self.now.outcome().is_some();
        Ok(())
    }

    fn go_back_to(&mut self, steps: usize) {
        (self.now, self.is_at_end, self.is_paused) = (self.whole().rewound_to(steps), false, true);
    }

    fn change_layer(&mut self, by: isize) {
        let last_shot = self.now.shots().last().and_then(|(_, shot)| shot.coord().z());
        let current = self.layer.unwrap_or(last_shot.unwrap_or(0) as usize);
        self.layer =
            Some(current.saturating_add_signed(by).min(self.now.rules().grid().layers() - 1));
        self.is_paused = true;
    }
}

impl Screen for Watch<'_> {
    type Outcome = ();

    fn pause(&self) -> Option<Duration> {
        (!self.is_paused && !self.is_at_end && !self.shows_help).then_some(self.delay)
    }

    fn tick(&mut self) -> Result<(), GameError> {
        self.layer = None;
        self.forward()
    }

    fn handle(&mut self, input: Input) -> Flow<()> {
        match input {
            _ if std::mem::take(&mut self.shows_help) => {}
            Input::Escape | Input::Char('q') => return Ok(Some(())),
            Input::Char('?') => self.shows_help = true,
            Input::Char(' ' | 'p') | Input::Enter => self.is_paused ^= true,
            Input::Arrow(1, _) | Input::Char('l') => {
                self.is_paused = true;
                self.tick()?;
            }
            Input::Arrow(-1, _) | Input::Char('h') => {
                self.go_back_to(self.now.step_count().saturating_sub(1))
            }
            Input::Arrow(_, -1) | Input::Char('+' | '=') => {
                self.delay = (self.delay / 2).max(FASTEST)
            }
            Input::Arrow(_, 1) | Input::Char('-') => self.delay = (self.delay * 2).min(SLOWEST),
            Input::Home | Input::Char('g') => self.go_back_to(0),
            Input::End | Input::Char('G') => {
                while !self.is_at_end {
                    self.tick()?;
                }
            }
            Input::Page(by) => self.change_layer(by as isize),
            Input::Char('[') => self.change_layer(-1),
            Input::Char(']') => self.change_layer(1),
            Input::Pick(layer) => (self.layer, self.is_paused) = (Some(layer), true),
            _ => {}
        }
        Ok(None)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let (now, grid) = (&self.now, self.now.rules().grid());
        if self.shows_help {
            return help::draw(frame, now.rules());
        }
        let of = match self.source {
            Source::Recorded(whole) => format!(" of {}", whole.shots().len()),
            Source::Live(..) => String::new(),
        };
        panels::open_page(frame, now.rules(), &format!("shot {}{of}", now.shots().len()));
        let message = panels::verdict(now).unwrap_or_else(|| match now.to_move() {
            Some(side) if !self.is_at_end => {
                let pace = if self.is_paused { "Paused" } else { "Playing" };
                format!(
                    "{pace}, {:.1} shots a second. {} fires next.",
                    1.0 / self.delay.as_secs_f64(),
                    panels::name(now, side)
                )
            }
            _ => "The match is unfinished.".to_owned(),
        });
        let mut keys = vec![
            ("Space", "pause"),
            ("←→", "step"),
            ("+-", "speed"),
            ("Home", "start"),
            ("End", "end"),
        ];
        keys.extend((grid.layers() > 1).then_some(("[ ]", "layer")));
        keys.extend([("?", "rules"), ("q", "quit")]);
        frame.footer(message.bold().into(), &keys);

        let board = |side| {
            let mut board = panels::board_of(
                now,
                side,
                now.board(side).marks_for_onlookers(self.reveal || now.outcome().is_some()),
            );
            let (x, y) =
                board.last_shot.map_or((0, 0), |cell| (cell.x() as usize, cell.y() as usize));
            board.focus = self.layer.map(|z| grid.at(x, y, z));
            (side, board)
        };
        let target = now.shots().last().map_or(Side::Two, |(shooter, _)| shooter.opponent());
        panels::draw_battle(frame, now, Side::BOTH.map(board), target as usize);
    }
}
