//! Watching a match, live or from a record.

use std::time::Duration;

use ratatui::style::Stylize;

use super::{
    Flow, Input, Screen,
    frame::Frame,
    help,
    hinter::Hinter,
    inbox::{Post, Report},
    panels,
    words::{name, verdict},
};
use crate::{
    game::GameError,
    handle::{LocalMatch, MatchHandle},
    model::{Battle, BySide, Scene, Side, Viewer},
    script::record::Record,
};

const MIN_DELAY: Duration = Duration::from_millis(10);
const MAX_DELAY: Duration = Duration::from_secs(4);

enum Source<'a, 'game> {
    Recorded(&'a Battle),
    /// A move is played, and sent to the outputs, when the watcher first reaches it.
    Live(&'a mut LocalMatch<'game>),
}

impl Source<'_, '_> {
    fn whole(&self) -> &Battle {
        match self {
            Self::Recorded(battle) => battle,
            Self::Live(live) => live.battle(),
        }
    }
}

pub(crate) struct Watch<'a, 'game> {
    source: Source<'a, 'game>,
    now: Battle,
    /// The step to reach. It is ahead of `now` while a player thinks.
    goal: usize,
    delay: Duration,
    post: Post,
    viewer: Viewer,
    shows_odds: bool,
    hinters: BySide<Hinter>,
    /// Whether the last key asked for odds or fleets that an unfinished match must hide.
    was_refused: bool,
    is_paused: bool,
    is_at_end: bool,
    shows_help: bool,
    /// In 3D, a layer to look at in place of the last shot's.
    layer: Option<usize>,
}

impl<'a, 'game> Watch<'a, 'game> {
    pub fn recorded(battle: &'a Battle, post: Post) -> Self {
        Self::new(battle.opening(), post, Source::Recorded(battle))
    }

    /// The match must have started.
    pub fn live(live: &'a mut LocalMatch<'game>, post: Post) -> Result<Self, GameError> {
        live.wake_with(post.waker());
        live.write_outputs()?;
        Ok(Self::new(live.battle().clone(), post, Source::Live(live)))
    }

    pub fn with_options(self, viewer: Viewer, delay_ms: Option<u32>) -> Self {
        let delay =
            delay_ms.map_or(self.delay, |ms| Duration::from_millis(ms.into()).max(MIN_DELAY));
        Self { viewer, delay, ..self }
    }

    fn new(now: Battle, post: Post, source: Source<'a, 'game>) -> Self {
        let delay = Duration::from_millis(500);
        Self {
            source,
            goal: now.step_count(),
            now,
            delay,
            post,
            viewer: Viewer::Onlooker,
            shows_odds: false,
            hinters: BySide::default(),
            was_refused: false,
            is_paused: false,
            is_at_end: false,
            shows_help: false,
            layer: None,
        }
    }

    fn go_forward_to(&mut self, steps: usize) {
        (self.goal, self.layer) = (steps, None);
        self.catch_up();
    }

    /// Steps towards the goal through the known moves, then asks the players for the next one.
    fn catch_up(&mut self) {
        while self.now.step_count() < self.goal && !self.is_at_end {
            let has_stepped = self.now.play_next_step_of(self.source.whole());
            if let (false, Source::Live(live)) = (has_stepped, &mut self.source) {
                // Asking a local computer cannot fail.
                _ = live.ask_computers();
                if live.is_busy() {
                    return;
                }
            }
            self.is_at_end = !has_stepped || self.now.outcome().is_some();
        }
    }

    fn go_back_to(&mut self, steps: usize) {
        (self.now, self.is_at_end) = (self.source.whole().rewound_to(steps), false);
        self.set_paused(true);
    }

    fn set_paused(&mut self, is_paused: bool) {
        (self.is_paused, self.goal) = (is_paused, self.now.step_count());
    }

    /// Whether a person could still resume the match, and so must not be helped.
    fn has_secrets(&self) -> bool {
        let whole = self.source.whole();
        whole.outcome().is_none()
            && self.viewer != Viewer::Revealed
            && Side::BOTH.iter().any(|&side| whole.contestant(side).is_person())
    }

    fn update_odds(&mut self) -> Flow<()> {
        let is_wanted = self.shows_odds && self.now.has_started() && self.now.outcome().is_none();
        for side in Side::BOTH {
            self.hinters[side].update(side, self.now.view(side), is_wanted, &self.post);
        }
        Ok(None)
    }

    fn awaits_odds(&self) -> bool {
        self.shows_odds && self.hinters.0.iter().any(|hinter| hinter.is_coming)
    }

    fn message(&self, now: &Scene<'_>) -> String {
        match now.to_move {
            _ if self.was_refused => {
                "Odds and fleets stay hidden until this match is finished.".to_owned()
            }
            Some(_) if self.is_paused && self.awaits_odds() => "Working out the odds…".to_owned(),
            Some(side) if !self.is_at_end => {
                let pace = if self.is_paused { "Paused" } else { "Playing" };
                let speed = 1.0 / self.delay.as_secs_f64();
                format!("{pace}, {speed:.1} shots a second. {} fires next.", name(now, side))
            }
            _ => verdict(now).unwrap_or_else(|| "The match is unfinished.".to_owned()),
        }
    }

