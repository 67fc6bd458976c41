//! The standings for programs: as JSON, and as CSV.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{Report, Row};
use crate::{arena::Ledger, model::words::printable_json, system::spreadsheet::CsvStyle};

fn tenths(points: f64) -> f64 {
    (points * 10.0).round() / 10.0 + 0.0
}

fn standing(row: &Row) -> Value {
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

pub(super) fn write_csv(report: &Report, style: CsvStyle, file: &mut dyn Write) -> io::Result<()> {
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
    let status =
        report.shortfall().map_or("complete".to_owned(), |what| format!("partial: {what}"));
    let row = |(row, rank): (&Row, usize)| {
        let mut fields = standing(row);
        fields["rank"] = rank.into();
        fields["status"] = status.clone().into();
        COLUMNS.map(|column| fields[column].take())
    };
    style.write(file, COLUMNS, report.rows.iter().zip(1..).map(row))
}

impl Report {
    /// Writes the JSON that `battleship tournament --json` prints.
    pub fn write_json(&self, mut output: impl Write) -> io::Result<()> {
        let Ledger { settings, standings, .. } = &self.ledger;
        let pair = |[a, b]: [usize; 2]| {
            let difference = self.fit.difference(a, b);
            json!({
                "a": settings.entrants[a].spec, "b": settings.entrants[b].spec,
                "wins_a": standings.wins(a, b), "wins_b": standings.wins(b, a),
                "entrant_a": a + 1, "entrant_b": b + 1,
                "elo_difference": tenths(difference.elo()), "elo_difference_error": tenths(difference.error()),
            })
        };
        let mut all = json!({
            "seed": settings.seed,
            "interrupted": self.is_interrupted,
            "rules": settings.rules,
            "games": standings.games(),
            "complete": self.ledger.missing_games() == 0,
            "skipped": self.skipped().map(|(name, reason)| json!({"name": name, "reason": reason})).collect::<Vec<_>>(),
            "standings": self.rows.iter().map(standing).collect::<Vec<_>>(),
        });
        if let Some((llr, verdict)) = self.ledger.sprt() {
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
}
