//! `battleship engine`

use std::io::{self, Write};

use anyhow::Result;

use crate::{
    cli::terminal::{Stdout, print_error, usage},
    engine::Engine,
    model::words::joined,
    player::{Level, PlayerSpec},
    script::{
        Limits, Line,
        text::{LineError, Splitter},
    },
};

const EXAMPLES: &str = "\
Examples:
  battleship check \"exec:battleship engine admiral\"
  printf 'game size=10\\nturn\\n' | battleship engine expert --names";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct EngineArgs {
    /// A built-in player, such as admiral or expert:7
    spec: PlayerSpec,
    /// Answer with the names of cells, such as B4, instead of numbers
    #[arg(long)]
    names: bool,
}

pub(crate) fn run(args: &EngineArgs) -> Result<()> {
    let PlayerSpec::Computer { level, seed } = args.spec else {
        return Err(usage(format!("an engine is one of {}", joined(Level::ALL, ", "))));
    };
    let mut engine = Engine::new(level, seed, args.names);
    let mut splitter = Splitter::new(Limits::SCRIPT.line_bytes());
    let mut stdin = io::stdin().lock();
    let mut number = 1;
    let mut is_in_long_line = false;
    loop {
        let text = match splitter.next_line(&mut stdin) {
            Ok(text) => text.or_else(|| splitter.last_line()),
            Err(LineError::Io(error)) => return Err(error.into()),
            Err(LineError::TooLong { has_ended, .. }) => {
                if !is_in_long_line {
                    let limit = Limits::SCRIPT.line_kib;
                    print_error(&anyhow::anyhow!("line {number} is over the limit of {limit} KiB"));
                }
                is_in_long_line = !has_ended;
                number += usize::from(has_ended);
                continue;
            }
        };
        let Some(text) = text else { return Ok(()) };
        let line = Line::new(
            number,
            if std::mem::take(&mut is_in_long_line) { String::new() } else { text },
        );
        number += 1;
        let response = engine.read(&line);
        response.error.into_iter().for_each(|error| print_error(&anyhow::anyhow!(error)));
        Stdout.write_all(
            response.answer.iter().map(|line| format!("{line}\n")).collect::<String>().as_bytes(),
        )?;
        Stdout.flush()?;
        if response.is_last {
            return Ok(());
        }
    }
}
