//! The standings as a self-contained HTML page.

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, ReportOptions, Row, games::Games};
use crate::model::words::{counted, joined, printable};

pub(super) fn of(report: &Report, options: &ReportOptions) -> io::Result<String> {
    let games = Games::find(report, options)?;
    let title = printable(&options.title.clone().unwrap_or_else(|| default_title(report)));
    let (ledger, rules) = (&report.ledger, &report.ledger.settings.rules);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (title) }
                p.muted {
                    @if let Some(date) = &options.date { (date) ". " }
                    (counted(ledger.standings.games(), "game")) " on a " (rules.grid()) " board, with "
                    (joined(rules.fleet(), ", ")) ". Crafts " (if rules.touching() { "may" } else { "never" }) " touch. Turns: "
                    (rules.turns()) ". Answers: " (rules.answers()) ". Seed " (ledger.settings.seed) "."
                }
                @if let Some(shortfall) = report.shortfall() { p.alert { "Incomplete, with " (shortfall) "." } }
                @if let Some(verdict) = report.verdict_in_words() { p.alert { (verdict) } }
                div.wide { (standings(report)) }
                p.muted { "A bar is the 95% interval of a rating. Where two overlap much, the order may be luck." }
                @for caveat in report.caveats() { p { "Note: " (caveat) "." } }
                h2 { "Wins of each row against each column" }
                (cross_table(report, &games))
                (rankings(report))
                (forfeits_and_skips(report))
                (games.markup(report))
            }
        }
    };
    Ok(page.into_string())
}

fn default_title(report: &Report) -> String {
    match report.rows.iter().map(Row::name).collect::<Vec<_>>()[..] {
        [ref others @ .., ref last] if (1..4).contains(&others.len()) => {
            format!("Battleship: {} and {last}", joined(others, ", "))
        }
        _ => format!("Battleship: a tournament of {}", counted(report.rows.len(), "player")),
    }
}

fn standings(report: &Report) -> Markup {
    let ends = |row: &Row| [-1.0, 1.0].map(|side| row.rating.elo() + side * row.rating.error());
    let (least, most) = report
        .rows
        .iter()
        .flat_map(ends)
        .fold((-1.0, 1.0), |(least, most), end| (end.min(least), end.max(most)));
    let percent = |elo: f64| format!("{:.2}%", 100.0 * (elo - least) / (most - least));
    html! {
        table.standings {
            tr { th { "#" } th.name { "Player" } th { "Elo" } th { "± 95%" } th.scale {} th { "Wins" } th { "Losses" } th { "Forfeits" } th { "ms/move" } }
            @for (rank, row) in (1..).zip(&report.rows) {
                @let [low, high] = ends(row).map(percent);
                tr {
                    td { (rank) }
                    th.name { (row.name()) }
                    td { b { (format!("{:+}", row.rating.elo().round() as i64)) } }
                    td.muted { (row.rating.error().round()) }
                    td { div.track {
                        div.bar style=(format!("left: {low}; right: calc(100% - {high})")) {}
                        div.dot style=(format!("left: {}", percent(row.rating.elo()))) {}
                    } }
                    td { (row.wins) } td { (row.losses) } td { (row.forfeits) }
                    td { (format!("{:.1}", row.score.ms_per_move())) }
                }
            }
        }
    }
}

fn cross_table(report: &Report, games: &Games) -> Markup {
    let cell = |row: &Row, other: &Row| {
        let Some([wins, losses]) = report.meeting(row, other) else {
            return html! { td.muted { "·" } };
        };
        let edge = (wins as f64 - losses as f64) / (wins + losses).max(1) as f64;
        let lead = report.fit.difference(row.entrant, other.entrant);
        let colour = format!(
            "background: rgb({} / {:.2})",
            if edge > 0.0 { "60 150 230" } else { "240 140 40" },
            0.55 * edge.abs()
        );
        let title = format!(
            "{} against {}: {wins} to {losses}, {:+.0} ± {:.0} Elo",
            row.name(),
            other.name(),
            lead.elo(),
            lead.error()
        );
        html! { td style=(colour) title=(title) {
            @if let Some(id) = games.id([row.entrant, other.entrant]) { a href={ "#" (id) } { (wins) } } @else { (wins) }
        } }
    };
    html! {
        div.wide { table.cross {
            tr { th {} @for rank in 1..=report.rows.len() { th { (rank) } } }
            @for (rank, row) in (1..).zip(&report.rows) {
                tr { th.name { span.muted { (rank) " " } (row.name()) } @for other in &report.rows { (cell(row, other)) } }
            }
        } }
    }
}

fn rankings(report: &Report) -> Markup {
    html! {
        @for (scoring, ranking) in &report.rankings {
            h2 { "By " (scoring) }
            table {
                tr { th { "#" } th.name { "Player" } th { (scoring) } }
                @for (rank, score) in (1..).zip(ranking.scores()) {
                    tr { td { (rank) } th.name { (score.name()) } td { (score.points()) } }
                }
            }
        }
    }
}

fn forfeits_and_skips(report: &Report) -> Markup {
    html! {
        @if report.rows.iter().any(|row| row.forfeits > 0) {
            h2 { "Forfeits" }
            ul { @for row in &report.rows { @for forfeits in &row.score.forfeits {
                li {
                    b { (row.name()) } ": " (counted(forfeits.count, "game")) ", " (forfeits.reason.name().replace('_', " "))
                    span.muted { ". In game " (forfeits.game) ", " (printable(&forfeits.detail)) }
                }
            } } }
        }
        @if report.skipped().next().is_some() {
            h2 { "Skipped" }
            ul { @for (name, reason) in report.skipped() { li { b { (printable(name)) } ": " span.muted { (printable(reason)) } } } }
        }
    }
}
