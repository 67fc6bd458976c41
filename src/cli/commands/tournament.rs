//! `battleship tournament`

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    arena::{Entrant, Shard, Sprt, Tournament, parse_entrant},
    cli::{
        outputs::takes_standard_output,
        report_args::{self, ReportArgs},
        series_args::{SeriesArgs, exit_after_results, game_count},
        terminal::note,
    },
};

const EXAMPLES: &str = "\
Examples:
  battleship tournament class/ --games 2 --skip-broken --scores --csv league.csv
  battleship tournament 'Ana=exec:python3 bot.py' hunt density --games 200
  battleship tournament --entrants class.toml --results class.results --html class.html
  battleship tournament 'exec:./new' 'exec:./old' --sprt 0,20";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct TournamentArgs {
    /// The entrants: any players but `human`, and folders of scripts
    #[arg(value_name = "[NAME=]SPEC", allow_negative_numbers = true, value_parser = parse_entrant)]
    named: Vec<Entrant>,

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
    fn tournament(&self) -> Result<Tournament> {
        let rules = &self.series.rules;
        let mut tournament =
            Tournament::of_flags(rules.rules(|| None)?, !rules.has_dims(), self.entrants.clone())
                .with_gauntlet(self.gauntlet)
                .with_skip_broken(self.skip_broken)
                .with_shard(self.shard.unwrap_or_default())
                .with_bots(self.series.bots.options())
                .with_report(self.report.options());
        tournament = self.games.into_iter().fold(tournament, Tournament::with_games);
        tournament = self.series.length.into_iter().fold(tournament, Tournament::with_series);
        tournament = self.sprt.into_iter().fold(tournament, Tournament::with_sprt);
        tournament = self.results.iter().fold(tournament, Tournament::with_results);
        Ok(self.records.iter().fold(tournament, Tournament::with_records))
    }
}

pub(crate) fn run(args: &TournamentArgs) -> Result<()> {
    let files: Vec<_> =
        args.report.options().files().into_iter().chain(args.results.clone()).collect();
    let is_silent = takes_standard_output(&files, args.series.json)?;
    let listed = args.entrants.as_ref().map(Entrant::read_list).transpose()?;
    let entrants = [args.named.clone(), listed.unwrap_or_default()].concat();
    let outcome = args.tournament()?.play(&args.series.arena(), &entrants);
    report_args::print(outcome, args.series.json, is_silent)?;
    if let Some(Shard(own, all @ 2..)) = args.shard {
        note(format!(
            "these are the standings of shard {own}/{all} alone; `battleship standings` merges the shards' --results"
        ));
    }
    exit_after_results()
}
