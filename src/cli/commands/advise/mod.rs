//! `battleship advise`

mod prompts;
mod text;

use std::{
    io::{IsTerminal, Write, stdin},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use crate::{
    advice::{Given, LIMITS, Letters, MAX_SHOTS, Position, editor::Editor, suggest_fleet},
    api::advice::{AdviceBody, FleetBody},
    cli::{full_screen, rule_args::RuleArgs, terminal::Stdout},
    model::{Rules, words::visible},
    player::{Level, file::STDIN},
    script::Lines,
    storage,
    strategy::{Placer, fresh_seed},
};

const EXAMPLES: &str = "\
Examples:
  battleship advise --rules hasbro --letters rows
  battleship advise position.txt
  printf 'E5 miss\\nF6 hit\\n' | battleship advise - --json
  battleship advise --hide";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("rules", |arg| arg.help("The rule set, which the other flags change [default: classic]")))]
#[command(mut_arg("dims", |arg| arg.help("A flat board or a cube [default: 2]")))]
pub(crate) struct AdviseArgs {
    /// A list of shots or a picture of the board; - reads standard input [default: ask shot by shot]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// The player whose shot to advise
    #[arg(long = "as", value_name = "LEVEL", default_value = "expert")]
    level: Level,
    /// Advise a salvo of this many shots [default: 1, or the whole fleet's when asking under salvo turns]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_SHOTS as i64))]
    shots: Option<u8>,
    /// What the letter of a cell names. The boxed game has rows [default: columns, or as last time when asking]
    #[arg(long, value_name = "WHICH")]
    #[arg(value_parser = PossibleValuesParser::new(Letters::NAMES).try_map(|name| name.parse::<Letters>()))]
    letters: Option<Letters>,
    /// Suggest where to hide your own fleet instead
    #[arg(long, conflicts_with_all = ["file", "shots", "level"])]
    hide: bool,
    /// Ask by line prompts, without the full screen
    #[arg(long, conflicts_with_all = ["file", "json", "hide"])]
    prompts: bool,
    /// Print JSON. Without a FILE, the position comes from standard input
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: &AdviseArgs) -> Result<()> {
    let given = Given { rules: args.rules.over_classic()?, letters: args.letters };
    let shots = args.shots.map(usize::from);
    let lines = match &args.file {
        _ if args.hide => return suggest(given, args.json),
        Some(path) if path != Path::new(STDIN) => Lines::open(path, LIMITS)?,
        Some(_) => Lines::stdin(LIMITS),
        None if args.json && stdin().is_terminal() => Lines::of_text("", "", LIMITS),
        None if args.json => Lines::stdin(LIMITS),
        // What another program pipes in must not be mixed into a person's game.
        None if !args.prompts && !stdin().is_terminal() => {
            let position = empty_position(given)?;
            return prompts::run(Editor::new(position, args.level, shots), |_| Ok(()));
        }
        None => {
            let editor = open(given, args.level, shots)?;
            return match args.prompts || full_screen::obstacle(true).is_some() {
                true => prompts::run(editor, storage::position::keep),
                false => full_screen::advise(editor),
            };
        }
    };
    let name = visible(lines.name());
    let position = Position::from_lines(lines, given)?;
    let advice = position.advise_as(args.level, shots.unwrap_or(1));
    let advice = advice.map_err(|fault| match fault.line() {
        Some(_) => anyhow!("{name}, {fault}"),
        None => fault.into(),
    })?;
    match args.json {
        true => writeln!(Stdout, "{}", json!(AdviceBody::new(&position, &advice)))?,
        false => write!(Stdout, "{}", text::advice(&position, &advice, advice.shots()))?,
    }
    Ok(())
}

fn suggest(given: Given, as_json: bool) -> Result<()> {
    let layout = suggest_fleet(given.rules.unwrap_or_else(Rules::classic), fresh_seed())?;
    let letters = given.letters.unwrap_or_default();
    match as_json {
        true => writeln!(Stdout, "{}", json!(FleetBody::new(&layout, letters)))?,
        false => write!(Stdout, "{}", text::fleet(&layout, letters))?,
    }
    Ok(())
}

fn empty_position(given: Given) -> Result<Position> {
    let rules = given.rules.unwrap_or_else(Rules::classic);
    Placer::check(rules)?;
    Ok(Position::new(rules).with_letters(given.letters.unwrap_or_default()))
}

/// Opens the kept position. If other rules are given it starts on an empty board, and undo leads back.
pub(in crate::cli) fn open(given: Given, level: Level, shots: Option<usize>) -> Result<Editor> {
    let kept = storage::position::load().map_err(|error| {
        anyhow!("cannot read the kept position: {error}; mend that file or delete it")
    })?;
    let empty = empty_position(Given {
        rules: given.rules.or(kept.as_ref().map(|kept| *kept.rules())),
        letters: given.letters.or(kept.as_ref().map(Position::letters)),
    })?;
    let (rules, letters) = (*empty.rules(), empty.letters());
    let editor = |position: Position| Editor::new(position.with_letters(letters), level, shots);
    Ok(match kept {
        Some(kept) if kept.rules().plays_like(&rules) => editor(kept),
        Some(kept) if !kept.is_empty() => editor(empty).after(kept),
        _ => editor(empty),
    })
}