    fn change_layer(&mut self, by: isize) {
        let last_shot = self.now.shots().last().and_then(|(_, shot)| shot.coord().z());
        let current = self.layer.unwrap_or(last_shot.unwrap_or(0) as usize);
        self.layer =
            Some(current.saturating_add_signed(by).min(self.now.rules().grid().layers() - 1));
        self.is_paused = true;
    }
}

impl Screen for Watch<'_, '_> {
    type Outcome = ();

    fn pause(&self) -> Option<Duration> {
        (!self.is_paused && !self.is_at_end && !self.shows_help && !self.awaits_odds())
            .then_some(self.delay)
    }

    fn tick(&mut self) -> Flow<()> {
        self.go_forward_to(self.goal.max(self.now.step_count() + 1));
        self.update_odds()
    }

    #[cfg(test)]
    fn awaits_report(&self) -> bool {
        matches!(&self.source, Source::Live(live) if live.is_busy())
            || self.hinters.0.iter().any(|hinter| hinter.is_coming)
    }

    fn receive(&mut self, report: Report) -> Flow<()> {
        match (report, &mut self.source) {
            (Report::MatchNews, Source::Live(live)) => {
                live.update()?;
                live.write_outputs()?;
                self.catch_up();
            }
            (Report::Hint(side, hint), _) => self.hinters[side].take(hint),
            _ => {}
        }
        self.update_odds()
    }

    fn record_to_review(&self, input: Input) -> Option<Record> {
        let is_asked = input == Input::Char('v') && !self.shows_help;
        (is_asked && self.now.outcome().is_some()).then(|| self.source.whole().clone().into())
    }

    fn handle(&mut self, input: Input) -> Flow<()> {
        self.was_refused = false;
        match input {
            _ if std::mem::take(&mut self.shows_help) => {}
            Input::Escape | Input::Char('q') => return Ok(Some(())),
            Input::Char('?') => self.shows_help = true,
            Input::Tab | Input::Char('f') if self.has_secrets() => self.was_refused = true,
            Input::Tab => self.shows_odds ^= true,
            Input::Char('f') => self.viewer = Viewer::of_outputs(self.viewer != Viewer::Revealed),
            Input::Char(' ' | 'p') | Input::Enter => self.set_paused(!self.is_paused),
            Input::Arrow(1, _) | Input::Char('l') => {
                self.is_paused = true;
                self.go_forward_to(self.goal.saturating_add(1));
            }
            Input::Arrow(-1, _) | Input::Char('h') => {
                self.go_back_to(self.now.step_count().saturating_sub(1))
            }
            Input::Arrow(_, -1) | Input::Char('+' | '=') => {
                self.delay = (self.delay / 2).max(MIN_DELAY)
            }
            Input::Arrow(_, 1) | Input::Char('-') => self.delay = (self.delay * 2).min(MAX_DELAY),
            Input::Home | Input::Char('g') => self.go_back_to(0),
            Input::End | Input::Char('e') => self.go_forward_to(usize::MAX),
            Input::Page(by) => self.change_layer(by as isize),
            Input::Char('[') => self.change_layer(-1),
            Input::Char(']') => self.change_layer(1),
            Input::Pick(layer) => (self.layer, self.is_paused) = (Some(layer), true),
            _ => {}
        }
        self.update_odds()
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let now = &Scene::of_earlier_position(&self.now, self.source.whole(), self.viewer);
        let grid = now.rules.grid();
        if self.shows_help {
            return help::draw(frame, &now.rules);
        }
        let of = match self.source {
            Source::Recorded(whole) => format!(" of {}", whole.shots().len()),
            Source::Live(..) => String::new(),
        };
        panels::open_page(frame, &now.rules, &format!("shot {}{of}", now.shots.len()));
        let mut keys = vec![
            ("Space", "pause"),
            ("←→", "step"),
            ("+-", "speed"),
            ("g e", "jump"),
            ("Tab", "odds"),
            ("f", "fleets"),
        ];
        if self.now.outcome().is_some() {
            keys.splice(0..1, [("v", "review")]);
        }
        keys.extend((grid.layers() > 1).then_some(("[ ]", "layer")));
        keys.extend([("?", "rules"), ("q", "quit")]);
        frame.footer(self.message(now).bold().into(), &keys);

        let board = |side: Side| {
            let mut board = panels::board_of(now, side);
            let (x, y, _) = board.focus();
            board.odds = self.hinters[side.opponent()].odds().filter(|_| self.shows_odds);
            board.focus = self.layer.map(|z| grid.at(x, y, z));
            (side, board)
        };
        panels::draw_pair(frame, now, Side::BOTH.map(board), Vec::new());
    }
}
