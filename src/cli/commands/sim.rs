//! `battleship sim`

use std::io::Write;

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::{
    arena::{Entrant, Histogram, Sim, SimResults, obstacle_to_series},
    bots::usual_dims,
    cli::{
        series_args::{SeriesArgs, exit_after_results, game_count},
        terminal::{Stdout, is_ascii, note, usage},
    },
    model::words::{counted, printable, printable_json},
    player::PlayerSpec,
    system::interrupt,
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship sim hunt density --rules classic --games 100000")]
pub(crate) struct SimArgs {
    /// The players, who all meet the same layouts
    #[arg(required = true, value_name = "SPEC", allow_negative_numbers = true)]
    specs: Vec<PlayerSpec>,

    /// How many boards each player clears
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = game_count())]
    games: u64,

    /// The player who places each fleet and hears the shots at it [default: uniform layouts]
    #[arg(long, value_name = "SPEC", allow_negative_numbers = true)]
    hider: Option<PlayerSpec>,

    #[command(flatten)]
    series: SeriesArgs,
}

pub(crate) fn run(args: &SimArgs) -> Result<()> {
    let specs = args.specs.iter().chain(&args.hider);
    obstacle_to_series(specs.clone()).map_or(Ok(()), |obstacle| Err(usage(obstacle)))?;
    let mut entrants: Vec<_> = specs.map(Entrant::from_spec).collect::<Result<_, _>>()?;
    let rules =
        args.series.rules.rules(|| usual_dims(entrants.iter().filter_map(Entrant::maker)))?;
    let mut sim = Sim::new(rules)?.with_games(args.games).with_bots(args.series.bots.options());
    if let Some(length) = args.series.length {
        sim = sim.with_series(length);
    }
    if let Some(hider) = entrants.pop_if(|_| args.hider.is_some()) {
        sim = sim.with_hider(hider);
    } else if !sim.is_uniform() {
        note(
            "this fleet is too crowded to sample uniformly, so some layouts are likelier than others",
        );
    }
    let arena = args.series.arena();
    let seed = arena.seed();
    let all = sim.run(&arena, &entrants)?;
    // This clears the progress bar.
    drop(arena);

    let results = args.specs.iter().zip(&all);
    if args.series.json {
        let mut results: Vec<_> = results.map(|(spec, result)| as_json(spec, result)).collect();
        for (json, result) in results.iter_mut().zip(&all).skip(1) {
            json["difference"] =
                json!({"mean": result.difference(), "stderr": result.difference_error()});
        }
        let seed = seed.to_string();
        let all = json!({"seed": seed, "uniform": sim.is_uniform(), "interrupted": interrupt::is_asked_to_stop(), "results": results});
        writeln!(Stdout, "{}", printable_json(&all))?;
    } else {
        let reports: Vec<_> = results.map(|(spec, result)| as_text(spec, result)).collect();
        write!(Stdout, "{}", reports.join("\n"))?;
    }
    exit_after_results()
}

fn as_json(spec: &PlayerSpec, result: &SimResults) -> Value {
    let shots = &result.shots;
    json!({
        "spec": spec.to_string(),
        "games": result.games(),
        "forfeits": result.forfeits(),
        "mean": shots.mean(),
        "stderr": result.standard_error(),
        "median": shots.median(),
        "min": shots.range().map(|(least, _)| least),
        "max": shots.range().map(|(_, most)| most),
        "histogram": shots.bars().map(|(value, times)| (value.to_string(), times.into())).collect::<Map<_, _>>(),
        "seconds": result.seconds,
    })
}

fn as_text(spec: &PlayerSpec, result: &SimResults) -> String {
    let name = printable(&spec.to_string());
    let shots = &result.shots;
    let mut text =
        format!("{name}: cleared {} in {:.2} s\n", counted(shots.count(), "board"), result.seconds);
    if let Some(first) = result.first_forfeit() {
        text += &format!(
            "  {}, not counted below; the first was {first}\n",
            counted(result.forfeits(), "forfeit")
        );
    }
    if let (Some(mean), Some(median), Some((least, most))) =
        (shots.mean(), shots.median(), shots.range())
    {
        let error = plus_or_minus(result.standard_error());
        text +=
            &format!("  mean {mean:.2}{error} shots, median {median}, range {least} to {most}\n");
        if let Some(difference) = result.difference() {
            let error = plus_or_minus(result.difference_error());
            text += &format!("  {difference:+.2}{error} against the first player, game by game\n");
        }
        text += &bar_chart(shots, least, most);
    }
    text
}

fn plus_or_minus(error: Option<f64>) -> String {
    // A small error gets more decimals, so that it never prints as 0.
    let decimals = |error: f64| if error > 0.0 { (-error.log10()).ceil().max(2.0) } else { 2.0 };
    error.map(|error| format!(" ± {error:.*}", decimals(error) as usize)).unwrap_or_default()
}

fn bar_chart(shots: &Histogram, least: usize, most: usize) -> String {
    const ROWS: usize = 14;
    const MAX_BAR_WIDTH: u64 = 40;
    let step = (most - least + 1).div_ceil(ROWS);
    let mut rows = vec![0; (most - least) / step + 1];
    shots.bars().for_each(|(value, times)| rows[(value - least) / step] += times);
    let tallest = rows.iter().copied().max().unwrap_or(1);
    let digits = (most + step).to_string().len();
    let row = |(at, &times): (usize, &u64)| {
        let (from, to) = (least + at * step, least + (at + 1) * step - 1);
        let share = 100.0 * times as f64 / shots.count() as f64;
        let bar = if is_ascii() { "#" } else { "█" }
            .repeat(((times * MAX_BAR_WIDTH + tallest / 2) / tallest) as usize);
        format!("  {from:>digits$} to {to:>digits$} {share:>5.1}% {bar}").trim_end().to_owned()
            + "\n"
    };
    rows.iter().enumerate().map(row).collect()
}
