//! The command line: a file for each subcommand.

mod args;
mod bot_args;
mod check;
mod gif_file;
mod odds;
mod outputs;
mod play;
mod progress;
mod replay;
mod resume;
mod rule_args;
#[cfg(feature = "tui")]
mod screens;
mod series_args;
mod session;
mod sim;
mod terminal;
mod tournament;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::system::interrupt;
use args::{Cli, Subcommand};
use terminal::{Interrupted, Reported, UsageError};

/// Runs the `battleship` program with the process's arguments.
///
/// It takes over Ctrl-C and the standard streams, so call it from `main`, once.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    terminal::choose_colour(cli.color);
    terminal::choose_ascii(cli.ascii);
    match interrupt::watch_signals().map_err(Into::into).and_then(|()| dispatch(cli)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => interrupt::INTERRUPTED.into(),
        Err(error) => {
            if !error.is::<Reported>() {
                terminal::print_error(&error);
            }
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    match cli.command {
        None if cli.play.names_no_player() => start_menu(),
        None => play::run(cli.play),
        Some(Subcommand::Check(args)) => check::run(&args),
        Some(Subcommand::Replay(args)) => replay::run(&args),
        Some(Subcommand::Resume(args)) => resume::run(args),
        Some(Subcommand::Sim(args)) => sim::run(&args),
        Some(Subcommand::Odds(args)) => odds::run(&args),
        Some(Subcommand::Tournament(args)) => tournament::run(&args),
        Some(Subcommand::Completions { shell }) => {
            // The generator panics on a write error, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "battleship", &mut script);
            Ok(terminal::Stdout.write_all(&script)?)
        }
    }
}

/// On a terminal, the menu; elsewhere, the usage.
fn start_menu() -> Result<()> {
    #[cfg(feature = "tui")]
    if terminal::obstacle_to_full_screen(true).is_none() {
        return screens::menu();
    }
    _ = write!(anstream::stderr(), "{}", Cli::command().render_help().ansi());
    Err(terminal::usage("name two players with --p1 and --p2, or a command"))
}
