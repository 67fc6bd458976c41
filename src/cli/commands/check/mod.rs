//! `battleship check`

mod entry;
mod report;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::{
    cli::{
        bot_args::{BotArgs, Stakes},
        bot_check,
        contest::{export::Export, folder, spreadsheet::CsvStyle},
        outputs::{refuse_clashes, takes_standard_output},
        rule_args::RuleArgs,
        series_args::game_count,
        terminal::{Reported, Stdout, has_reader_gone, is_closed_pipe, print_error},
    },
    model::{Dims, Rules, words::printable_json},
    player::{PlayerSpec, rules_for, usual_dims},
    script::{Limits, Lines, Script, check::check},
    system::output_kind::OutputKind,
};
use entry::Entry;

const EXAMPLES: &str = "\
Examples:
  battleship check moves.txt --rules classic
  battleship check class/ --csv marks.csv
  battleship check 'exec:python3 bot.py'";

/// More scripts than this are a class: their fleets would bury the errors, and flags that suit one
/// of them are no help.
const MAX_IN_DETAIL: usize = 3;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CheckArgs {
    /// Scripts, folders of scripts, or bots to try out; - is standard input
    #[arg(required = true, value_name = "PATH|exec:COMMAND")]
    paths: Vec<PathBuf>,

    /// How many games a bot plays [default: 300, or as many as fit in 10 s]
    #[arg(long, value_name = "N", value_parser = game_count())]
    games: Option<u64>,

    /// Print the findings as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Write the findings for a spreadsheet
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    csv: Option<PathBuf>,

    #[command(flatten)]
    csv_style: CsvStyle,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    bots: BotArgs,
}

pub(crate) fn run(args: &CheckArgs) -> Result<()> {
    let is_mark = |path: &Path| args.paths.len() > 1 && folder::is_download_mark(path);
    let paths = args.paths.iter().filter(|path| !is_mark(path));
    let mut specs = paths.map(|path| specs_at(path)).collect::<Result<Vec<_>>>()?.concat();
    let inputs: Vec<_> = specs.iter().flat_map(PlayerSpec::input_files).collect();
    refuse_clashes(&inputs, &Vec::from_iter(args.csv.iter().chain(&args.bots.log).cloned()))?;
    let is_text = !takes_standard_output(args.csv.as_slice(), args.json)? && !args.json;
    let csv = args.csv.as_deref().map(|path| Export::create(path, OutputKind::Csv)).transpose()?;

    let (shared_dims, is_detailed) = (shared_dims(&specs), specs.len() <= MAX_IN_DETAIL);
    let stakes = Stakes { files: Vec::from_iter(args.csv.clone()), ..Stakes::default() };
    let referee = args.bots.engage(&mut specs, &stakes)?;
    let mut entries = Vec::new();
    for spec in &specs {
        let entry = match spec.script_path() {
            Some(path) => check_script(&path, args, shared_dims, is_detailed)?,
            None => {
                let rules =
                    rules_for(std::slice::from_ref(spec), args.rules.rules(|| shared_dims)?)?;
                referee.begin()?;
                check_bot(spec, rules, args.games)
            }
        };
        if is_text {
            entry.diagnostics.iter().for_each(print_error);
            print(if is_detailed || spec.is_bot() { &entry.details } else { "" })?;
        }
        entries.push(entry);
        if csv.is_none() && has_reader_gone() {
            break;
        }
    }

    csv.map(|csv| csv.save(|file| report::write_csv(&entries, args.csv_style, file)))
        .transpose()?;
    referee.finish()?;
    if args.json {
        print(&(printable_json(&report::json(&entries)) + "\n"))?;
    } else if is_text && specs.len() > 1 {
        print(&report::table(&entries))?;
    }
    if entries.iter().all(Entry::is_ok) { Ok(()) } else { Err(Reported.into()) }
}

/// The scripts of a folder, or else one script or bot.
fn specs_at(path: &Path) -> Result<Vec<PlayerSpec>> {
    let bot = path.to_str().and_then(|text| text.parse().ok()).filter(PlayerSpec::is_bot);
    let scripts = match bot {
        Some(bot) if !path.exists() => return Ok(vec![bot]),
        _ if path.is_dir() => folder::scripts_in(path)?,
        _ => vec![path.to_owned()],
    };
    scripts.iter().map(|path| Ok(PlayerSpec::of_script(path)?)).collect()
}

/// Those that a tournament of several would have. A pipe can be read only once, so it has no say.
fn shared_dims(specs: &[PlayerSpec]) -> Option<Dims> {
    let is_file = |spec: &&PlayerSpec| spec.script_path().is_some_and(|path| path.is_file());
    let readable = specs.iter().filter(is_file).filter_map(|spec| spec.preloaded().ok());
    (specs.len() > 1).then(|| usual_dims(readable))?
}

fn check_script(
    path: &Path,
    args: &CheckArgs,
    shared_dims: Option<Dims>,
    offers_flags: bool,
) -> Result<Entry> {
    let lines = match path.to_str() {
        Some("-") => Ok(Lines::stdin(Limits::SCRIPT)),
        _ => Lines::open(path, Limits::SCRIPT),
    };
    let (name, mut script) = match lines {
        Ok(lines) => (lines.name().to_owned(), Script::new(lines)),
        Err(error) => return Ok(Entry::unreadable(path.display().to_string(), error)),
    };
    let rules = args.rules.rules(|| script.dims())?;
    let tournament = args.rules.rules(|| shared_dims.or(Some(rules.dims())))?;
    let mut findings = check(script, rules, tournament.dims());
    if let Some((last, hint)) = findings.errors.last_mut().zip(findings.hint.take())
        && offers_flags
    {
        last.add_fix(hint);
    }
    Ok(Entry::of_script(name, findings))
}

fn check_bot(bot: &PlayerSpec, rules: Rules, games: Option<u64>) -> Entry {
    match bot_check::check(bot, rules, games) {
        Ok(trial) => Entry::of_bot(bot.to_string(), &rules, trial),
        Err(error) => Entry::unstarted(bot.to_string(), error),
    }
}

/// With the reader gone, the exit code must still tell of faults.
fn print(text: &str) -> Result<()> {
    Stdout
        .write_all(text.as_bytes())
        .map_err(Into::into)
        .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}
