//! A subcommand for each game of the registry.

use std::{collections::BTreeMap, io::Write};

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, builder::PossibleValuesParser, value_parser};

use crate::cli::{
    full_screen,
    terminal::{Stdout, note, usage},
};
use crate::{
    arcade::{Controls, GameKind, GameOption, LoggedGame, Options, Values},
    model::words::joined,
    prompt::{ask, say},
    strategy::fresh_seed,
};

pub(crate) fn command(kind: &GameKind) -> Command {
    let seed =
        Arg::new("seed").long("seed").value_name("S").help("The computer's seed [default: drawn]");
    let lines = Arg::new("lines").long("lines").help("Play by line prompts, even on a terminal");
    Command::new(kind.name)
        .about(format!("Play {}", kind.title))
        .after_help(kind.about)
        .args(kind.options.iter().map(flag))
        .arg(seed.value_parser(value_parser!(i64)).allow_negative_numbers(true))
        .arg(lines.action(clap::ArgAction::SetTrue))
}

fn flag(option: &GameOption) -> Arg {
    let flag =
        Arg::new(option.name).long(option.name).help(option.help).default_value(option.default);
    match &option.values {
        Values::Choice(choices) => {
            flag.value_parser(PossibleValuesParser::new(*choices)).ignore_case(true)
        }
        Values::Number(range) => flag.value_name("N").help(format!(
            "{}, {} to {}",
            option.help,
            range.start(),
            range.end()
        )),
        Values::Text => flag,
    }
}

pub(crate) fn run(kind: &GameKind, matches: &ArgMatches) -> Result<()> {
    let value = |option: &GameOption| {
        Some((option.name.to_owned(), matches.get_one::<String>(option.name)?.clone()))
    };
    let given: BTreeMap<_, _> = kind.options.iter().filter_map(value).collect();
    let seed = matches.get_one::<i64>("seed").copied();
    let options = Options::check(&kind.options, &given, seed.unwrap_or_else(fresh_seed))
        .map_err(|refusal| usage(refusal.to_string()))?;
    let last_seed = if matches.get_flag("lines") || full_screen::obstacle(true).is_some() {
        play_by_lines(kind, &options).map(|()| options.seed())?
    } else {
        full_screen::arcade(kind, options)?
    };
    if seed != Some(last_seed) {
        note(format!("the seed was {last_seed}"));
    }
    Ok(())
}

fn play_by_lines(kind: &GameKind, options: &Options) -> Result<()> {
    let mut logged = LoggedGame::start(kind, options)?;
    let question = match kind.controls {
        Controls::Cells => "Your cell, such as B2:",
        Controls::Steps => "Your step, W, A, S or D:",
        Controls::Text => "Your move:",
    };
    say(kind.about);
    loop {
        let board = logged.game().board();
        let letters = ('A'..).take(board.first().map_or(0, |row| row.chars().count()));
        let rows = (1..)
            .zip(&board)
            .map(|(number, row)| format!("{number:>2} {}\n", joined(row.chars(), " ")));
        writeln!(
            Stdout,
            "   {}\n{}{}",
            joined(letters, " "),
            rows.collect::<String>(),
            logged.status()
        )?;
        if logged.has_ended() {
            return Ok(());
        } else if ask(question, |answer| {
            logged.play(answer).map_err(|refusal| refusal.to_string())
        })?
        .is_none()
        {
            note("the game is unfinished");
            return Ok(());
        }
    }
}
