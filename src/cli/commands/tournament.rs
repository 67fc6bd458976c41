//! `battleship tournament`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};

use crate::{
    arena::{ClaimedResults, Contest, Entrant, Entry, Ledger, RELEASE, Shard, Sprt, Tournament},
    cli::{
        bot_args::{Referee, Stakes},
        contest::{
            ReportArgs, records,
            roster::{self, Candidate},
        },
        outputs::{refuse_clashes, takes_standard_output},
        series_args::{Plan, SeriesArgs, check_specs, game_count},
        terminal::{note, print_error, usage},
    },
    model::{
        Dims, Rules,
        words::{counted, joined},
    },
    strategy::fresh_seed,
};

const EXAMPLES: &str = "\
Examples:
  battleship tournament class/ --games 2 --skip-broken --scores --csv league.csv
  battleship tournament 'Ana=exec:python3 bot.py' hunt density --games 200
  battleship tournament --entrants class.toml --results class.results --html class.html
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

    #[command(flatten)]
    series: SeriesArgs,

    #[command(flatten)]
    report: ReportArgs,
}

impl TournamentArgs {
    fn output_files(&self) -> Vec<PathBuf> {
        let others = self.results.iter().chain(&self.records).chain(&self.series.bots.log);
        self.report.files().into_iter().chain(others.cloned()).collect()
    }
}

pub(crate) fn run(args: &TournamentArgs) -> Result<()> {
    let printed: Vec<_> = args.report.files().into_iter().chain(args.results.clone()).collect();
    let is_silent = takes_standard_output(&printed, args.series.json)?;
    let claim = args.results.as_deref().map(ClaimedResults::claim).transpose()?;
    let before = claim.as_ref().and_then(|claim| Some(&claim.earlier.as_ref()?.contest));

    let kept_seed = before.map(|contest| contest.seed.parse()).transpose();
    let kept_seed = kept_seed.context("the results file's seed is damaged")?;
    let seed = args.series.seed.or(kept_seed).unwrap_or_else(fresh_seed);
    let candidates = candidates(args)?;
    let reports = args.report.open(args.series.json, is_silent)?;
    let field = Field::assemble(args, candidates, seed, before)?;
    let tournament = tournament(args, field.rules, before)?;
    let clocks = args.series.bots.clocks().with_default();
    let contest = Contest {
        releases: [RELEASE.to_owned()].into(),
        entrants: field.entries,
        rules: (&field.rules).into(),
        seed: seed.to_string(),
        format: tournament.format(),
        sprt: args.sprt,
        move_ms: clocks.move_ms,
        game_ms: clocks.game_ms,
        shard: args.shard.unwrap_or(Shard::WHOLE),
    };
    let mut ledger = Ledger::new(match before.zip(args.results.as_ref()) {
        Some((before, path)) => continued(before, &contest).map_err(|what| {
            anyhow!(
                "{} holds another contest: it differs in {what}; give the same settings, or another file",
                path.display()
            )
        })?,
        None => contest,
    });
    if ledger.standings.pairs().next().is_none() {
        bail!("no two entrants are left to play");
    } else if field.has_bot && seed.unsigned_abs() < GUESSABLE_SEEDS {
        note(
            "a bot could guess so small a --seed, and from it our players' fleets; for a contest, leave it out",
        );
    }
    open_files(args, &mut ledger, claim)?;
    field.referee.begin()?;

    let share = ledger.schedule.game_count().div_ceil(ledger.contest.shard.1);
    let games = ledger.missing_games().min(share);
    let plan = Plan { seed, threads: field.threads, games, has_bot: field.has_bot };
    let run = args
        .series
        .run(plan, |arena| Ok(tournament.play_into(arena, &field.entrants, &mut ledger)?))?;
    let index = |folder| records::finish(folder, &ledger, args.report.csv_style);
    let indexed = args.records.as_deref().map_or(Ok(()), index);
    reports.write(&ledger, run.interrupted).and(indexed)?;
    if let Some(Shard(own, all @ 2..)) = args.shard {
        note(format!(
            "these are the standings of shard {own}/{all} alone; `battleship standings` merges the shards' --results"
        ));
    }
    field.referee.finish()?;
    run.exit()
}

