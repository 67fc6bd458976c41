//! A board's geometry, laid out so that moving a shape is adding a number.
//!
//! A *spot* numbers a cell in a grid with one spare column, row and layer, and a margin at both
//! ends. So a craft is an origin plus fixed offsets on every board, and no step needs a bounds test.

use std::{ops::Range, sync::OnceLock};

use crate::model::{Coord, CraftKind, Dims, Grid, Orientation, Placement};

/// One way that a kind of craft can lie. Offsets count from its first cell in reading order.
#[derive(Debug)]
pub(super) struct Shape {
    pub kind: CraftKind,
    facing: Orientation,
    /// Its own bit among the shapes of its kind.
    pub bit: u8,
    pub cells: Vec<usize>,
    /// `cells` as a bit set.
    pub mask: u128,
    /// For each offset, whether it is one of `cells`. The last never is.
    fills: [bool; 128],
    /// The cells next to it, sorted.
    pub shore: Vec<isize>,
    /// `cells`, grown by one to the right, down and into the next layer.
    grown: Vec<usize>,
}

impl Shape {
    /// Two crafts can both be placed exactly if their footprints don't overlap.
    pub fn footprint(&self, touching: bool) -> &[usize] {
        if touching { &self.cells } else { &self.grown }
    }
}

/// A craft at one place on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub shape: &'static Shape,
    pub origin: usize,
}

/// Places are equal if they fill the same cells, whatever their kinds.
impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (self.origin, self.shape.mask) == (other.origin, other.shape.mask)
    }
}

impl Place {
    pub fn spots(self) -> impl Iterator<Item = usize> {
        self.shape.cells.iter().map(move |offset| self.origin + offset)
    }

    pub fn footprint(self, touching: bool) -> impl Iterator<Item = usize> {
        self.shape.footprint(touching).iter().map(move |offset| self.origin + offset)
    }

    pub fn shore(self) -> impl Iterator<Item = usize> {
        self.shape.shore.iter().map(move |&offset| self.origin.wrapping_add_signed(offset))
    }

    #[inline]
    pub fn covers(self, spot: usize) -> bool {
        self.shape.fills[spot.wrapping_sub(self.origin).min(127)]
    }

    pub fn borders(self, spot: usize) -> bool {
        self.shape.shore.binary_search(&spot.wrapping_sub(self.origin).cast_signed()).is_ok()
    }

    pub fn overlaps(self, other: Self) -> bool {
        let (first, second) =
            if self.origin <= other.origin { (self, other) } else { (other, self) };
        first.shape.mask >> (second.origin - first.origin).min(127) & second.shape.mask != 0
    }

    /// Whether the two cannot both be on the board.
    pub fn clashes(self, other: Self, touching: bool) -> bool {
        self.overlaps(other) || !touching && other.spots().any(|spot| self.borders(spot))
    }
}

/// Every place of one kind of craft on an empty board.
#[derive(Debug)]
pub(super) struct Berths {
    pub shapes: &'static [Shape],
    pub places: Vec<Place>,
    /// For each spot, the bits of the shapes that fit with their origin there.
    pub fits: Vec<u8>,
    /// For each spot, how many places cover it.
    pub cover: Vec<f32>,
    /// The length of its longest straight line of cells.
    pub span: usize,
}

#[derive(Debug)]
pub(super) struct Sea {
    pub grid: Grid,
    /// The step to the next row.
    pub row: usize,
    /// The step to the next layer.
    pub layer: usize,
    /// The spots that hold the board and its spare cells.
    pub area: Range<usize>,
    /// The part of `area` from the first cell to the last.
    pub cells: Range<usize>,
    /// The spot of each cell, in the grid's order.
    pub spots: Vec<usize>,
    /// For each spot, its cell if it is one.
    coords: Vec<Option<Coord>>,
    berths: Vec<OnceLock<Berths>>,
}

