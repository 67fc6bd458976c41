//! Doing what is chosen in the start menu.

#[cfg_attr(not(feature = "server"), path = "no_friends.rs")]
mod friends;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{
    bot_args::BotArgs,
    commands,
    full_screen::{advise, arcade, history, show, watch_recorded},
    matches::MatchRunner,
    outputs::OutputArgs,
    terminal::Interrupted,
};
use crate::{
    advice::Given,
    arcade::{Options, Registry},
    model::{BySide, Rules, Side, Viewer, words::printable},
    player::Level,
    script::{record::Record, spec::PERSON},
    storage::{self, Choices, history::unfinished},
    strategy::fresh_seed,
    tui::{Choice, HistoryAction, Menu, Question},
};

const MAX_RESUMABLE: usize = 4;

pub(super) fn run(registry: &Registry) -> Result<()> {
    let (mut choices, mut message) = match Choices::load() {
        Ok(choices) => (choices, String::new()),
        Err(error) => (Choices::default(), error.to_string()),
    };
    let games = registry.kinds().iter().map(|kind| kind.title).collect();
    let mut menu = Menu::new(choices.clone(), games);
    loop {
        menu.reopen(&unfinished(MAX_RESUMABLE), printable(&message));
        friends::offer(&mut menu);
        menu.offer_advice(storage::position::load().ok().flatten().as_ref());
        let choice = show(&mut menu);
        message.clear();
        if menu.choices != choices {
            choices = menu.choices.clone();
            if let Err(error) = choices.save() {
                message = format!("Your choices cannot be saved: {error}");
            }
        }
        let done = match choice? {
            Choice::Quit => return Ok(()),
            Choice::Play => play(&choices),
            Choice::Watch => start(
                choices.watched.0.each_ref().map(String::as_str),
                ["Player 1", "Player 2"],
                &choices,
            ),
            Choice::Resume(path) => resume(&path),
            Choice::Advise => start_adviser(Some(choices.rules)),
            Choice::ResumeAdvice => start_adviser(None),
            Choice::History => browse_history(),
            Choice::Replay => replay_a_file(),
            Choice::Arcade(at) => registry.kinds().iter().skip(at).take(1).try_for_each(|kind| {
                arcade(kind, Options::check(&kind.options, &Default::default(), fresh_seed())?)
                    .map(drop)
            }),
            Choice::Friend(choice) => friends::run(choice, &mut menu.choices, registry),
        };
        message = error_message(done)?.unwrap_or(message);
    }
}

/// Turns a failure into a message for the menu. Ctrl-C stays an error, and closes the menu.
fn error_message(done: Result<()>) -> Result<Option<String>> {
    match done {
        Err(error) if error.is::<Interrupted>() => Err(error),
        done => Ok(done.err().map(|error| format!("{error:#}"))),
    }
}

fn play(choices: &Choices) -> Result<()> {
    let opponent = match choices.opponent.as_str() {
        PERSON => choices.name(Side::Two),
        level => level[..1].to_uppercase() + &level[1..],
    };
    start([PERSON, &choices.opponent], [&choices.name(Side::One), &opponent], choices)
}

fn start([one, two]: [&str; 2], names: [&str; 2], choices: &Choices) -> Result<()> {
    let specs = BySide([one.parse()?, two.parse()?]);
    let output = OutputArgs::full_screen();
    MatchRunner::start(specs, names, |_| Ok(choices.rules), &output, &BotArgs::default())?.run()
}

/// Without `rules`, it opens the kept position.
fn start_adviser(rules: Option<Rules>) -> Result<()> {
    advise(commands::advise::open(Given { rules, letters: None }, Level::Expert, None)?)
}

fn resume(path: &Path) -> Result<()> {
    MatchRunner::resume(path, [None, None], &OutputArgs::full_screen(), &BotArgs::default())?.run()
}

fn browse_history() -> Result<()> {
    let (mut row, mut notice) = (0, None);
    while let Some(action) = history(&mut row, notice)? {
        notice = error_message(match action {
            HistoryAction::Resume(path) => resume(&path),
            HistoryAction::Replay(record) => replay(&record),
        })?;
    }
    Ok(())
}

fn replay(record: &Record) -> Result<()> {
    watch_recorded(record.battle(), (Viewer::Onlooker, None))
}

fn replay_a_file() -> Result<()> {
    let read = |typed: &str| {
        // A file that is dragged onto a terminal arrives with shell quoting.
        let unquoted = shlex::split(typed).unwrap_or_default().join(" ");
        let at_home = unquoted.strip_prefix("~/").zip(std::env::home_dir());
        let paths = [
            typed.trim().into(),
            at_home.map_or(unquoted.clone().into(), |(rest, home)| home.join(rest)),
        ];
        let path = paths
            .into_iter()
            .find(|path: &PathBuf| path.is_file())
            .ok_or("there is no such file")?;
        Record::open(path).map_err(|error| error.to_string())
    };
    show(&mut Question::new("The path of the record", read))?.iter().try_for_each(replay)
}
