//! Numbers the cells of a board so that moving a craft is a single addition.
//!
//! The board is stored row by row, with one spare column, row and layer, and with a margin at both
//! ends. A craft's cells are therefore its origin plus fixed offsets, wherever it lies. A step off
//! the board lands in the padding, so no step needs a bounds test. A jump from a cell back to the
//! origin of a large craft may go past the margin, and does need one.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

pub(super) use super::indexed::{CellIndex, IndexedPlacement, Shape};
use crate::model::{Coord, CraftKind, Dims, Grid, Orientation, Placement, craft_table::BUILT_IN};

/// The tables that weigh crafts by their span end here. A longer craft counts as this long.
pub(super) const MAX_SPAN: usize = 5;

static SHAPE_MEMORY: AtomicUsize = AtomicUsize::new(0);

/// Roughly how many bytes the tables for users' own shapes take. They are never freed.
pub(crate) fn shape_memory() -> usize {
    SHAPE_MEMORY.load(Relaxed)
}

/// Every placement of one kind of craft on an empty board. There are none if the craft is too large.
#[derive(Debug)]
pub(super) struct Placements {
    /// Its distinct shapes that fit on the board. For a straight craft, the upright one is first.
    pub shapes: &'static [Shape],
    pub all: Vec<IndexedPlacement>,
    /// For each cell, the set of shapes that fit on the board with their origin there.
    pub fits: Vec<u8>,
    /// For each cell, the number of placements that cover it.
    pub coverage: Vec<f32>,
    /// The length of the longest straight line of cells in the craft, up to [`MAX_SPAN`].
    pub span: usize,
    /// The craft's length if it is straight, and otherwise 0.
    pub length: usize,
    /// Whether some of its cells are joined to the rest only by a corner.
    pub has_corner_joint: bool,
}

/// The cell indices and possible placements for one size of board. Each is built once and shared.
#[derive(Debug)]
pub(super) struct Geometry {
    pub grid: Grid,
    /// Adding this to a cell index moves down one row.
    pub row_stride: usize,
    /// Adding this to a cell index moves to the next layer.
    pub layer_stride: usize,
    /// The indices of the board with its spare column, row and layer, but without the margins.
    pub area: Range<CellIndex>,
    /// The part of `area` from the board's first cell to its last.
    pub cell_range: Range<CellIndex>,
    /// The index of each cell of the board, in the grid's order.
    pub cells: Vec<CellIndex>,
    /// The coordinate for each index, or `None` in the padding.
    coords: Vec<Option<Coord>>,
    built_in: [OnceLock<Placements>; BUILT_IN],
    custom: Mutex<BTreeMap<CraftKind, &'static Placements>>,
    /// For each spacing, the offsets of each lattice's cells. [`Lattice`](super::lattice::Lattice) fills it.
    pub lattices: [OnceLock<Vec<Vec<usize>>>; MAX_SPAN + 1],
}

