//! The course's style of GIF. It draws each character of the boards' text form as a square of one
//! colour.

use std::io::Write;

use super::{
    Visualiser, VisualiserError, VisualiserOptions,
    gif::{self, Animation, Rect, Rgb},
};
use crate::model::{
    Battle, Grid, Mark, Rules, Scene, ShotResult, Side, Viewer, text::course_marks,
};

const DEFAULT_CELL: u32 = 50;

const UNSEEN: u8 = 0;
const WATER: u8 = 1;
const DAMAGE: u8 = 2;
const LAYER_GAP: u8 = 3;
const BOARD_GAP: u8 = 4;
const CRAFT: u8 = 5;
const PALETTE: [Rgb; 6] = [0xC0C0C0, 0x0000FF, 0xFF0000, 0xFFC800, 0x404040, 0x00A000];

pub(super) struct PlainGif<W: Write> {
    animation: Animation<W>,
    grid: Grid,
    cell: usize,
    delay: u16,
    viewer: Viewer,
    columns: usize,
    /// The colour of each square on screen, row by row.
    squares: Vec<u8>,
    shots_shown: Option<usize>,
}

impl<W: Write> PlainGif<W> {
    pub fn new(
        output: W,
        rules: &Rules,
        options: &VisualiserOptions,
    ) -> Result<Self, VisualiserError> {
        let grid = rules.grid();
        let cell = gif::cell_size(options.cell.unwrap_or(DEFAULT_CELL), 1)?;
        let (columns, rows) = (grid.layers() * (grid.columns() + 1) - 1, 2 * grid.rows() + 1);
        gif::check_size(columns * cell, rows * cell)?;
        let gap = |at: usize| if at / columns == grid.rows() { BOARD_GAP } else { LAYER_GAP };
        Ok(Self {
            delay: gif::delay(options.delay_ms)?,
            animation: Animation::new(output, &PALETTE),
            grid,
            cell,
            viewer: options.viewer(),
            columns,
            squares: (0..columns * rows).map(gap).collect(),
            shots_shown: None,
        })
    }

    /// Updates the colours of `cells` on one side's board, and returns the squares that changed.
    fn repaint(
        &mut self,
        scene: &Scene<'_>,
        side: Side,
        cells: std::ops::Range<usize>,
    ) -> Vec<usize> {
        let marks = course_marks(scene, side);
        let mut changed = Vec::new();
        for index in cells {
            let (x, y, z) = self.grid.position(index);
            let row = side as usize * (self.grid.rows() + 1) + y;
            let square = row * self.columns + z * (self.grid.columns() + 1) + x;
            let colour = match marks[index] {
                Mark::Unseen => UNSEEN,
                Mark::Water => WATER,
                Mark::Hit | Mark::Sunk(_) => DAMAGE,
                Mark::Craft(_) => CRAFT,
            };
            if std::mem::replace(&mut self.squares[square], colour) != colour {
                changed.push(square);
            }
        }
        changed
    }

    /// Writes a frame that covers `area`. A square for which `is_drawn` returns false stays as it
    /// was.
    fn write(
        &mut self,
        area: Rect,
        is_drawn: impl Fn(usize) -> bool,
    ) -> Result<(), VisualiserError> {
        let cell = self.cell;
        let unchanged = self.animation.transparent();
        let colour = |square| if is_drawn(square) { self.squares[square] } else { unchanged };
        self.animation.frame(area.scaled(cell), self.delay, |pixels| {
            for row in area.top..area.bottom {
                let squares = (area.left..area.right).map(|column| row * self.columns + column);
                let colours: Vec<u8> = squares.map(colour).collect();
                for _ in 0..cell {
                    for run in colours.chunk_by(PartialEq::eq) {
                        pixels.push(run[0], run.len() * cell);
                    }
                }
            }
        })
    }
}

impl<W: Write> Visualiser for PlainGif<W> {
    fn show(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        let scene = &Scene::new(battle, self.viewer);
        let shots = &scene.shots;
        let before = self.shots_shown.replace(shots.len());
        let changed = match shots.last() {
            // A single new shot that sinks nothing changes only its own cell.
            Some(&(shooter, shot))
                if before == Some(shots.len() - 1)
                    && !matches!(shot.result(), ShotResult::Sunk(_)) =>
            {
                let index = shot.index(self.grid);
                self.repaint(scene, shooter.opponent(), index..index + 1)
            }
            _ => {
                Side::BOTH.map(|side| self.repaint(scene, side, 0..self.grid.cell_count())).concat()
            }
        };
        if before.is_none() {
            return self
                .write(Rect::new(0, 0, self.columns, self.squares.len() / self.columns), |_| true);
        }
        let square = |&at: &usize| Rect::new(at % self.columns, at / self.columns, 1, 1);
        match changed.iter().map(square).reduce(Rect::union) {
            Some(area) => self.write(area, |square| changed.contains(&square)),
            None => self.animation.pause(self.delay),
        }
    }

    fn close(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        // A GIF must have at least one frame, even if the battle never started.
        if self.shots_shown.is_none() {
            self.show(battle)?;
        }
        self.animation.finish()
    }
}
