//! `battleship check`

use std::{io::Write, path::PathBuf};

use anyhow::Result;

use crate::cli::{
    bot_args::BotArgs,
    bot_check,
    rule_args::RuleArgs,
    terminal::{Reported, Stdout, is_closed_pipe, print_error},
};
use crate::{
    model::words::{counted, printable},
    player::{PlayerSpec, rules_for},
    script::{Limits, Lines, Script, check::check, draw_fleet},
};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  battleship check moves.txt --rules classic\n  battleship check 'exec:python3 bot.py'"
)]
pub(crate) struct CheckArgs {
    /// The scripts, or bots to play through two games; - is standard input
    #[arg(required = true, value_name = "SCRIPT|exec:COMMAND")]
    scripts: Vec<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    bots: BotArgs,
}

pub(crate) fn run(args: &CheckArgs) -> Result<()> {
    let mut all_legal = true;
    for path in &args.scripts {
        if let Some(bot) = path
            .to_str()
            .filter(|_| !path.exists())
            .and_then(|text| text.parse().ok())
            .filter(PlayerSpec::is_bot)
        {
            all_legal &= check_bot(bot, args)?;
            continue;
        }
        let lines = match path.to_str() {
            Some("-") => Ok(Lines::stdin(Limits::SCRIPT)),
            _ => Lines::open(path, Limits::SCRIPT),
        };
        let Ok(lines) = lines.inspect_err(|error| print_error(&error.clone().into())) else {
            all_legal = false;
            continue;
        };
        let name = printable(lines.name());
        let mut script = Script::new(lines);
        let rules = args.rules.rules(|| script.dims())?;
        let summary = check(script, rules, |fault| print_error(&fault.into()));
        all_legal &= summary.faults == 0;

        let verdict = match summary.faults {
            0 => "legal".to_owned(),
            faults => counted(faults, "fault"),
        };
        let crafts = counted(summary.layout.crafts().len(), "craft");
        let (board, shots) = (rules.grid(), counted(summary.shots, "shot"));
        let fleet = draw_fleet(&summary.layout);
        print(&format!("{name}: {verdict} on {board}; {crafts}, {shots}\n{fleet}"))?;
    }
    if all_legal { Ok(()) } else { Err(Reported.into()) }
}

fn check_bot(bot: PlayerSpec, args: &CheckArgs) -> Result<bool> {
    let rules = rules_for(std::slice::from_ref(&bot), args.rules.rules(|| None)?)?;
    let name = printable(&bot.to_string());
    let Ok((lines, has_passed)) = bot_check::check(bot, rules, &args.bots).inspect_err(print_error)
    else {
        return Ok(false);
    };
    let verdict = if has_passed { "sound" } else { "at fault" };
    print(&format!("{name}: {verdict} on {}\n  {}\n", rules.grid(), lines.join("\n  ")))?;
    Ok(has_passed)
}

/// With the reader gone, the exit code must still tell of faults.
fn print(text: &str) -> Result<()> {
    Stdout
        .write_all(text.as_bytes())
        .map_err(Into::into)
        .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}
