//! `battleship odds`

use std::{io::Write, path::PathBuf};

use anstyle::{Ansi256Color, Style};
use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::cli::{
    matches::open_record,
    rule_args::RuleArgs,
    terminal::{Stdout, stdout_has_colour},
};
use crate::{
    model::{Dims, Mark, Side, View, words::counted},
    strategy::{Method, Odds, Placer},
};

const EXAMPLES: &str = "\
Examples:
  battleship odds --rules classic
  battleship odds match.record --shot 20 --board 2";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct OddsArgs {
    /// A record to take the position from [default: an empty board]
    #[arg(value_name = "RECORD", conflicts_with = "RuleArgs")]
    record: Option<PathBuf>,

    /// The position after this many shots of the match [default: all]
    #[arg(long, value_name = "N", requires = "record")]
    shot: Option<usize>,

    /// Whose board to map, from what the opponent knew [default: 2]
    #[arg(long, value_name = "1|2", requires = "record", value_parser = clap::value_parser!(u8).range(1..=2))]
    board: Option<u8>,

    /// Print the chances as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: &OddsArgs) -> Result<()> {
    let view = position(args)?;
    let odds = Odds::in_play(&view);
    if args.json {
        writeln!(Stdout, "{}", as_json(&view, &odds))?;
    } else {
        Stdout.write_all(heat_map(&view, &odds, stdout_has_colour()).as_bytes())?;
    }
    Ok(())
}

fn position(args: &OddsArgs) -> Result<View> {
    let Some(path) = &args.record else {
        let rules = args.rules.rules(|| None)?;
        Placer::check(rules)?;
        return Ok(View::new(rules, rules.fleet().to_vec()));
    };
    let battle = open_record(path)?.into_battle();
    let fired = battle.shots().len();
    let path = path.display();
    match args.shot.unwrap_or(fired) {
        _ if !battle.has_started() => bail!("{path}: the fleets were never placed"),
        shot if shot > fired => {
            bail!("{path}: there is no shot {shot}; the match has {}", counted(fired, "shot"))
        }
        shot => Ok(battle
            .rewound_to(shot)
            .view(if args.board == Some(1) { Side::Two } else { Side::One })
            .clone()),
    }
}

fn as_json(view: &View, odds: &Odds) -> Value {
    let grid = view.rules().grid();
    let rows: Vec<_> = odds.chances.chunks(grid.columns()).collect();
    let cells = match view.rules().dims() {
        Dims::Two => json!(rows),
        Dims::Three => json!(rows.chunks(grid.rows()).collect::<Vec<_>>()),
    };
    json!({"exact": odds.layouts().is_some(), "layouts": odds.layouts().map(|n| n.to_string()), "cells": cells})
}

fn heat_map(view: &View, odds: &Odds, colour: bool) -> String {
    /// From dark blue to yellow, growing lighter all the way.
    const SCALE: [u8; 10] = [17, 18, 25, 31, 37, 72, 114, 149, 185, 227];
    let grid = view.rules().grid();
    let top = odds.likeliest().and_then(|cell| odds.chance(cell)).unwrap_or(0.0);
    let cell = |index: usize| match view.marks()[index] {
        Mark::Unseen => {
            let level = (odds.chances[index] / top * 9.0).round() as usize;
            let ink = Ansi256Color(if level < 4 { 231 } else { 16 });
            let style = if colour { ink.on(Ansi256Color(SCALE[level])) } else { Style::new() };
            let percent = format!("{:.1}", 100.0 * odds.chances[index]).replace("100.0", "100");
            format!("{style}{percent:>5}{style:#}")
        }
        Mark::Water => "    ·".to_owned(),
        mark => format!("{:>5}", mark.symbol()),
    };

    let method = match odds.method {
        Method::Counted(layouts) => format!("exact, over {}", counted(layouts, "layout")),
        Method::Sampled => "sampled, since the layouts are too many to count".to_owned(),
        Method::Rough => "sampled, and only roughly, since the board is so crowded".to_owned(),
        Method::Estimated => "only estimated, since the board is too crowded to sample".to_owned(),
    };
    let mut text = format!("The chance of a craft, in percent: {method}\n");
    for z in 0..grid.layers() {
        if grid.dims == Dims::Three {
            text += &format!("\nLayer {}", z + 1);
        }
        text += &format!(
            "\n  {}\n",
            ('A'..).take(grid.columns()).map(|letter| format!("{letter:>5}")).collect::<String>()
        );
        for y in 0..grid.rows() {
            let row: String = (0..grid.columns()).map(|x| cell(grid.index_of(x, y, z))).collect();
            text += &format!("{:>2}{row}\n", y + 1);
        }
    }
    if let Some(best) = odds.likeliest() {
        text +=
            &format!("\nThe likeliest unseen cell is {}, at {:.1}%.\n", best.label(), 100.0 * top);
    }
    text
}
