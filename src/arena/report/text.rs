//! The standings for a terminal. Names come last, so that they can't misalign the columns.

use super::{Report, Row};
use crate::{
    arena::Rating,
    model::{
        Ranking, Scoring,
        words::{counted, printable},
    },
    system::columns::columns,
};

/// This leaves a name some room after the cross table's numbers, in 80 columns.
const MAX_CROSS_TABLE_WIDTH: usize = 68;
/// With more entrants, only each one's lead over the next is listed.
const MAX_WITH_ALL_LEADS: usize = 5;

pub(super) fn of(report: &Report) -> String {
    let mut parts = vec![standings(report), cross_table(report), leads(report)];
    parts.extend(report.rankings.iter().map(|(scoring, ranking)| by_score(*scoring, ranking)));
    for row in report.rows.iter().filter(|row| row.forfeits > 0) {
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
    let skipped: String = report
        .skipped()
        .map(|(name, reason)| printable(&format!("  {name}: {reason}")) + "\n")
        .collect();
    parts.extend((!skipped.is_empty()).then(|| format!("Skipped\n{skipped}")));
    parts.extend(report.verdict_in_words().map(|verdict| verdict + "\n"));
    parts.join("\n")
}

fn standings(report: &Report) -> String {
    let heading = ["#", "Elo", "± 95%", "Games", "Wins", "Losses", "ms/move", "Player"];
    let line = |(rank, row): (usize, &Row)| {
        let counts = [row.wins + row.losses, row.wins, row.losses].map(|count| count.to_string());
        let time = format!("{:.1}", row.score.ms_per_move());
        [&[rank.to_string()][..], &rating_cells(row.rating), &counts, &[time, row.name()]].concat()
    };
    let lines = (1..).zip(&report.rows).map(line);
    columns(7, [heading.map(str::to_owned).into()].into_iter().chain(lines))
}

fn rating_cells(rating: Rating) -> [String; 2] {
    [format!("{:+}", rating.elo().round() as i64), format!("± {:.0}", rating.error())]
}

fn by_score(scoring: Scoring, ranking: &Ranking) -> String {
    let heading = vec!["#".to_owned(), scoring.to_string(), "Player".to_owned()];
    let lines = (1_usize..).zip(ranking.scores()).map(|(rank, score)| {
        vec![rank.to_string(), score.points().to_string(), score.name().to_owned()]
    });
    columns(2, [heading].into_iter().chain(lines))
}

fn cross_table(report: &Report) -> String {
    let count = report.rows.len();
    let meetings = |row| report.rows.iter().map(move |other| report.meeting(row, other));
    let most_wins = report.rows.iter().flat_map(meetings).flatten().map(|[wins, _]| wins).max();
    let column_width = most_wins.unwrap_or(0).max(count as u64).to_string().len() + 2;
    if count * column_width > MAX_CROSS_TABLE_WIDTH {
        return "The cross table is too wide for a terminal; --html and --json have it.\n".into();
    }
    let heading = [String::new()].into_iter().chain((1..=count).map(|rank| rank.to_string()));
    let line = |(rank, row): (usize, _)| {
        let wins = meetings(row).map(|wins| wins.map_or("-".into(), |[own, _]| own.to_string()));
        [rank.to_string()].into_iter().chain(wins).chain([row.name()]).collect()
    };
    let lines = [heading.collect()].into_iter().chain((1..).zip(&report.rows).map(line));
    format!("Wins of each row against each column\n{}", columns(count + 1, lines))
}

fn leads(report: &Report) -> String {
    let reach = if report.rows.len() <= MAX_WITH_ALL_LEADS { report.rows.len() } else { 1 };
    let mut lines = Vec::new();
    for (at, row) in report.rows.iter().enumerate() {
        for other in report.rows.iter().skip(at + 1).take(reach) {
            let [lead, error] = rating_cells(report.fit.difference(row.entrant, other.entrant));
            lines.push(vec![lead, error, format!("{} over {}", row.name(), other.name())]);
        }
    }
    format!("Leads, each with its own error\n{}", columns(2, lines))
}
