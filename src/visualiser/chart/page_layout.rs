//! Computes the position of each part of the chart, in pixels.

use crate::{
    model::{CraftKind, Dims, Grid, Rules, Scene, Side},
    visualiser::{
        VisualiserError,
        gif::{self, Rect},
    },
};

/// Unless the user chose a cell size, the cells shrink until the picture's width and height are at
/// most this.
const MAX_DEFAULT_SIDE: usize = 1600;
/// This limits memory use, because the canvas keeps two copies of the picture.
const MAX_PIXELS: usize = 100_000_000;

const MARGIN: usize = 18;
const GUTTER: usize = 26;
const MIN_PANEL_WIDTH: usize = 280;
const NAMES_HEIGHT: usize = 30;
const STATUS_HEIGHT: usize = 22;
const FLEET_ROW_HEIGHT: usize = 26;
const FLEET_ENTRY_WIDTH: usize = 140;
const LEGEND_HEIGHT: usize = 36;
const LAYER_TITLE_HEIGHT: usize = 22;
const LAYER_GAP: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct PageLayout {
    pub grid: Grid,
    /// The side of a cell, in pixels.
    pub cell: usize,
    pub width: usize,
    pub height: usize,
    /// The size of the letters and numbers along a board.
    pub label_size: usize,
    layers_across: usize,
    panel_width: usize,
    fleet_top: usize,
}

impl PageLayout {
    pub fn new(scene: &Scene<'_>, cell: Option<usize>) -> Self {
        let kinds = |side: Side| scene.boards[side].view.fleet().chunk_by(PartialEq::eq).count();
        Self::fitted(scene.rules.grid(), cell, kinds(Side::One).max(kinds(Side::Two)))
    }

    /// Returns the page layout that has room for every kind of craft that `rules` allow.
    pub fn largest(rules: &Rules, cell: Option<usize>) -> Self {
        let required = rules.sorted_fleet().chunk_by(PartialEq::eq).count();
        let kinds = if rules.is_fleet_required() { required } else { CraftKind::ALL.len() };
        Self::fitted(rules.grid(), cell, kinds)
    }

    pub fn check_size(&self) -> Result<(), VisualiserError> {
        gif::check_size(self.width, self.height)?;
        if self.width * self.height > MAX_PIXELS {
            return Err(VisualiserError::Options(format!(
                "the picture would be {}×{} pixels, and a chart has at most 100 million; \
                 choose a smaller cell",
                self.width, self.height
            )));
        }
        Ok(())
    }

    fn fitted(grid: Grid, cell: Option<usize>, kinds: usize) -> Self {
        let preferred_cell = match grid.dims {
            Dims::Two => (260 / grid.columns().max(grid.rows())).clamp(22, 52),
            Dims::Three => 24,
        };
        let mut page = Self::with_cell(grid, cell.unwrap_or(preferred_cell), kinds);
        while cell.is_none() && page.width.max(page.height) > MAX_DEFAULT_SIDE {
            page = Self::with_cell(grid, page.cell - 1, kinds);
        }
        page
    }

    fn with_cell(grid: Grid, cell: usize, kinds: usize) -> Self {
        let mut page = Self {
            grid,
            cell,
            label_size: (cell / 2).clamp(11, 40),
            layers_across: (grid.layers() + grid.layers() / 2).isqrt().min(4),
            width: 0,
            height: 0,
            panel_width: 0,
            fleet_top: 0,
        };
        let (layer_width, layer_height) = page.layer_size();
        page.panel_width = (page.layers_across * layer_width).max(MIN_PANEL_WIDTH);
        page.width = 2 * (MARGIN + page.panel_width) + GUTTER;
        page.fleet_top =
            page.status().bottom + grid.layers().div_ceil(page.layers_across) * layer_height + 10;
        page.height = page.fleet_top
            + kinds.div_ceil(page.fleet_columns()) * FLEET_ROW_HEIGHT
            + LEGEND_HEIGHT
            + 8;
        page
    }

    /// The row of the players' names.
    pub fn names(&self) -> Rect {
        Rect::new(MARGIN, 12, self.width - 2 * MARGIN, NAMES_HEIGHT)
    }

    /// The row of the shot count and the caption.
    pub fn status(&self) -> Rect {
        Rect::new(MARGIN, self.names().bottom, self.width - 2 * MARGIN, STATUS_HEIGHT)
    }

    /// The line between the two sides.
    pub fn divider(&self) -> Rect {
        let top = self.status().bottom + 6;
        Rect::new(self.width / 2, top, 2, self.legend().top - top)
    }

    pub fn legend(&self) -> Rect {
        Rect::new(0, self.height - LEGEND_HEIGHT, self.width, LEGEND_HEIGHT)
    }

    /// The area of entry `number` in a side's fleet list.
    pub fn fleet_entry(&self, side: Side, number: usize) -> Rect {
        let columns = self.fleet_columns();
        let width = self.panel_width / self.fleet_columns();
        let top = self.fleet_top + number / columns * FLEET_ROW_HEIGHT;
        Rect::new(self.panel_left(side) + number % columns * width, top, width, FLEET_ROW_HEIGHT)
    }

    /// The cells of one layer, without its labels.
    pub fn layer(&self, side: Side, z: usize) -> Rect {
        let (width, height) = self.layer_size();
        let left = self.panel_left(side) + (self.panel_width - self.layers_across * width) / 2;
        let (across, down) = (self.grid.columns() * self.cell, self.grid.rows() * self.cell);
        Rect::new(
            left + z % self.layers_across * width + self.label_room(),
            self.status().bottom + (z / self.layers_across + 1) * height - down,
            across,
            down,
        )
    }

    pub fn square(&self, side: Side, index: usize) -> Rect {
        let (x, y, z) = self.grid.position(index);
        let layer = self.layer(side, z);
        Rect::new(layer.left + x * self.cell, layer.top + y * self.cell, self.cell, self.cell)
    }

    /// The width of the row numbers beside a layer, and the height of the letters above it.
    pub fn label_room(&self) -> usize {
        self.label_size * 3 / 2 - 2
    }

    fn layer_size(&self) -> (usize, usize) {
        let [width, height] = [self.grid.columns(), self.grid.rows()]
            .map(|cells| self.label_room() + cells * self.cell);
        match self.grid.dims {
            Dims::Two => (width, height),
            Dims::Three => (width + LAYER_GAP, height + LAYER_TITLE_HEIGHT),
        }
    }

    fn panel_left(&self, side: Side) -> usize {
        MARGIN + side as usize * (self.panel_width + GUTTER)
    }

    fn fleet_columns(&self) -> usize {
        self.panel_width / FLEET_ENTRY_WIDTH
    }
}
