//! `battleship tournament`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::{
    arena::{Contest, Entrant, Entry, Ledger, Results, ResultsFile, Shard, Sprt, Tournament},
    cli::{
        bot_args::Referee,
        contest::{
            ReportArgs, records,
            roster::{self, Candidate},
        },
        outputs::refuse_clashes,
        series_args::{SeriesArgs, check_specs, game_count},
        terminal::{note, print_error, usage},
    },
    model::{
        Dims, Rules,
        words::{counted, joined},
    },
    player::PlayerSpec,
    strategy::fresh_seed,
};

const EXAMPLES: &str = "\
Examples:
  battleship tournament class/ --games 2 --skip-broken --scores --csv league.csv
  battleship tournament 'Ana=exec:python3 bot.py' hunt density --games 200
  battleship tournament --entrants class.toml --sandbox --results class.results --html class.html
  battleship tournament 'exec:./new' 'exec:./old' --sprt 0,20";

/// A bot could try every seed below this against those that it is given.
const GUESSABLE_SEEDS: u64 = 1 << 48;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct TournamentArgs {
    /// The entrants: any players but `human`, and folders of scripts
    #[arg(value_name = "[NAME=]SPEC", allow_negative_numbers = true)]
    candidates: Vec<Candidate>,

    /// A TOML file of further entrants: an `[[entrant]]` table for each, with name, spec and dir
    #[arg(long, value_name = "FILE")]
    entrants: Option<PathBuf>,

    /// Play without the entrants that are broken
    #[arg(long)]
    skip_broken: bool,

    /// How many games each pair plays, rounded up to even [default: 100; with --sprt, at most 100000]
    #[arg(long, value_name = "N", value_parser = game_count())]
    games: Option<u64>,

    /// Play the first entrant against each of the rest, and no other pairs
    #[arg(long)]
    gauntlet: bool,

    /// Stop once the first of two entrants is known to be ELO1 better than the second, or only ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,

    /// Keep each series in this file as it ends, and go on from those that it has
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,

    /// Play share I of N; `battleship standings` merges their results
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,

    /// Keep a record of each game in this folder, and an index
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,

    /// Run each bot under bubblewrap, in its own `dir`
    #[arg(long)]
    sandbox: bool,

    #[command(flatten)]
    series: SeriesArgs,

    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: &TournamentArgs) -> Result<()> {
    let earlier = args
        .results
        .as_deref()
        .filter(|path| path.is_file())
        .map(Results::open)
        .transpose()?
        .flatten();
    let field = Field::assemble(args, earlier.as_ref().map(|results| &results.contest))?;
    let games = args.games.unwrap_or(if args.sprt.is_some() { 100_000 } else { 100 });
    let tournament = Tournament::new(field.rules)?
        .with_games(games)
        .with_series(args.series.length)
        .with_gauntlet(args.gauntlet)
        .with_records(args.records.clone());

    let kept_seed = earlier
        .as_ref()
        .map(|results| results.contest.seed.parse())
        .transpose()
        .context("the results file's seed is damaged")?;
    let (seed, clocks) = (
        args.series.seed.or(kept_seed).unwrap_or_else(fresh_seed),
        args.series.bots.clocks().with_default(),
    );
    let mut ledger = Ledger::new(Contest {
        entrants: field.entries,
        rules: (&field.rules).into(),
        seed: seed.to_string(),
        format: tournament.format(),
        sprt: args.sprt,
        move_ms: clocks.move_ms,
        game_ms: clocks.game_ms,
        shard: args.shard.unwrap_or(Shard::WHOLE),
    });
    if ledger.standings.pairs().next().is_none() {
        bail!("no two entrants are left to play");
    } else if args.sandbox && seed.unsigned_abs() < GUESSABLE_SEEDS {
        note(
            "warning: a bot could guess so small a --seed, and from it our players' fleets; use one of 18 digits, or leave it out",
        );
    }
    let reports = args.report.open(args.series.json)?;
    open_files(args, &mut ledger, earlier)?;

    let to_play = ledger.missing_games().min(
        games.saturating_mul(ledger.schedule.pairs().len() as u64).div_ceil(ledger.contest.shard.1),
    );
    let run = args.series.run_seeded(seed, to_play, |arena| {
        Ok(tournament.play_into(arena, &field.entrants, &mut ledger)?)
    })?;
    let indexed = args.records.as_deref().map_or(Ok(()), |folder| records::finish(folder, &ledger));
    reports.write(&ledger, run.interrupted).and(indexed)?;
    if let Some(Shard(own, all @ 2..)) = args.shard {
        note(format!(
            "these are the standings of shard {own}/{all} alone; `battleship standings` merges the shards' --results"
        ));
    }
    field.referee.finish()?;
    run.exit()
}

