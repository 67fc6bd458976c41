//! `battleship review`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::json;

use crate::cli::{full_screen, matches::open_record, progress::Progress, terminal::Stdout};
use crate::{
    api::review::ReviewBody,
    model::{
        Side,
        words::{joined, printable, printable_json},
    },
    review::{Review, percent},
    storage::accuracies::Accuracies,
};

const GRAPH_COLUMNS: usize = 70;
/// The rows on each side of the middle line.
const GRAPH_ROWS: i32 = 3;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "On a terminal it opens the full screen; through a pipe it prints a report.\n\nExample:\n  battleship review match.record"
)]
pub(crate) struct ReviewArgs {
    /// The record of a finished match
    #[arg(value_name = "RECORD")]
    source: PathBuf,

    /// Print every shot's grade as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &ReviewArgs) -> Result<()> {
    let record = open_record(&args.source)?;
    let battle = record.battle();
    if !args.json && battle.outcome().is_some() && full_screen::obstacle(true).is_none() {
        return full_screen::review(&record);
    }
    let bar = Progress::new("Reviewing");
    let progress = move |done, total| {
        bar.tell(done as u64, Some(total as u64));
        true
    };
    let review = Review::on_two_threads(battle, &progress)
        .with_context(|| args.source.display().to_string())?;
    drop(progress);
    Accuracies::keep(battle, &review);
    let text = match args.json {
        true => printable_json(&json!(ReviewBody::from(&review))) + "\n",
        false => report(&review),
    };
    Ok(Stdout.write_all(text.as_bytes())?)
}

fn report(review: &Review) -> String {
    let players = Side::BOTH.map(|side| player_report(review, side));
    let graph = (!review.shots().is_empty()).then(|| graph(review));
    let summary = joined(review.summary().iter().map(|line| printable(line)), "\n") + "\n";
    let tip =
        "For the odds that the shooter of shot N had, run `battleship odds RECORD --before N`.\n";
    let tip = graph.is_some().then(|| tip.to_owned());
    joined([summary].into_iter().chain(graph).chain(players).chain(tip), "\n")
}

fn player_report(review: &Review, side: Side) -> String {
    let player = review.player(side);
    let mut text = format!("{}\n", printable(&review.name(side)));
    let mut row = |label: &str, value: String| text += &format!("  {label:<11}{value}\n");
    match player.accuracy {
        Some(accuracy) => {
            let grades = player.grades_in_words();
            row("Accuracy", format!("{accuracy:.1} ({grades})"));
            row("Luck", player.luck_in_words());
        }
        None => row("Accuracy", "none, without a shot".to_owned()),
    }
    if let Some(hiding) = player.hiding {
        row("Hidden", hiding.in_words());
    }
    for (rank, &at) in player.costliest.iter().enumerate() {
        let shot = &review.shots()[at];
        let (cell, verdict) = (shot.shot.coord().label(), shot.verdict());
        row(if rank == 0 { "Costliest" } else { "" }, format!("{}. {cell}. {verdict}", at + 1));
    }
    text
}

/// Bars from the middle line: up where player 1 leads, and down where player 2 does.
fn graph(review: &Review) -> String {
    let chances: Vec<_> = review.win_chances().collect();
    let (shots, columns) = (chances.len() - 1, chances.len().min(GRAPH_COLUMNS));
    let height = |column: usize| {
        let lead = 2.0 * chances[column * shots / (columns - 1)] - 1.0;
        (lead * f64::from(GRAPH_ROWS)).round() as i32
    };
    let mut text = format!("{}'s chance of winning\n", printable(&review.name(Side::One)));
    for row in (-GRAPH_ROWS..=GRAPH_ROWS).rev() {
        let level = percent(0.5 + f64::from(row) / f64::from(2 * GRAPH_ROWS));
        let label = if row % GRAPH_ROWS == 0 { &level } else { "" };
        let blank = if row == 0 { '-' } else { ' ' };
        let is_reached = |height: i32| row != 0 && height * row.signum() >= row.abs();
        let bars = (0..columns).map(|at| if is_reached(height(at)) { '#' } else { blank });
        text += format!("{label:>6} |{}", bars.collect::<String>()).trim_end();
        text.push('\n');
    }
    text + &format!("{:>6}  0{shots:>width$}\n", "shot", width = (columns - 1).max(2))
}
