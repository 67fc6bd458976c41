//! Boards and battles as the course prints them.

use std::{borrow::Cow, fmt};

use super::{Answers, Battle, Grid, Mark, Outcome, Scene, Side, View, Viewer, words::joined};

const RULE: &str = "==================================\n";

/// The board of `side` as the course draws it.
pub(crate) fn course_marks<'a>(scene: &'a Scene<'_>, side: Side) -> Cow<'a, [Mark]> {
    match scene.viewer {
        Viewer::Revealed => Cow::Owned(scene.boards[side].unveiled_marks()),
        _ => scene.boards[side].marks(),
    }
}

pub(crate) fn push_symbols(text: &mut String, cells: &[Mark]) {
    for &mark in cells {
        // Nearly every cell is one of these two, in random order, so avoid a branch between them.
        if matches!(mark, Mark::Unseen | Mark::Water) {
            text.push(if mark == Mark::Water { ' ' } else { '?' });
        } else {
            text.push(mark.symbol());
        }
    }
}

/// Appends row `y` of a board; in 3D the layers stand side by side, joined by `|`.
fn push_row(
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
        push_cells(text, &marks[grid.index_of(0, y, z)..][..grid.columns()]);
    }
}

/// A board's rows, in the course's characters.
pub(crate) fn rows(grid: Grid, marks: &[Mark]) -> Vec<String> {
    let row = |y| {
        let mut row = String::new();
        push_row(&mut row, grid, marks, y, push_symbols);
        row
    };
    (0..grid.rows()).map(row).collect()
}

/// Appends a scene as the course prints it, with no final newline.
pub(crate) fn push_scene(
    text: &mut String,
    scene: &Scene<'_>,
    push_cells: impl Fn(&mut String, &[Mark]),
) {
    text.push_str(match scene.outcome {
        Some(_) => "=== GAME ENDED ===\n",
        None if scene.has_started() => "=== ONGOING GAME ===\n",
        None => "=== GAME NOT STARTED ===\n",
    });
    let grid = scene.rules.grid();
    for side in Side::BOTH {
        text.push_str(&format!("{RULE}{}\n{RULE}", scene.contestants[side]));
        let marks = course_marks(scene, side);
        for y in 0..grid.rows() {
            push_row(text, grid, &marks, y, &push_cells);
            text.push('\n');
        }
    }
    text.push_str(&format!("{RULE}Number of shots: {}", scene.shots.len()));
    if let Some(Outcome::Forfeited(loser, forfeit)) = &scene.outcome {
        text.push_str(&format!("\n{} forfeits: {forfeit}", scene.contestants[*loser]));
    }
    if let Some(outcome) = &scene.outcome {
        text.push_str(&format!("\n{} wins", scene.contestants[outcome.winner()]));
    }
}

/// A board with the letters and numbers that people use, for line prompts.
pub(crate) fn labelled_board(grid: Grid, marks: &[Mark]) -> String {
    const MAX_WIDTH: usize = 79;
    let width = 2 * grid.columns() + 5;
    let layers: Vec<usize> = (0..grid.layers()).collect();
    let mut text = String::new();
    for layers in layers.chunks(MAX_WIDTH / width) {
        let mut push_line = |part: &dyn Fn(usize) -> String| {
            let line: String = layers.iter().map(|&z| format!("{:width$}", part(z))).collect();
            text += line.trim_end();
            text.push('\n');
        };
        if grid.layers() > 1 {
            push_line(&|z| format!("   layer {}", z + 1));
        }
        push_line(&|_| format!("   {}", joined(('A'..).take(grid.columns()), " ")));
        for y in 0..grid.rows() {
            let symbol = |mark: &Mark| if *mark == Mark::Water { '.' } else { mark.symbol() };
            push_line(&|z| {
                format!(
                    "{:>2} {}",
                    y + 1,
                    joined(
                        marks[grid.index_of(0, y, z)..][..grid.columns()].iter().map(symbol),
                        " "
                    )
                )
            });
        }
    }
    text
}

/// A sentence on the crafts that a shooter has still to sink, as far as they know.
pub(crate) fn crafts_left(view: &View) -> String {
    match view.rules().answers() {
        Answers::Hit => format!("Their fleet, sunk or not: {}.", joined(view.fleet(), ", ")),
        _ => format!("Afloat: {}.", joined(view.afloat(), ", ")),
    }
}

impl fmt::Display for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        push_scene(&mut text, &Scene::new(self, Viewer::Onlooker), push_symbols);
        f.write_str(&text)
    }
}
