//! The command line: a file for each subcommand.

mod args;
mod check;
mod gif_file;
mod odds;
mod outputs;
mod play;
mod progress;
mod replay;
mod resume;
mod rule_args;
mod series_args;
mod sim;
mod terminal;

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
        None => play::run(&cli.play),
        Some(Subcommand::Check(args)) => check::run(&args),
        Some(Subcommand::Replay(args)) => replay::run(&args),
        Some(Subcommand::Resume(args)) => resume::run(&args),
        Some(Subcommand::Sim(args)) => sim::run(&args),
        Some(Subcommand::Odds(args)) => odds::run(&args),
        Some(Subcommand::Completions { shell }) => {
            // The generator panics on a write error, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "battleship", &mut script);
            Ok(terminal::Stdout.write_all(&script)?)
        }
    }
}