impl Geometry {
    pub fn of(grid: Grid) -> &'static Self {
        /// It is indexed by the columns, and then by the rows, or by 0 for a cube.
        static CACHE: [[OnceLock<Box<Geometry>>; 21]; 21] =
            [const { [const { OnceLock::new() }; 21] }; 21];
        let rows = if grid.dims == Dims::Two { grid.rows() } else { 0 };
        CACHE[grid.columns()][rows].get_or_init(|| Self::new(grid).into())
    }

    fn new(grid: Grid) -> Self {
        let row_stride = grid.columns() + 1;
        let layer_stride = row_stride * (grid.rows() + 1);
        let (margin, layers) = match grid.dims {
            Dims::Two => (6 * row_stride, 1),
            Dims::Three => (layer_stride + 6 * row_stride, grid.layers() + 1),
        };
        // Vector loads are quickest when they start at a multiple of four.
        let start = margin.next_multiple_of(4);
        let area = start..start + layers * layer_stride;
        let coords = vec![None; area.end + margin];
        let mut geometry = Self {
            grid,
            row_stride,
            layer_stride,
            cell_range: area.clone(),
            area,
            cells: Vec::new(),
            coords,
            built_in: Default::default(),
            custom: Mutex::default(),
            lattices: Default::default(),
        };
        for coord in (0..grid.cell_count()).map(|index| grid.coord(index)) {
            let cell = geometry.cell_at(coord);
            geometry.cells.push(cell);
            geometry.coords[cell] = Some(coord);
            geometry.cell_range.end = cell + 1;
        }
        geometry
    }

    /// The number of cell indices, including the padding.
    pub fn index_count(&self) -> usize {
        self.coords.len()
    }

    /// Makes a table that holds `value` for every cell index, including the padding.
    pub fn per_cell<T: Clone>(&self, value: T) -> Vec<T> {
        vec![value; self.coords.len()]
    }

    /// Returns the index of `coord`, which must be on the board.
    #[inline]
    pub fn cell_at(&self, coord: Coord) -> CellIndex {
        let z = coord.z().unwrap_or(0) as usize;
        self.area.start
            + z * self.layer_stride
            + coord.y() as usize * self.row_stride
            + coord.x() as usize
    }

    #[inline]
    pub fn coord(&self, cell: CellIndex) -> Option<Coord> {
        self.coords[cell]
    }

    #[inline]
    pub fn placements(&self, kind: CraftKind) -> &Placements {
        match self.built_in.get(kind.number()) {
            Some(placements) => placements.get_or_init(|| self.list_placements(kind)),
            None => self.custom_placements(kind),
        }
    }

    fn custom_placements(&self, kind: CraftKind) -> &'static Placements {
        let mut custom = self.custom.lock().unwrap_or_else(PoisonError::into_inner);
        custom.entry(kind).or_insert_with(|| {
            let placements = self.list_placements(kind);
            let shapes = placements.shapes.iter().map(|shape| 8 * shape.neighbours.len() + 2000);
            let tables = size_of_val(&placements.all[..]) + 5 * self.coords.len();
            SHAPE_MEMORY.fetch_add(shapes.sum::<usize>() + tables, Relaxed);
            Box::leak(placements.into())
        })
    }

    pub fn to_model(&self, placement: IndexedPlacement) -> Placement {
        let Shape { kind, orientation, .. } = *placement.shape;
        let (x, y) = kind.shape(orientation).cells().next().unwrap_or_default();
        let first = self.coord(placement.origin).expect("a placement is on the board");
        Placement::new(kind, orientation, first.offset(-x, -y))
    }

    /// The inverse of [`Geometry::to_model`]. The craft must be on the board.
    pub fn indexed(&self, craft: Placement) -> IndexedPlacement {
        let origin = craft.cells().next().map_or(0, |first| self.cell_at(first));
        let cells = |facing| craft.kind().shape(facing).trimmed();
        let wanted = cells(craft.orientation());
        let mut shapes = self.placements(craft.kind()).shapes.iter();
        let shape = shapes.find(|shape| cells(shape.orientation) == wanted);
        IndexedPlacement { shape: shape.expect("the craft fits on the board"), origin }
    }

    /// Returns the first and last column of a placement, and then its first and last row.
    pub fn bounds(&self, placement: IndexedPlacement) -> [usize; 4] {
        let coords = placement.cells().filter_map(|cell| self.coord(cell));
        coords.fold([usize::MAX, 0, usize::MAX, 0], |[left, right, top, bottom], coord| {
            let (x, y) = (coord.x() as usize, coord.y() as usize);
            [left.min(x), right.max(x), top.min(y), bottom.max(y)]
        })
    }

    fn list_placements(&self, kind: CraftKind) -> Placements {
        let cells = |facing| kind.shape(facing).trimmed();
        let north = cells(Orientation::North);
        let mut facings = Vec::new();
        for facing in Orientation::ALL {
            let is_new = facings.iter().all(|&other| cells(other) != cells(facing));
            facings
                .extend((is_new && self.grid.has_room_for_facing(kind, facing)).then_some(facing));
        }
        if north.is_straight() {
            facings.sort_by_key(|&facing| cells(facing).extent());
        }
        let strides = &[1, self.row_stride, self.layer_stride][..self.grid.dims.count().into()];
        let shapes = facings
            .into_iter()
            .zip(0..)
            .map(|(facing, at)| Shape::new(kind, facing, 1 << at, strides));
        let shapes: &'static [Shape] = shapes.collect::<Vec<_>>().leak();
        let everywhere = self
            .cells
            .iter()
            .flat_map(|&origin| shapes.iter().map(move |shape| IndexedPlacement { shape, origin }));
        let is_on_board = |&placement: &IndexedPlacement| {
            self.to_model(placement).cells().all(|coord| self.grid.index(coord).is_some())
        };
        let all: Vec<IndexedPlacement> = everywhere.filter(is_on_board).collect();

        let mut fits = self.per_cell(0);
        let mut coverage = self.per_cell(0.0);
        for placement in &all {
            fits[placement.origin] |= placement.shape.bit;
            placement.cells().for_each(|cell| coverage[cell] += 1.0);
        }
        Placements {
            shapes,
            all,
            fits,
            coverage,
            span: north.longest_line().min(MAX_SPAN),
            length: if north.is_straight() { north.cell_count() } else { 0 },
            has_corner_joint: !north.is_one_piece(false),
        }
    }
}
