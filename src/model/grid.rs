//! The shape of a board, and the numbering of its cells.

use std::fmt;

use super::{Coord, CraftKind, Dims, Orientation, Size};

/// A rectangle or a cube. Cells are numbered along x, then y, then z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    pub width: u8,
    pub height: u8,
    pub dims: Dims,
}

impl Grid {
    pub fn columns(self) -> usize {
        usize::from(self.width)
    }

    pub fn rows(self) -> usize {
        usize::from(self.height)
    }

    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub fn layers(self) -> usize {
        match self.dims {
            Dims::Two => 1,
            Dims::Three => self.columns(),
        }
    }

    pub fn cells_in_layer(self) -> usize {
        self.columns() * self.rows()
    }

    pub fn cell_count(self) -> usize {
        self.cells_in_layer() * self.layers()
    }

    /// Whether a craft of this kind fits on the empty board, facing one way or another.
    pub fn has_room_for(self, kind: CraftKind) -> bool {
        Orientation::ALL.into_iter().any(|facing| self.has_room_for_facing(kind, facing))
    }

    pub fn has_room_for_facing(self, kind: CraftKind, facing: Orientation) -> bool {
        let (width, height) = kind.shape(facing).trimmed().extent();
        width <= self.width.into() && height <= self.height.into()
    }

    /// The index of the cell at `coord`, if that is on the board.
    #[inline]
    pub fn index(self, coord: Coord) -> Option<usize> {
        let within = |n: i32, limit: usize| usize::try_from(n).ok().filter(|&n| n < limit);
        if coord.dims() != self.dims {
            return None;
        }
        let (x, y) = (within(coord.x(), self.columns())?, within(coord.y(), self.rows())?);
        Some(self.index_of(x, y, within(coord.z().unwrap_or(0), self.columns())?))
    }

    #[inline]
    pub fn index_of(self, x: usize, y: usize, z: usize) -> usize {
        (z * self.rows() + y) * self.columns() + x
    }

    /// The point at `(x, y)` of layer `z`; a 2D grid ignores `z`.
    #[inline]
    pub fn at(self, x: usize, y: usize, z: usize) -> Coord {
        match self.dims {
            Dims::Two => Coord::new(x as i32, y as i32),
            Dims::Three => Coord::new_3d(x as i32, y as i32, z as i32),
        }
    }

    /// The column, row and layer of a cell.
    #[inline]
    pub fn position(self, index: usize) -> (usize, usize, usize) {
        let row = index / self.columns();
        (index % self.columns(), row % self.rows(), row / self.rows())
    }

    pub fn coord(self, index: usize) -> Coord {
        let (x, y, z) = self.position(index);
        self.at(x, y, z)
    }

    /// Its first and last cells: `from A1 to J10`.
    pub fn cell_names(self) -> String {
        format!("from {} to {}", self.coord(0).label(), self.coord(self.cell_count() - 1).label())
    }

    /// A cell and those around it: up to 9 in 2D, and 27 in 3D.
    pub fn surroundings(self, index: usize) -> impl Iterator<Item = usize> {
        let near = |n: usize, limit: usize| n.saturating_sub(1)..(n + 2).min(limit);
        let (x, y, z) = self.position(index);
        near(z, self.layers()).flat_map(move |z| {
            near(y, self.rows())
                .flat_map(move |y| near(x, self.columns()).map(move |x| self.index_of(x, y, z)))
        })
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dims {
            Dims::Two => write!(f, "{}×{}", self.width, self.height),
            Dims::Three => write!(f, "{0}×{0}×{0}", self.width),
        }
    }
}
