//! `battleship tournament`

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};

use crate::cli::{
    series_args::{SeriesArgs, game_count, note_assumed_independence},
    terminal::Stdout,
};
use crate::{
    arena::{Entrant, Standings, Tournament},
    model::words::{counted, printable},
    player::PlayerSpec,
    system::output_file::{OutputFile, cannot_write},
};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  battleship tournament 'exec:python3 bot.py' hunt density --games 200"
)]
pub(crate) struct TournamentArgs {
    /// The entrants: any players but `human`
    #[arg(required = true, num_args = 2.., value_name = "SPEC", allow_negative_numbers = true)]
    specs: Vec<PlayerSpec>,

    /// How many games each two entrants play, rounded up to even
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = game_count())]
    games: u64,

    /// Keep a record of each game in this folder
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,

    #[command(flatten)]
    series: SeriesArgs,
}

pub(crate) fn run(args: &TournamentArgs) -> Result<()> {
    let (entrants, rules, referee) = args.series.prepare(&args.specs)?;
    let tournament = Tournament::new(rules)?
        .with_games(args.games)
        .with_series(args.series.length)
        .with_records(args.records.clone());
    args.records.as_deref().map(prepare_folder).transpose()?;
    let (entrants, games) = (told_apart(&entrants), tournament.game_count(entrants.len()));
    let run = args.series.run(games, |arena| Ok(tournament.run(arena, &entrants)?))?;

    if args.series.json {
        let (standings, pairs) = as_json(&args.specs, &run.results);
        let seed = run.seed.to_string();
        writeln!(
            Stdout,
            "{}",
            json!({"seed": seed, "interrupted": run.interrupted, "standings": standings, "pairs": pairs})
        )?;
    } else {
        Stdout.write_all(as_text(&entrants, games, &run.results).as_bytes())?;
    }
    if run.results.assumes_independence() {
        note_assumed_independence();
    }
    referee.finish()?;
    run.exit()
}

fn prepare_folder(folder: &Path) -> Result<()> {
    let writable =
        fs::create_dir_all(folder).and_then(|()| OutputFile::create(&folder.join("game")));
    writable.map_err(|error| cannot_write(folder.display(), &error))?;
    let is_record = |name: &str| name.starts_with("game-") && name.ends_with(".record");
    if fs::read_dir(folder)?.flatten().any(|entry| is_record(&entry.file_name().to_string_lossy()))
    {
        bail!(
            "{} holds the records of another tournament; choose another folder",
            folder.display()
        );
    }
    Ok(())
}

/// An entrant is named by its spec, and by its number too if that spec enters twice.
fn told_apart(entrants: &[Entrant]) -> Vec<Entrant> {
    let named = |(entrant, number): (&Entrant, usize)| match entrants
        .iter()
        .filter(|other| other.name() == entrant.name())
        .count()
    {
        1 => entrant.clone(),
        _ => entrant.clone().with_name(format!("{} #{number}", entrant.name())),
    };
    entrants.iter().zip(1..).map(named).collect()
}

fn as_json(specs: &[PlayerSpec], standings: &Standings) -> (Vec<Value>, Vec<Value>) {
    let spec = |entrant: usize| specs[entrant].to_string();
    let tenths = |points: f64| (points * 10.0).round() / 10.0 + 0.0;
    let ranked = standings.ranking().into_iter().map(|(entrant, rating)| {
        let ((wins, losses), forfeits) = (standings.won_and_lost(entrant), &standings.forfeits[entrant]);
        json!({
            "spec": spec(entrant),
            "entrant": entrant + 1,
            "games": wins + losses,
            "wins": wins,
            "losses": losses,
            "forfeits": standings.forfeits(entrant),
            "forfeit_reasons": forfeits.iter().map(|(reason, forfeits)| (reason.to_string(), forfeits.count.into())).collect::<Map<_, _>>(),
            "elo": tenths(rating.elo()),
            "elo_error": tenths(rating.error()),
        })
    });
    let pairs = Tournament::pairs(specs.len()).into_iter().map(|[a, b]| {
        let (wins_a, wins_b) = (standings.wins(a, b), standings.wins(b, a));
        json!({"a": spec(a), "b": spec(b), "wins_a": wins_a, "wins_b": wins_b, "entrant_a": a + 1, "entrant_b": b + 1})
    });
    (ranked.collect(), pairs.collect())
}

/// Names come last on their lines, so that no name can upset the columns.
fn as_text(entrants: &[Entrant], games: u64, standings: &Standings) -> String {
    let (ranking, name) =
        (standings.ranking(), |entrant: usize| printable(entrants[entrant].name()));
    let width = games.to_string().len().max(6) + 2;
    let mut text = format!(
        " #    Elo ±  95%{:>width$}{:>width$}{:>width$}  Player\n",
        "Games", "Wins", "Losses"
    );
    for (rank, &(entrant, rating)) in (1..).zip(&ranking) {
        let ((wins, losses), elo) = (standings.won_and_lost(entrant), rating.elo().round() as i64);
        let (error, games) = (rating.error(), wins + losses);
        text += &format!(
            "{rank:>2} {elo:>+6} ± {error:>4.0}{games:>width$}{wins:>width$}{losses:>width$}  {}\n",
            name(entrant)
        );
    }

    let heading: String = (1..=ranking.len()).map(|rank| format!("{rank:>width$}")).collect();
    text += &format!("\nWins of each row against each column\n  {heading}\n");
    for (rank, &(row, _)) in (1..).zip(&ranking) {
        let cell = |column: usize| {
            if column == row { "-".to_owned() } else { standings.wins(row, column).to_string() }
        };
        let cells: String =
            ranking.iter().map(|&(column, _)| format!("{:>width$}", cell(column))).collect();
        text += &format!("{rank:>2}{cells}  {}\n", name(row));
    }

    for &(entrant, _) in
        ranking.iter().filter(|&&(entrant, _)| !standings.forfeits[entrant].is_empty())
    {
        text += &format!("\nForfeits of {}\n", name(entrant));
        for (reason, forfeits) in &standings.forfeits[entrant] {
            let (game, first) = &forfeits.first;
            text += &format!(
                "  {reason}: {}; in game {game}, {}\n",
                counted(forfeits.count, "game"),
                first.detail()
            );
        }
    }
    text
}