/// Those of the command line and of `--entrants`. No output may replace one of their files.
fn candidates(args: &TournamentArgs) -> Result<Vec<Candidate>> {
    let listed = args.entrants.as_deref().map(roster::read_entrants).transpose()?;
    let candidates = [args.candidates.clone(), listed.unwrap_or_default()].concat();
    let candidates = roster::with_folders_opened(candidates)?;
    let inputs = candidates.iter().flat_map(|candidate| candidate.spec.input_files());
    refuse_clashes(&Vec::from_iter(inputs.chain(args.entrants.clone())), &args.output_files())?;
    Ok(candidates)
}

/// A resumed contest takes the `--games` and `--series` that were left out from `before`.
fn tournament(args: &TournamentArgs, rules: Rules, before: Option<&Contest>) -> Result<Tournament> {
    let kept = before.map(|contest| contest.format);
    let usual_games = if args.sprt.is_some() { 100_000 } else { 100 };
    let tournament = Tournament::new(rules)?
        .with_games(args.games.or(kept.map(|format| format.games)).unwrap_or(usual_games))
        .with_gauntlet(args.gauntlet)
        .with_records(args.records.clone());
    Ok(match args.series.length.or(kept.map(|format| format.series)) {
        Some(length) => tournament.with_series(length),
        None => tournament,
    })
}

/// `before`, gone on with as `now`. An error names what makes them different contests.
fn continued(before: &Contest, now: &Contest) -> Result<Contest, String> {
    let mut contest = before.clone();
    contest.merge(now)?;
    if now.format.games < before.format.games {
        Err(format!("--games, which was {} and may only grow", before.format.games))
    } else if now.shard != before.shard {
        Err("--shard".to_owned())
    } else {
        Ok(contest)
    }
}

/// Takes up what an earlier run left. If it fails, it has changed nothing.
fn open_files(
    args: &TournamentArgs,
    ledger: &mut Ledger,
    claim: Option<ClaimedResults>,
) -> Result<()> {
    let is_resumed = claim.as_ref().is_some_and(|claim| claim.earlier.is_some());
    let begin = || Ok(claim.map(|claim| claim.begin(&ledger.contest)).transpose()?);
    let begun = match &args.records {
        Some(folder) => {
            records::check(folder, ledger, is_resumed)?;
            let begun = records::create(folder, begin)?;
            records::renumber(folder, ledger)?;
            begun
        }
        None => begin()?,
    };
    let Some((path, (file, earlier))) = args.results.as_ref().zip(begun) else { return Ok(()) };
    if let Some(results) = earlier {
        ledger.read(results)?;
        let games = counted(ledger.standings.games(), "game");
        note(format!("going on from the {games} in {}", path.display()));
    }
    ledger.keep_in(file);
    Ok(())
}

/// The entrants, checked and ready to play.
struct Field {
    entries: Vec<Entry>,
    entrants: Vec<Entrant>,
    rules: Rules,
    has_bot: bool,
    threads: usize,
    referee: Referee,
}

impl Field {
    /// A contest that is resumed skips just those that it skipped `before`.
    fn assemble(
        args: &TournamentArgs,
        candidates: Vec<Candidate>,
        seed: i64,
        before: Option<&Contest>,
    ) -> Result<Self> {
        let names = roster::names(&candidates)?;
        if args.sprt.is_some() && candidates.len() != 2 {
            return Err(usage("--sprt compares just two entrants"));
        }
        let mut specs: Vec<_> = candidates.iter().map(|candidate| candidate.spec.clone()).collect();
        check_specs(&specs)?;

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
        let bots = specs.iter().filter(|spec| spec.is_bot()).count();
        let outputs = args.results.iter().chain(&args.records).chain(&args.entrants).cloned();
        let files = outputs.chain(args.report.files()).collect();
        let stakes = Stakes { files, seed: Some(seed), is_contested: bots > 1 };
        let referee = args.series.bots.engage(&mut specs, &stakes)?;
        let threads = args.series.threads(bots.min(2));
        let sound: Vec<_> =
            (0..specs.len()).map(|at| is_sound(at, &faults).then_some(&specs[at])).collect();
        for (fault, tried) in faults.iter_mut().zip(roster::try_out(&sound, rules, threads)) {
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
            let checksum = if skipped.is_none() { spec.checksum()? } else { None };
            entries.push(Entry {
                name,
                spec: candidate.spec_text(),
                dir: candidate.dir,
                checksum,
                skipped,
            });
        }
        Ok(Self { entries, entrants, rules, has_bot: bots > 0, threads, referee })
    }
}