impl Sea {
    pub fn of(grid: Grid) -> &'static Self {
        static SEAS: [[OnceLock<Sea>; 2]; 21] = [const { [const { OnceLock::new() }; 2] }; 21];
        SEAS[grid.side()][grid.dims as usize].get_or_init(|| Self::new(grid))
    }

    fn new(grid: Grid) -> Self {
        let row = grid.side() + 1;
        let layer = row * row;
        let (margin, layers) = match grid.dims {
            Dims::Two => (6 * row, 1),
            Dims::Three => (layer + 6 * row, row),
        };
        // Vector loads are quickest from a multiple of four.
        let start = margin.next_multiple_of(4);
        let area = start..start + layers * layer;
        let coords = vec![None; area.end + margin];
        let berths = CraftKind::ALL.iter().map(|_| OnceLock::new()).collect();
        let mut sea =
            Self { grid, row, layer, cells: area.clone(), area, spots: Vec::new(), coords, berths };
        for coord in (0..grid.cell_count()).map(|index| grid.coord(index)) {
            let spot = sea.spot(coord);
            sea.spots.push(spot);
            sea.coords[spot] = Some(coord);
            sea.cells.end = spot + 1;
        }
        sea
    }

    /// A table with a value for each spot.
    pub fn table<T: Clone>(&self, value: T) -> Vec<T> {
        vec![value; self.coords.len()]
    }

    /// `coord` must be on the board.
    #[inline]
    pub fn spot(&self, coord: Coord) -> usize {
        let z = coord.z().unwrap_or(0) as usize;
        self.area.start + z * self.layer + coord.y() as usize * self.row + coord.x() as usize
    }

    #[inline]
    pub fn coord(&self, spot: usize) -> Option<Coord> {
        self.coords[spot]
    }

    pub fn berths(&self, kind: CraftKind) -> &Berths {
        self.berths[kind as usize].get_or_init(|| self.find_berths(kind))
    }

    pub fn placement(&self, place: Place) -> Placement {
        let Shape { kind, facing, .. } = *place.shape;
        let (x, y) = kind.shape(facing).next().unwrap_or_default();
        let first = self.coord(place.origin).expect("a place is on the board");
        Placement::new(kind, facing, first.offset(-x, -y))
    }

    /// The inverse of [`Sea::placement`], for a craft that is on the board.
    pub fn place(&self, craft: Placement) -> Place {
        let origin = craft.cells().next().map_or(0, |first| self.spot(first));
        let shapes = self.berths(craft.kind()).shapes;
        Place { shape: &shapes[craft.orientation() as usize % shapes.len()], origin }
    }

    /// The first and last column of a place, then its first and last row.
    pub fn bounds(&self, place: Place) -> [usize; 4] {
        let cells = place.spots().filter_map(|spot| self.coord(spot));
        cells.fold([usize::MAX, 0, usize::MAX, 0], |[left, right, top, bottom], cell| {
            let (x, y) = (cell.x() as usize, cell.y() as usize);
            [left.min(x), right.max(x), top.min(y), bottom.max(y)]
        })
    }

    fn find_berths(&self, kind: CraftKind) -> Berths {
        let distinct = if kind.is_aircraft() { 4 } else { kind.cell_count().min(2) };
        let shapes = Orientation::ALL[..distinct].iter().map(|&facing| self.shape(kind, facing));
        let shapes: &'static [Shape] = shapes.collect::<Vec<_>>().leak();
        let everywhere = self
            .spots
            .iter()
            .flat_map(|&origin| shapes.iter().map(move |shape| Place { shape, origin }));
        let is_on_board = |&place: &Place| {
            self.placement(place).cells().all(|cell| self.grid.index(cell).is_some())
        };
        let places: Vec<Place> = everywhere.filter(is_on_board).collect();

        let (mut fits, mut cover) = (self.table(0), self.table(0.0));
        for place in &places {
            fits[place.origin] |= place.shape.bit;
            place.spots().for_each(|spot| cover[spot] += 1.0);
        }
        let north = kind.shape(Orientation::North);
        let (spine, wings) =
            (north.clone().filter(|&(x, _)| x == 2), north.filter(|&(_, y)| y == 2));
        let span = spine.count().max(wings.count());
        Berths { shapes, places, fits, cover, span }
    }

    fn shape(&self, kind: CraftKind, facing: Orientation) -> Shape {
        let in_box = kind.shape(facing).map(|(x, y)| y as isize * self.row as isize + x as isize);
        let first = in_box.clone().next().unwrap_or(0);
        let cells: Vec<isize> = in_box.map(|offset| offset - first).collect();
        let axes = [1, self.row as isize, self.layer as isize];
        let grow = |steps: &[isize]| {
            let mut grown = cells.clone();
            for axis in &axes[..self.grid.dims.count().into()] {
                grown = grown
                    .iter()
                    .flat_map(|cell| steps.iter().map(move |step| cell + step * axis))
                    .collect();
            }
            grown.sort_unstable();
            grown.dedup();
            grown
        };
        let unsigned =
            |offsets: &[isize]| offsets.iter().map(|offset| offset.cast_unsigned()).collect();
        Shape {
            kind,
            facing,
            bit: 1 << facing as u8,
            mask: cells.iter().fold(0, |mask, offset| mask | 1 << offset),
            fills: std::array::from_fn(|offset| cells.contains(&offset.cast_signed())),
            shore: grow(&[-1, 0, 1]).into_iter().filter(|near| !cells.contains(near)).collect(),
            grown: unsigned(&grow(&[0, 1])),
            cells: unsigned(&cells),
        }
    }
}
