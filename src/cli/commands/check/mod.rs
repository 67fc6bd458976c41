//! `battleship check`

mod entry;
mod report;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::{
    arena::folder,
    bots::{PlayerMaker, Stakes, rules_for, usual_dims},
    cli::{
        bot_args::BotArgs,
        bot_check,
        outputs::takes_standard_output,
        rule_args::RuleArgs,
        series_args::game_count,
        terminal::{Reported, Stdout, has_reader_gone, is_closed_pipe, note, print_error},
    },
    model::{Dims, Rules, words::printable_json},
    player::PlayerSpec,
    script::{Limits, Lines, Script, check::check},
    system::{
        export::Export, output_file::refuse_clashes, output_kind::OutputKind, spreadsheet::CsvStyle,
    },
};
use entry::Entry;

const EXAMPLES: &str = "\
Examples:
  battleship check moves.txt --rules classic
  battleship check class/ --csv marks.csv
  battleship check 'exec:python3 bot.py'";

/// With more scripts than this, `check` leaves out their fleets, which would bury the errors. It
/// also stops suggesting flags, since a flag that suits one script is no help for a class.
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

    /// Write CSV with semicolons and decimal commas, as Excel expects in Spain and much of Europe
    #[arg(long, help_heading = "Output")]
    semicolons: bool,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    bots: BotArgs,
}

pub(crate) fn run(args: &CheckArgs) -> Result<()> {
    let is_mark = |path: &Path| args.paths.len() > 1 && folder::is_download_mark(path);
    let paths = args.paths.iter().filter(|path| !is_mark(path));
    let mut players = paths.map(|path| players_at(path)).collect::<Result<Vec<_>>>()?.concat();
    let inputs: Vec<_> = players.iter().flat_map(PlayerMaker::input_files).collect();
    refuse_clashes(&inputs, &Vec::from_iter(args.csv.iter().chain(&args.bots.log).cloned()))?;
    let is_text = !takes_standard_output(args.csv.as_slice(), args.json)? && !args.json;
    let csv = args.csv.as_deref().map(|path| Export::create(path, OutputKind::Csv)).transpose()?;

    let shared_dims = shared_dims(&players);
    let is_detailed = players.len() <= MAX_IN_DETAIL;
    let stakes = Stakes { files: Vec::from_iter(args.csv.clone()), ..Stakes::default() };
    let referee = args.bots.referee(&mut players, &stakes)?;
    let mut entries = Vec::new();
    for player in &players {
        let entry = match player.script_path() {
            Some(path) => check_script(&path, args, shared_dims, is_detailed)?,
            None => {
                let rules =
                    rules_for(std::slice::from_ref(player), args.rules.rules(|| shared_dims)?)?;
                referee.begin()?;
                check_bot(player, rules, args.games)
            }
        };
        if is_text {
            entry.diagnostics.iter().for_each(print_error);
            print(if is_detailed || player.spec.is_bot() { &entry.details } else { "" })?;
        }
        entries.push(entry);
        if csv.is_none() && has_reader_gone() {
            break;
        }
    }

    csv.map(|csv| {
        csv.save(|file| report::write_csv(&entries, CsvStyle { semicolons: args.semicolons }, file))
    })
    .transpose()?;
    referee.finish()?;
    if args.json {
        print(&(printable_json(&report::json(&entries)) + "\n"))?;
    } else if is_text && players.len() > 1 {
        print(&report::table(&entries))?;
    }
    if entries.iter().all(Entry::is_ok) { Ok(()) } else { Err(Reported.into()) }
}

/// The scripts of a folder, or else one script or bot.
fn players_at(path: &Path) -> Result<Vec<PlayerMaker>> {
    let bot = path.to_str().and_then(|text| text.parse().ok()).filter(PlayerSpec::is_bot);
    let scripts = match bot {
        Some(bot) if !path.exists() => return Ok(vec![PlayerMaker::new(bot)]),
        _ if path.is_dir() => folder::scripts_in(path, &|message| note(message))?,
        _ => vec![path.to_owned()],
    };
    Ok(scripts.into_iter().map(PlayerSpec::Script).map(PlayerMaker::new).collect())
}

/// The dimensions that a tournament of these scripts would have. Pipes are skipped: they read once.
fn shared_dims(players: &[PlayerMaker]) -> Option<Dims> {
    let is_file = |player: &&PlayerMaker| player.script_path().is_some_and(|path| path.is_file());
    (players.len() > 1).then(|| usual_dims(players.iter().filter(is_file)))?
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

fn check_bot(bot: &PlayerMaker, rules: Rules, games: Option<u64>) -> Entry {
    match bot_check::check(bot, rules, games) {
        Ok(trial) => Entry::of_bot(bot.spec.to_string(), &rules, trial),
        Err(error) => Entry::unstarted(bot.spec.to_string(), error),
    }
}

/// Ignores a closed pipe, so that the exit code still reports the faults.
fn print(text: &str) -> Result<()> {
    Stdout
        .write_all(text.as_bytes())
        .map_err(Into::into)
        .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}
