//! The start menu.

use std::path::PathBuf;

use ratatui::{style::Stylize, text::Line};

use super::{Flow, Input, Screen, frame::Frame, panels::short_name};
use crate::{
    model::{
        Battle, Dims, Rules, Side,
        words::{counted, printable},
    },
    player,
    script::spec::PERSON,
    strategy::Placer,
};

/// Each opponent's spec, and how the menu describes it.
fn opponents() -> Vec<(&'static str, &'static str)> {
    player::levels().chain([(PERSON, "A friend at this keyboard")]).collect()
}

const RULE_SETS: [(&str, &str); 3] = [
    ("course", "Course: crafts never touch"),
    ("classic", "Classic: five ships, which may touch"),
    ("russian", "Russian: ten ships, and a hit shoots again"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Battle {
        opponent: &'static str,
        name: String,
        rules: Rules,
    },
    Resume(PathBuf),
    /// One of the other games, by its place in the list given.
    Arcade(usize),
    #[cfg(feature = "server")]
    Friend(Friend),
    Quit,
}

/// The ways into a match with someone on another machine.
#[cfg(feature = "server")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Friend {
    Host,
    Join,
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Setting {
    Opponent,
    Rules,
    Size,
    Dims,
}

#[derive(Clone, Debug)]
enum Row {
    Start,
    Setting(Setting),
    Other(String, Choice),
}

pub(crate) struct Menu {
    other_games: Vec<&'static str>,
    friends: Vec<Row>,
    rows: Vec<Row>,
    selected: usize,
    opponent: usize,
    rule_set: usize,
    rules: Rules,
    message: String,
}

impl Menu {
    pub fn new(other_games: Vec<&'static str>) -> Self {
        let mut menu = Self {
            other_games,
            friends: Vec::new(),
            rows: Vec::new(),
            selected: 0,
            opponent: 1,
            rule_set: 0,
            rules: Rules::course(),
            message: String::new(),
        };
        menu.reopen(Vec::new(), String::new());
        menu
    }

    /// From the next [`Menu::reopen`] on. If a match was left unfinished, `was_host` tells in which role.
    #[cfg(feature = "server")]
    pub fn offer_friends(&mut self, was_host: Option<bool>) {
        let resume = was_host.map(|was_host| match was_host {
            true => ("Resume the match that you were hosting", Friend::Resume),
            false => ("Resume the match that you had joined", Friend::Resume),
        });
        let others = [
            ("Host a match for a friend, under these rules", Friend::Host),
            ("Join a friend's match, or watch one", Friend::Join),
        ];
        let row = |(label, friend): (&str, _)| Row::Other(label.to_owned(), Choice::Friend(friend));
        self.friends = resume.into_iter().chain(others).map(row).collect();
    }

    #[cfg(feature = "server")]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Lists these unfinished matches, and keeps the settings as they were.
    pub fn reopen(&mut self, unfinished: Vec<(PathBuf, Battle)>, message: String) {
        let resume = |(path, battle): (PathBuf, Battle)| {
            let ([one, two], shots) = (
                Side::BOTH.map(|side| known_as(&battle, side)),
                counted(battle.shots().len(), "shot"),
            );
            Row::Other(
                format!("Resume {one} against {two}: {}, {shots}", battle.rules().grid()),
                Choice::Resume(path),
            )
        };
        self.rows = vec![Row::Start];
        self.rows.extend(
            [Setting::Opponent, Setting::Rules, Setting::Size, Setting::Dims].map(Row::Setting),
        );
        self.rows.extend(unfinished.into_iter().map(resume));
        self.rows.extend(self.friends.clone());
        let game = |(at, title)| Row::Other(format!("Play {title}"), Choice::Arcade(at));
        self.rows.extend(self.other_games.iter().enumerate().map(game));
        self.rows.push(Row::Other("Quit".to_owned(), Choice::Quit));
        (self.selected, self.message) = (0, message);
    }

    fn change(&mut self, setting: Setting, by: i32) {
        let cycle = |at: usize, len: usize| (at as i32 + by).rem_euclid(len as i32) as usize;
        let (mut size, mut dims) = (self.rules.size(), self.rules.dims());
        match setting {
            Setting::Opponent => return self.opponent = cycle(self.opponent, opponents().len()),
            Setting::Rules => self.rule_set = cycle(self.rule_set, RULE_SETS.len()),
            Setting::Size => {
                size = size
                    .saturating_add_signed(by as i8)
                    .clamp(*Rules::SIZES.start(), *Rules::SIZES.end())
            }
            Setting::Dims => dims = if dims == Dims::Two { Dims::Three } else { Dims::Two },
        }
        let wanted = RULE_SETS[self.rule_set]
            .0
            .parse::<Rules>()
            .unwrap_or_default()
            .with_dims(dims)
            .with_size(size)
            .into_iter();
        self.rules = wanted
            .flat_map(Rules::growing)
            .find(|&rules| Placer::check(rules).is_ok())
            .unwrap_or(self.rules);
        if self.rules.size() > size {
            self.message = format!("This fleet needs a side of at least {}.", self.rules.size());
        }
    }

    fn activate(&self) -> Choice {
        match &self.rows[self.selected] {
            Row::Other(_, choice) => choice.clone(),
            Row::Start | Row::Setting(_) => {
                let (opponent, _) = opponents()[self.opponent];
                let name = match opponent {
                    PERSON => "Player 2".to_owned(),
                    level => level[..1].to_uppercase() + &level[1..],
                };
                Choice::Battle { opponent, name, rules: self.rules }
            }
        }
    }

    fn label(&self, row: &Row) -> String {
        let (title, value) = match row {
            Row::Start => return "Play Battleship".to_owned(),
            Row::Other(label, _) => return label.clone(),
            Row::Setting(Setting::Opponent) => {
                ("Opponent", opponents()[self.opponent].1.to_owned())
            }
            Row::Setting(Setting::Rules) => ("Rules", RULE_SETS[self.rule_set].1.to_owned()),
            Row::Setting(Setting::Size) => ("Size", self.rules.grid().to_string()),
            Row::Setting(Setting::Dims) => ("Board", self.rules.dims().to_string()),
        };
        format!("  {title:<9}‹ {value} ›")
    }
}

impl Screen for Menu {
    type Outcome = Choice;

    fn handle(&mut self, input: Input) -> Flow<Choice> {
        self.message.clear();
        let (dx, dy) = match input {
            Input::Enter | Input::Char(' ') => return Ok(Some(self.activate())),
            Input::Escape | Input::Char('q') => return Ok(Some(Choice::Quit)),
            Input::Pick(row) if matches!(self.rows[row], Row::Setting(_)) => {
                (1, row as i32 - self.selected as i32)
            }
            Input::Pick(row) => {
                self.selected = row;
                return Ok(Some(self.activate()));
            }
            Input::Arrow(dx, dy) => (dx, dy),
            Input::Char('h') => (-1, 0),
            Input::Char('l') => (1, 0),
            Input::Char('k') => (0, -1),
            Input::Char('j') | Input::Tab => (0, 1),
            _ => (0, 0),
        };
        self.selected = (self.selected as i32 + dy).rem_euclid(self.rows.len() as i32) as usize;
        if let (Row::Setting(setting), -1 | 1) = (&self.rows[self.selected], dx) {
            self.change(*setting, dx);
        }
        Ok(None)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        const SHIP: [&str; 4] = [
            r"            __|__",
            r"    ==__ __|_o_o_|__ __==      B A T T L E S H I P",
            r"  \-------------------------/",
            r"~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
        ];
        frame.limit(64, self.rows.len() as u16 + 10);
        frame.footer(
            self.message.clone().bold().into(),
            &[("Enter", "play"), ("↑↓", "choose"), ("←→", "change"), ("q", "quit")],
        );
        let banner =
            frame.take_top(frame.area.height.saturating_sub(self.rows.len() as u16 + 2).min(5));
        frame.write(
            banner,
            SHIP.map(
                |row| if row.starts_with('~') { row.blue().into() } else { row.bold().into() },
            ),
        );
        for (at, row) in self.rows.iter().enumerate() {
            if at > 0 && matches!(self.rows[at - 1], Row::Setting(Setting::Dims)) {
                frame.take_top(1);
            }
            let line = match at == self.selected {
                true => Line::from(format!("> {} ", self.label(row)).bold().reversed()),
                false => Line::from(format!("  {}", self.label(row))),
            };
            let area = frame.take_top(1);
            frame.write(area, [line]);
            frame.on_click(area, Input::Pick(at));
        }
    }
}

/// A computer under a default name is better known by its kind.
fn known_as(battle: &Battle, side: Side) -> String {
    let contestant = battle.contestant(side);
    match contestant.kind().strip_prefix("Player") {
        Some(kind) if !contestant.is_person() && contestant.name().starts_with("Player ") => {
            printable(kind)
        }
        _ => short_name(contestant),
    }
}
