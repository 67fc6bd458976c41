//! The standings for a terminal. Names come last on their lines, so that none can upset the columns.

use super::table::{Row, Table};
use crate::model::{
    Ranking, Scoring,
    words::{counted, printable},
};

/// For the numbers of the cross table, which leaves a name some room in 80 columns.
const MAX_CROSS_TABLE_WIDTH: usize = 68;
/// With more entrants, only each one's lead over the next is listed.
const MAX_WITH_ALL_LEADS: usize = 5;

pub(super) fn of(table: &Table<'_>) -> String {
    let mut parts = vec![standings(table), cross_table(table), leads(table)];
    parts.extend(table.rankings.iter().map(|(scoring, ranking)| by_score(*scoring, ranking)));
    for row in table.rows.iter().filter(|row| row.forfeits > 0) {
        let lines = row.score.forfeits.iter().map(|forfeits| {
            format!(
                "  {}: {}; in game {}, {}\n",
                forfeits.reason,
                counted(forfeits.count, "game"),
                forfeits.game,
                printable(&forfeits.detail)
            )
        });
        parts.push(format!("Forfeits of {}\n{}", row.name(), lines.collect::<String>()));
    }
    let skipped: String = table
        .skipped()
        .map(|(name, reason)| printable(&format!("  {name}: {reason}")) + "\n")
        .collect();
    parts.extend((!skipped.is_empty()).then(|| format!("Skipped\n{skipped}")));
    parts.extend(table.verdict().map(|verdict| verdict + "\n"));
    parts.join("\n")
}

fn standings(table: &Table<'_>) -> String {
    let width = table.ledger.standings.games().to_string().len().max(6) + 2;
    let mut text = format!(
        " #    Elo ±  95%{:>width$}{:>width$}{:>width$}  ms/move  Player\n",
        "Games", "Wins", "Losses"
    );
    for (rank, row @ Row { wins, losses, .. }) in (1..).zip(&table.rows) {
        let (elo, error, games, ms) = (
            row.rating.elo().round() as i64,
            row.rating.error(),
            wins + losses,
            row.score.ms_per_move(),
        );
        text += &format!(
            "{rank:>2} {elo:>+6} ± {error:>4.0}{games:>width$}{wins:>width$}{losses:>width$}{ms:>9.1}  {}\n",
            row.name()
        );
    }
    text
}

fn by_score(scoring: Scoring, ranking: &Ranking) -> String {
    let lines = (1..)
        .zip(ranking.scores())
        .map(|(rank, score)| format!("{rank:>2} {:>11}  {}\n", score.points(), score.name()));
    format!(" # {scoring:>11}  Player\n{}", lines.collect::<String>())
}

fn cross_table(table: &Table<'_>) -> String {
    let count = table.rows.len();
    let most = table
        .rows
        .iter()
        .flat_map(|row| table.rows.iter().filter_map(|other| Some(table.meeting(row, other)?[0])))
        .max();
    let least_width = most.unwrap_or(0).max(count as u64).to_string().len() + 1;
    let width = (MAX_CROSS_TABLE_WIDTH / count.max(1)).min(least_width.max(8));
    if width < least_width {
        return "The cross table is too wide for a terminal; --html and --json have it.\n"
            .to_owned();
    }
    let heading: String = (1..=count).map(|rank| format!("{rank:>width$}")).collect();
    let mut text = format!("Wins of each row against each column\n  {heading}\n");
    for (rank, row) in (1..).zip(&table.rows) {
        let cell =
            |other| table.meeting(row, other).map_or("-".to_owned(), |[wins, _]| wins.to_string());
        let cells: String =
            table.rows.iter().map(|other| format!("{:>width$}", cell(other))).collect();
        text += &format!("{rank:>2}{cells}  {}\n", row.name());
    }
    text
}

fn leads(table: &Table<'_>) -> String {
    let reach = if table.rows.len() <= MAX_WITH_ALL_LEADS { table.rows.len() } else { 1 };
    let mut text = "Leads, each with its own error\n".to_owned();
    for (at, row) in table.rows.iter().enumerate() {
        for other in table.rows.iter().skip(at + 1).take(reach) {
            let lead = table.fit.difference(row.entrant, other.entrant);
            text += &format!(
                "   {:>+6} ± {:>4.0}  {} over {}\n",
                lead.elo().round() as i64,
                lead.error(),
                row.name(),
                other.name()
            );
        }
    }
    text
}
