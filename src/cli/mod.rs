//! The command line: its flags, its outputs, and in `commands` a file for each subcommand.

mod args;
mod bot_args;
mod bot_check;
mod commands;
#[cfg_attr(not(feature = "tui"), path = "absent/full_screen.rs")]
mod full_screen;
mod gif_file;
mod heat_map;
mod matches;
#[cfg_attr(not(feature = "tui"), path = "absent/menu.rs")]
mod menu;
#[cfg_attr(not(feature = "server"), path = "absent/online.rs")]
mod online;
mod outputs;
mod progress;
mod report_args;
mod rule_args;
mod series_args;
mod terminal;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use crate::{arcade::Registry, system::interrupt};
use args::{Cli, Subcommand};
use commands::{
    advise, arcade, check, engine, forget, history, odds, play, replay, resume, review, sim,
    standings, tournament,
};
use terminal::{Interrupted, Reported, UsageError};

/// Runs the `battleship` program with the process's arguments.
///
/// It takes over Ctrl-C and the standard streams, so call it from `main`, once.
pub fn run() -> ExitCode {
    run_with(Registry::default())
}

/// Like [`run`], with these [arcade games](crate::arcade) on the command line, in the menu and on the server.
pub fn run_with(registry: Registry) -> ExitCode {
    let matches = command(&registry).try_get_matches();
    let matches = matches.unwrap_or_else(|error| terminal::with_printable_arguments(error).exit());
    terminal::choose_colour(matches.get_one("color").copied().unwrap_or_default());
    terminal::choose_ascii(matches.get_flag("ascii"));
    match interrupt::watch_signals().map_err(Into::into).and_then(|()| dispatch(&matches, registry))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => interrupt::exit_code().into(),
        Err(error) => {
            if !error.is::<Reported>() {
                terminal::print_error(&error);
            }
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

fn command(registry: &Registry) -> clap::Command {
    Cli::command().subcommands(registry.kinds().iter().map(arcade::command))
}

fn dispatch(matches: &ArgMatches, registry: Registry) -> Result<()> {
    for kind in registry.kinds().iter() {
        if let Some(matches) = matches.subcommand_matches(kind.name) {
            return arcade::run(kind, matches);
        }
    }
    let cli = Cli::from_arg_matches(matches)?;
    match cli.command {
        None if cli.play.names_no_player() => start_menu(&registry),
        None => play::run(cli.play),
        Some(Subcommand::Online(command)) => command.run(registry),
        Some(Subcommand::Advise(args)) => advise::run(&args),
        Some(Subcommand::Engine(args)) => engine::run(&args),
        Some(Subcommand::Check(args)) => check::run(&args),
        Some(Subcommand::Replay(args)) => replay::run(&args),
        Some(Subcommand::Review(args)) => review::run(&args),
        Some(Subcommand::Resume(args)) => resume::run(args),
        Some(Subcommand::History(args)) => history::run(&args),
        Some(Subcommand::Forget(args)) => forget::run(&args),
        Some(Subcommand::Sim(args)) => sim::run(&args),
        Some(Subcommand::Odds(args)) => odds::run(&args),
        Some(Subcommand::Standings(args)) => standings::run(&args),
        Some(Subcommand::Tournament(args)) => tournament::run(&args),
        Some(Subcommand::Completions { shell }) => {
            // The generator panics on a write error, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(&registry), "battleship", &mut script);
            Ok(terminal::Stdout.write_all(&script)?)
        }
    }
}

/// On a terminal, the menu; elsewhere, the usage.
fn start_menu(registry: &Registry) -> Result<()> {
    if full_screen::obstacle(true).is_none() {
        return menu::run(registry);
    }
    _ = write!(anstream::stderr(), "{}", command(registry).render_help().ansi());
    Err(terminal::usage("name two players with --p1 and --p2, or a command"))
}
