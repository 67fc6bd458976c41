//! `battleship odds`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use crate::cli::{heat_map::HeatMap, matches::open_record, rule_args::RuleArgs, terminal::Stdout};
use crate::{
    advice::Letters,
    api::advice::OddsBody,
    model::{Mark, Side, View, words::counted},
    strategy::{Odds, Placer},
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

    /// What the shooter knew before this shot, as a review numbers it
    #[arg(long, value_name = "N", requires = "record", conflicts_with_all = ["shot", "board"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    before: Option<u32>,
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
        writeln!(Stdout, "{}", json!(OddsBody::new(view.rules(), &odds)))?;
    } else {
        Stdout.write_all(heat_map(&view, &odds).as_bytes())?;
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
    match args.shot.or(args.before.map(|shot| shot as usize)).unwrap_or(fired) {
        _ if !battle.has_started() => bail!("{path}: the fleets were never placed"),
        shot if shot > fired => {
            bail!("{path}: there is no shot {shot}; the match has {}", counted(fired, "shot"))
        }
        shot if args.before.is_some() => {
            let (shooter, _) = battle.shots()[shot - 1];
            Ok(battle.rewound_to(battle.move_start(shot - 1)).view(shooter).clone())
        }
        shot => Ok(battle
            .rewound_to(shot)
            .view(if args.board == Some(1) { Side::Two } else { Side::One })
            .clone()),
    }
}

fn heat_map(view: &View, odds: &Odds) -> String {
    let map = HeatMap {
        grid: view.rules().grid(),
        letters: Letters::Columns,
        marks: view.marks(),
        odds,
        advised: &[],
        symbol: |mark| if mark == Mark::Water { '·' } else { mark.symbol() },
    };
    let likeliest = odds.likeliest().and_then(|cell| {
        let percent = 100.0 * odds.chance(cell)?;
        Some(format!("\nThe likeliest unseen cell is {}, at {percent:.1}%.\n", cell.label()))
    });
    map.text() + &likeliest.unwrap_or_default()
}
