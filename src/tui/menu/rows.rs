//! What each page of the menu lists.

use std::path::PathBuf;

use super::settings::{Setting, about_rule_set};
use crate::{
    advice::Position,
    model::{CraftKind, Side, words::counted},
    script::spec::PERSON,
    storage::{Choices, history::Entry, labels::rules_in_words},
    tui::words::{cut, short},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Play,
    Watch,
    Resume(PathBuf),
    /// Open the adviser under the chosen rules.
    Advise,
    /// Open the adviser where it was left.
    ResumeAdvice,
    History,
    /// Ask for the path of a record, and replay it.
    Replay,
    /// One of the other games, by its index.
    Arcade(usize),
    Friend(Friend),
    Quit,
}

/// The ways to start a match with someone on another machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Friend {
    Host,
    Join,
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Main,
    HouseRules,
    Watch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum MenuAction {
    Choose(Choice),
    Change(Setting),
    Rename(Side),
    DrawShape,
    Open(Page),
}

#[derive(Clone)]
pub(super) struct Row {
    pub label: String,
    pub action: MenuAction,
    pub follows_gap: bool,
    /// A line to show under it.
    pub note: Option<&'static str>,
}

impl Row {
    fn new(label: impl Into<String>, action: MenuAction) -> Self {
        Self { label: label.into(), action, follows_gap: false, note: None }
    }

    fn field(title: &str, value: &str, action: MenuAction) -> Self {
        Self::new(format!("  {title:<11} {value}"), action)
    }

    fn after_gap(self) -> Self {
        Self { follows_gap: true, ..self }
    }

    pub fn resuming(entry: &Entry) -> Self {
        let [one, two] = entry.names.0.each_ref().map(|name| cut(&short(name), 12));
        let grid = entry.rules.grid();
        let shots = counted(entry.shots, "shot");
        let label = format!("Resume {one} against {two}: {grid}, {shots}, {}", entry.local_date());
        Self::new(label, MenuAction::Choose(Choice::Resume(entry.path.clone())))
    }

    pub fn with_advice(kept: Option<&Position>) -> Vec<Self> {
        let resume = kept.filter(|kept| !kept.is_empty()).map(|kept| {
            let marks = counted(kept.lines().count(), "mark");
            (
                format!("Resume the adviser: {}, {marks}", rules_in_words(kept.rules())),
                Choice::ResumeAdvice,
            )
        });
        let start =
            ("Get advice on a game played elsewhere, under these rules".to_owned(), Choice::Advise);
        let row = |(label, choice)| Self::new(label, MenuAction::Choose(choice));
        resume.into_iter().chain([start]).map(row).collect()
    }

    /// `was_host` is `Some` if a remote match is unfinished, and says whether we hosted it.
    pub fn with_friends(was_host: Option<bool>) -> Vec<Self> {
        let resume = was_host.map(|was_host| match was_host {
            true => ("Resume the match that you were hosting", Friend::Resume),
            false => ("Resume the match that you had joined", Friend::Resume),
        });
        let others = [
            ("Host a match for a friend, under these rules", Friend::Host),
            ("Join a friend's match, or watch one", Friend::Join),
        ];
        let row = |(label, friend)| Self::new(label, MenuAction::Choose(Choice::Friend(friend)));
        resume.into_iter().chain(others).map(row).collect()
    }
}

impl Page {
    /// The page's rows. The main page includes the `offered` rows and the other `games`.
    pub fn rows(self, choices: &Choices, offered: &[Row], games: &[&str]) -> Vec<Row> {
        let setting = |setting: Setting| {
            let (title, value) = setting.label(choices);
            Row::field(title, &format!("‹ {value} ›"), MenuAction::Change(setting))
        };
        let choose = |label: &str, choice| Row::new(label, MenuAction::Choose(choice));
        let name =
            |title, side| Row::field(title, &short(&choices.name(side)), MenuAction::Rename(side));
        let rules = rules_in_words(&choices.rules);
        let mut rows = Vec::new();
        match self {
            Self::Main => {
                rows.extend([
                    choose("Play Battleship", Choice::Play),
                    name("Your name", Side::One),
                ]);
                rows.push(setting(Setting::Opponent));
                rows.extend((choices.opponent == PERSON).then(|| name("Their name", Side::Two)));
                rows.push(Row { note: about_rule_set(choices), ..setting(Setting::RuleSet) });
                rows.push(Row::field("House rules", &rules, MenuAction::Open(Self::HouseRules)));
                let settings = rows.len();
                rows.extend_from_slice(offered);
                rows.push(choose("History: review, replay or export a match", Choice::History));
                rows[settings].follows_gap = true;
                rows.push(Row::new("Watch two computers", MenuAction::Open(Self::Watch)));
                rows.push(choose("Replay a record file", Choice::Replay));
                let game = |(at, title)| choose(&format!("Play {title}"), Choice::Arcade(at));
                rows.extend(games.iter().enumerate().map(game));
                rows.push(choose("Quit", Choice::Quit));
            }
            Self::HouseRules => {
                rows.extend([Setting::Size, Setting::Rows, Setting::Dims].map(setting));
                rows.extend([Setting::Touching, Setting::Turns, Setting::Answers].map(setting));
                rows.push(
                    Row::new("  Draw a shape of your own", MenuAction::DrawShape).after_gap(),
                );
                let mut shapes = choices.rules.sorted_fleet();
                shapes.retain(|kind| kind.is_custom());
                shapes.dedup();
                let kinds = shapes.iter().chain(CraftKind::ALL);
                rows.extend(kinds.map(|&kind| setting(Setting::Crafts(kind))));
                rows.push(Row::new("Done", MenuAction::Open(Self::Main)).after_gap());
            }
            Self::Watch => {
                rows.push(choose(&format!("Watch a match: {rules}"), Choice::Watch));
                rows.extend(Side::BOTH.map(Setting::Watched).map(setting));
                rows.push(Row::new("Back", MenuAction::Open(Self::Main)).after_gap());
            }
        }
        rows
    }
}
