//! Advice as plain text.

use crate::{
    advice::{Advice, Letters, Position, fleet_in_words},
    cli::heat_map::{HeatMap, table},
    model::{Coord, Layout, Mark, words::joined},
};

/// The odds, the crafts afloat, and the `due` shots with their reason.
pub(super) fn advice(position: &Position, advice: &Advice, due: &[Coord]) -> String {
    let letters = position.letters();
    let map = HeatMap {
        grid: position.rules().grid(),
        letters,
        marks: &advice.marks,
        odds: advice.odds(),
        advised: due,
        symbol: |mark| match mark {
            Mark::Water => 'o',
            Mark::Hit => 'x',
            _ => 's',
        },
    };
    let shots = joined(due.iter().map(|&cell| letters.label(cell)), " ");
    let fire = if due.is_empty() { String::new() } else { format!("Fire at {shots}. ") };
    format!("{}\n{}\n{fire}{}\n", map.text(), advice.afloat_in_words(), advice.reason())
}

/// A fleet drawn on its board, and then listed.
pub(super) fn fleet(layout: &Layout, letters: Letters) -> String {
    let cell = |index| {
        let symbol =
            layout.owner(index).map_or('.', |owner| layout.crafts()[owner].kind().symbol());
        format!("{symbol:>3}")
    };
    let board = table(layout.rules().grid(), letters, 3, cell);
    format!(
        "Hide your fleet like this:\n{board}\n{}\n",
        joined(fleet_in_words(layout, letters), "\n")
    )
}
