//! Where a contest's standings go: the terminal or JSON, a spreadsheet, and a page.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{
    export::Export,
    html,
    spreadsheet::CsvStyle,
    table::{Row, Table},
    text,
};
use crate::{
    arena::Ledger,
    cli::terminal::{Stdout, note},
    model::words::printable_json,
    system::output_kind::OutputKind,
};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct ReportArgs {
    /// Write the standings for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    #[command(flatten)]
    pub csv_style: CsvStyle,

    /// Write the standings, cross table and forfeits as one page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Also rank the players by the course's HitScore and CraftScore; --csv and --json always have them
    #[arg(long)]
    scores: bool,
}

impl ReportArgs {
    pub fn files(&self) -> Vec<PathBuf> {
        self.csv.iter().chain(&self.html).cloned().collect()
    }

    /// A file that cannot be written fails now, before play. `is_silent` leaves standard output to one of the files.
    pub fn open(&self, is_json: bool, is_silent: bool) -> Result<Reports> {
        let open = |path: &Option<PathBuf>, kind| {
            path.as_deref().map(|path| Export::create(path, kind)).transpose()
        };
        Ok(Reports {
            csv: open(&self.csv, OutputKind::Csv)?,
            csv_style: self.csv_style,
            html: open(&self.html, OutputKind::Html)?,
            scores: self.scores,
            is_json,
            is_silent,
        })
    }
}

pub(crate) struct Reports {
    csv: Option<Export>,
    csv_style: CsvStyle,
    html: Option<Export>,
    scores: bool,
    is_json: bool,
    is_silent: bool,
}

impl Reports {
    /// The files come first, since the terminal may have gone.
    pub fn write(self, ledger: &Ledger, is_interrupted: bool) -> Result<()> {
        let mut table = Table::of(ledger);
        if self.scores {
            table.add_rankings();
        }
        let files = [
            self.csv.map(|csv| csv.save(|file| write_csv(&table, self.csv_style, file))),
            self.html.map(|page| page.save(|file| file.write_all(html::of(&table).as_bytes()))),
        ];
        let printed = match self.is_json {
            true => write_json(&table, is_interrupted, BufWriter::new(Stdout)),
            false if self.is_silent => Ok(()),
            false => Stdout.write_all(text::of(&table).as_bytes()),
        };
        files.into_iter().flatten().chain([printed]).collect::<io::Result<()>>()?;
        table.caveats().into_iter().for_each(note);
        Ok(())
    }
}

fn tenths(points: f64) -> f64 {
    (points * 10.0).round() / 10.0 + 0.0
}

fn standing(row: &Row<'_>) -> Value {
    let reasons = row
        .score
        .forfeits
        .iter()
        .map(|forfeits| (forfeits.reason.to_string(), forfeits.count.into()));
    json!({
        "spec": row.entry.spec,
        "name": row.entry.name,
        "entrant": row.entrant + 1,
        "games": row.wins + row.losses,
        "wins": row.wins,
        "losses": row.losses,
        "forfeits": row.forfeits,
        "forfeit_reasons": reasons.collect::<Map<_, _>>(),
        "forfeit_details": row.score.forfeits,
        "elo": tenths(row.rating.elo()),
        "elo_error": tenths(row.rating.error()),
        "hit_score": row.score.hit_score,
        "craft_score": row.score.craft_score,
        "ms_per_move": row.score.ms_per_move(),
    })
}

fn write_csv(table: &Table<'_>, style: CsvStyle, file: &mut dyn Write) -> io::Result<()> {
    const COLUMNS: [&str; 13] = [
        "rank",
        "name",
        "spec",
        "elo",
        "elo_error",
        "games",
        "wins",
        "losses",
        "forfeits",
        "hit_score",
        "craft_score",
        "ms_per_move",
        "status",
    ];
    let status = table.shortfall().map_or("complete".to_owned(), |what| format!("partial: {what}"));
    let row = |(row, rank): (&Row<'_>, usize)| {
        let mut fields = standing(row);
        fields["rank"] = rank.into();
        fields["status"] = status.clone().into();
        COLUMNS.map(|column| fields[column].take())
    };
    style.write(file, COLUMNS, table.rows.iter().zip(1..).map(row))
}

fn write_json(table: &Table<'_>, is_interrupted: bool, mut output: impl Write) -> io::Result<()> {
    let Ledger { contest, standings, .. } = table.ledger;
    let pair = |[a, b]: [usize; 2]| {
        let difference = table.fit.difference(a, b);
        json!({
            "a": contest.entrants[a].spec, "b": contest.entrants[b].spec,
            "wins_a": standings.wins(a, b), "wins_b": standings.wins(b, a),
            "entrant_a": a + 1, "entrant_b": b + 1,
            "elo_difference": tenths(difference.elo()), "elo_difference_error": tenths(difference.error()),
        })
    };
    let mut all = json!({
        "seed": contest.seed,
        "interrupted": is_interrupted,
        "rules": contest.rules,
        "games": standings.games(),
        "complete": table.ledger.missing_games() == 0,
        "skipped": table.skipped().map(|(name, reason)| json!({"name": name, "reason": reason})).collect::<Vec<_>>(),
        "standings": table.rows.iter().map(standing).collect::<Vec<_>>(),
    });
    if let Some((llr, verdict)) = table.ledger.sprt() {
        all["sprt"] = json!({"verdict": verdict, "llr": (llr * 100.0).round() / 100.0});
    }
    // There may be half a million pairs, so they are written one at a time, as the last field.
    let start = printable_json(&all);
    write!(output, r#"{},"pairs":["#, start.strip_suffix('}').unwrap_or_default())?;
    for (at, entrants) in standings.pairs().enumerate() {
        write!(output, "{}{}", if at > 0 { "," } else { "" }, printable_json(&pair(entrants)))?;
    }
    writeln!(output, "]}}")?;
    output.flush()
}
