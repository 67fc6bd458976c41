//! Boards and battles as the course prints them.

use std::{borrow::Cow, fmt};

use super::{Battle, Grid, Mark, Outcome, Side, words::joined};

const RULE: &str = "==================================\n";

/// The board of `side` as the audience may see it.
pub(crate) fn shown_marks(battle: &Battle, side: Side, reveal: bool) -> Cow<'_, [Mark]> {
    let board = battle.board(side);
    if reveal {
        Cow::Owned(board.unveiled_marks())
    } else if battle.contestant(side.opponent()).is_person() {
        Cow::Borrowed(board.view().marks())
    } else {
        board.spectator_marks()
    }
}

/// Appends some cells of one row as the course's characters.
pub(crate) fn push_symbols(text: &mut String, cells: &[Mark]) {
    for &mark in cells {
        // Nearly every cell is one of these two, in no order that a branch could predict.
        if matches!(mark, Mark::Unseen | Mark::Water) {
            text.push(if mark == Mark::Water { ' ' } else { '?' });
        } else {
            text.push(mark.symbol());
        }
    }
}

/// Appends row `y` of a board; in 3D the layers stand side by side, joined by `|`.
pub(crate) fn push_row(
    text: &mut String,
    grid: Grid,
    marks: &[Mark],
    y: usize,
    push_cells: impl Fn(&mut String, &[Mark]),
) {
    for z in 0..grid.layers() {
        if z > 0 {
            text.push('|');
        }
        push_cells(text, &marks[grid.index_of(0, y, z)..][..grid.side()]);
    }
}

/// Appends one showing of the battle, with no newline at its end.
pub(crate) fn push_battle(
    text: &mut String,
    battle: &Battle,
    reveal: bool,
    push_cells: impl Fn(&mut String, &[Mark]),
) {
    text.push_str(match battle.outcome() {
        Some(_) => "=== GAME ENDED ===\n",
        None if battle.has_started() => "=== ONGOING GAME ===\n",
        None => "=== GAME NOT STARTED ===\n",
    });
    let grid = battle.rules().grid();
    for side in Side::BOTH {
        text.push_str(&format!("{RULE}{}\n{RULE}", battle.contestant(side)));
        let marks = shown_marks(battle, side, reveal);
        for y in 0..grid.side() {
            push_row(text, grid, &marks, y, &push_cells);
            text.push('\n');
        }
    }
    text.push_str(&format!("{RULE}Number of shots: {}", battle.shots().len()));
    if let Some(Outcome::Forfeited(loser, forfeit)) = battle.outcome() {
        text.push_str(&format!("\n{} forfeits: {forfeit}", battle.contestant(*loser)));
    }
    if let Some(outcome) = battle.outcome() {
        text.push_str(&format!("\n{} wins", battle.contestant(outcome.winner())));
    }
}

/// A board with the letters and numbers that people use, for line prompts.
pub(crate) fn labelled_board(grid: Grid, marks: &[Mark]) -> String {
    const WIDEST: usize = 79;
    let width = 2 * grid.side() + 5;
    let layers: Vec<usize> = (0..grid.layers()).collect();
    let mut text = String::new();
    for layers in layers.chunks(WIDEST / width) {
        let mut push_line = |part: &dyn Fn(usize) -> String| {
            let line: String = layers.iter().map(|&z| format!("{:width$}", part(z))).collect();
            text += line.trim_end();
            text.push('\n');
        };
        if grid.layers() > 1 {
            push_line(&|z| format!("   layer {}", z + 1));
        }
        push_line(&|_| format!("   {}", joined(('A'..).take(grid.side()), " ")));
        for y in 0..grid.side() {
            let symbol = |mark: &Mark| if *mark == Mark::Water { '.' } else { mark.symbol() };
            push_line(&|z| {
                format!(
                    "{:>2} {}",
                    y + 1,
                    joined(marks[grid.index_of(0, y, z)..][..grid.side()].iter().map(symbol), " ")
                )
            });
        }
    }
    text
}

impl fmt::Display for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        push_battle(&mut text, self, false, push_symbols);
        f.write_str(&text)
    }
}
