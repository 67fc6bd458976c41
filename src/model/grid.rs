//! The shape of a board, and the numbering of its cells.

use std::fmt;

use super::{Coord, Dims};

/// A square or a cube. Cells are numbered along x, then y, then z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    pub size: u8,
    pub dims: Dims,
}

impl Grid {
    pub fn side(self) -> usize {
        usize::from(self.size)
    }

    pub fn layers(self) -> usize {
        match self.dims {
            Dims::Two => 1,
            Dims::Three => self.side(),
        }
    }

    pub fn cell_count(self) -> usize {
        self.side() * self.side() * self.layers()
    }

    /// The index of the cell at `coord`, if that is on the board.
    #[inline]
    pub fn index(self, coord: Coord) -> Option<usize> {
        let within = |n: i32| usize::try_from(n).ok().filter(|&n| n < self.side());
        if coord.dims() != self.dims {
            return None;
        }
        Some(self.index_of(within(coord.x())?, within(coord.y())?, within(coord.z().unwrap_or(0))?))
    }

    #[inline]
    pub fn index_of(self, x: usize, y: usize, z: usize) -> usize {
        (z * self.side() + y) * self.side() + x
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
        let side = self.side();
        (index % side, index / side % side, index / side / side)
    }

    pub fn coord(self, index: usize) -> Coord {
        let (x, y, z) = self.position(index);
        self.at(x, y, z)
    }

    /// A cell and those around it: up to 9 in 2D, and 27 in 3D.
    pub fn surroundings(self, index: usize) -> impl Iterator<Item = usize> {
        let near = |n: usize, limit: usize| n.saturating_sub(1)..(n + 2).min(limit);
        let (x, y, z) = self.position(index);
        near(z, self.layers()).flat_map(move |z| {
            near(y, self.side())
                .flat_map(move |y| near(x, self.side()).map(move |x| self.index_of(x, y, z)))
        })
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dims {
            Dims::Two => write!(f, "{0}×{0}", self.size),
            Dims::Three => write!(f, "{0}×{0}×{0}", self.size),
        }
    }
}