/// Takes up what an earlier run left, if it was of the same contest.
fn open_files(args: &TournamentArgs, ledger: &mut Ledger, earlier: Option<Results>) -> Result<()> {
    if let Some((path, results)) = args.results.as_ref().zip(earlier.as_ref()) {
        let other_shard =
            (results.contest.shard != ledger.contest.shard).then(|| "--shard".to_owned());
        if let Some(what) = results.contest.difference(&ledger.contest).or(other_shard) {
            bail!(
                "{} holds another contest: it differs in {what}; give the same settings, or another file",
                path.display()
            );
        }
    }
    args.records
        .as_deref()
        .map(|folder| records::prepare(folder, ledger, earlier.is_some()))
        .transpose()?;
    let Some(path) = &args.results else { return Ok(()) };
    let file = ResultsFile::open(path, &ledger.contest, earlier.as_ref())?;
    if let Some(results) = earlier {
        ledger.read(results)?;
        note(format!(
            "going on from the {} in {}",
            counted(ledger.standings.games(), "game"),
            path.display()
        ));
    }
    ledger.keep_in(file);
    Ok(())
}

/// The entrants, checked and ready to play.
struct Field {
    entries: Vec<Entry>,
    entrants: Vec<Entrant>,
    rules: Rules,
    referee: Referee,
}

impl Field {
    /// A contest that is resumed skips just those that it skipped `before`.
    fn assemble(args: &TournamentArgs, before: Option<&Contest>) -> Result<Self> {
        let listed = args.entrants.as_deref().map(roster::read_entrants).transpose()?;
        let candidates = [args.candidates.clone(), listed.unwrap_or_default()].concat();
        let candidates = roster::with_folders_opened(candidates)?;
        let names = roster::names(&candidates)?;
        if args.sprt.is_some() && candidates.len() != 2 {
            return Err(usage("--sprt compares just two entrants"));
        }
        let mut specs: Vec<_> = candidates.iter().map(|candidate| candidate.spec.clone()).collect();
        check_specs(&specs)?;
        let inputs: Vec<_> =
            specs.iter().flat_map(PlayerSpec::input_files).chain(args.entrants.clone()).collect();
        let mut outputs = args.report.files();
        outputs
            .extend(args.results.iter().chain(&args.records).chain(&args.series.bots.log).cloned());
        refuse_clashes(&inputs, &outputs)?;
        let sandboxes = if args.sandbox {
            roster::sandboxes(&candidates, &names, &outputs)?
        } else {
            Vec::new()
        };

        let mut skipped: Vec<_> = (0..specs.len())
            .map(|at| before.and_then(|contest| contest.entrants.get(at)?.skipped.clone()))
            .collect();
        let mut faults: Vec<_> = (specs.iter_mut().zip(&candidates).zip(&skipped))
            .map(|((spec, candidate), skipped)| {
                skipped.is_none().then(|| candidate.prepare(spec).err())?
            })
            .collect();
        let is_sound =
            |at: usize, faults: &[Option<_>]| skipped[at].is_none() && faults[at].is_none();
        let readable = (0..specs.len()).filter(|&at| is_sound(at, &faults)).map(|at| &specs[at]);
        let known_dims = before.and_then(|contest| Dims::from_count(contest.rules.dims.into()));
        let rules = args.series.rules_for(readable, known_dims)?.with_fleet_required();
        Tournament::new(rules)?;
        let referee = args.series.bots.engage_in(&mut specs, &[], &sandboxes)?;
        let sound: Vec<_> =
            (0..specs.len()).map(|at| is_sound(at, &faults).then_some(&specs[at])).collect();
        for (fault, tried) in
            faults.iter_mut().zip(roster::try_out(&sound, rules, args.series.threads()))
        {
            *fault = fault.take().or(tried.err().map(Into::into));
        }

        let broken: Vec<_> = faults
            .iter()
            .enumerate()
            .filter_map(|(at, fault)| Some((at, fault.as_ref()?)))
            .collect();
        if !broken.is_empty() && (!args.skip_broken || before.is_some()) {
            broken.iter().for_each(|(_, fault)| print_error(fault));
            let advice = if before.is_some() {
                "the contest has begun with them, so mend them"
            } else {
                "mend them, or add --skip-broken"
            };
            bail!(
                "nothing was played, since these entrants are broken: {}; {advice}",
                joined(broken.iter().map(|&(at, _)| &names[at]), ", ")
            );
        }
        broken.into_iter().for_each(|(at, fault)| skipped[at] = Some(format!("{fault:#}")));

        let (mut entries, mut entrants) = (Vec::new(), Vec::new());
        for (((spec, name), skipped), candidate) in
            specs.iter().zip(names).zip(skipped).zip(candidates)
        {
            let entrant =
                if skipped.is_some() { Entrant::absent() } else { Entrant::from_spec(spec)? };
            entrants.push(entrant.with_name(name.clone()));
            let checksum = spec.checksum().filter(|_| skipped.is_none());
            entries.push(Entry {
                name,
                spec: candidate.spec_text(),
                dir: candidate.dir,
                checksum,
                skipped,
            });
        }
        Ok(Self { entries, entrants, rules, referee })
    }
}
