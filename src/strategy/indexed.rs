//! A craft as offsets between cell indices, so that moving it is a single addition.

use crate::model::{CraftKind, Orientation};

/// A mask holds the offsets below this. The rest of its bits are room to shift it within a byte.
const MASK_BITS: usize = 120;

/// The number of a cell in a [`Geometry`](super::geometry::Geometry). It counts the padding too, so it differs from the index
/// that a [`Grid`](crate::model::Grid) gives the same cell.
pub(super) type CellIndex = usize;

/// One kind of craft in one orientation. All offsets count from the craft's origin, which is its
/// first cell in reading order.
#[derive(Debug)]
pub(super) struct Shape {
    pub kind: CraftKind,
    /// The number of `kind`, which is quicker to compare and to look up.
    pub number: usize,
    pub orientation: Orientation,
    /// The bit that stands for this shape in a set of its kind's shapes.
    pub bit: u8,
    pub offsets: Vec<usize>,
    /// `offsets` as a bit set. It is `None` for a tall craft on a wide board, whose offsets don't fit.
    pub mask: Option<u128>,
    /// `offsets` as a lookup table. The last entry is always false, so that larger offsets can be
    /// clamped to it.
    has_offset: [bool; 256],
    /// The offsets of the cells next to the craft, in increasing order.
    pub neighbours: Vec<isize>,
    /// `offsets`, extended by one cell to the right, downwards and into the next layer.
    padded_offsets: Vec<usize>,
}

impl Shape {
    /// `strides` has the step in cell indices along each axis of the board.
    pub fn new(kind: CraftKind, orientation: Orientation, bit: u8, strides: &[usize]) -> Self {
        let in_box = kind
            .shape(orientation)
            .cells()
            .map(|(x, y)| y as isize * strides[1] as isize + x as isize);
        let first = in_box.clone().next().unwrap_or(0);
        let offsets: Vec<isize> = in_box.map(|offset| offset - first).collect();
        let grow = |steps: &[isize]| {
            let mut grown = offsets.clone();
            for axis in strides.iter().map(|&stride| stride.cast_signed()) {
                grown = grown
                    .iter()
                    .flat_map(|offset| steps.iter().map(move |step| offset + step * axis))
                    .collect();
            }
            grown.sort_unstable();
            grown.dedup();
            grown
        };
        let to_unsigned =
            |offsets: &[isize]| offsets.iter().map(|offset| offset.cast_unsigned()).collect();
        Self {
            kind,
            number: kind.number(),
            orientation,
            bit,
            mask: offsets.iter().try_fold(0, |mask, &offset| {
                (offset.cast_unsigned() < MASK_BITS).then(|| mask | 1 << offset)
            }),
            has_offset: std::array::from_fn(|offset| offsets.contains(&offset.cast_signed())),
            neighbours: grow(&[-1, 0, 1])
                .into_iter()
                .filter(|near| !offsets.contains(near))
                .collect(),
            padded_offsets: to_unsigned(&grow(&[0, 1])),
            offsets: to_unsigned(&offsets),
        }
    }

    /// The offsets that the craft reserves. Two crafts can share a board if and only if their
    /// footprints do not overlap.
    pub fn footprint(&self, touching: bool) -> &[usize] {
        if touching { &self.offsets } else { &self.padded_offsets }
    }
}

/// A [`Placement`](crate::Placement) in terms of cell indices, which is quicker to work with.
#[derive(Clone, Copy, Debug)]
pub(super) struct IndexedPlacement {
    pub shape: &'static Shape,
    pub origin: CellIndex,
}

/// Two placements are equal if they fill the same cells, even if their kinds differ.
impl PartialEq for IndexedPlacement {
    fn eq(&self, other: &Self) -> bool {
        self.origin == other.origin && self.shape.offsets == other.shape.offsets
    }
}

impl IndexedPlacement {
    pub fn cells(self) -> impl Iterator<Item = CellIndex> {
        self.shape.offsets.iter().map(move |offset| self.origin + offset)
    }

    pub fn footprint(self, touching: bool) -> impl Iterator<Item = CellIndex> {
        self.shape.footprint(touching).iter().map(move |offset| self.origin + offset)
    }

    pub fn neighbours(self) -> impl Iterator<Item = CellIndex> {
        self.shape.neighbours.iter().map(move |&offset| self.origin.wrapping_add_signed(offset))
    }

    #[inline]
    pub fn covers(self, cell: CellIndex) -> bool {
        self.shape.has_offset[cell.wrapping_sub(self.origin).min(255)]
    }

    pub fn borders(self, cell: CellIndex) -> bool {
        self.shape.neighbours.binary_search(&cell.wrapping_sub(self.origin).cast_signed()).is_ok()
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let (first, second) =
            if self.origin <= other.origin { (self, other) } else { (other, self) };
        match (first.shape.mask, second.shape.mask) {
            (Some(own), Some(other)) => own >> (second.origin - first.origin).min(127) & other != 0,
            _ => first.overlaps_cell_by_cell(second),
        }
    }

    #[cold]
    fn overlaps_cell_by_cell(self, other: Self) -> bool {
        other.cells().any(|cell| self.covers(cell))
    }

    /// Whether the rules forbid having both placements on one board.
    #[inline]
    pub fn clashes(self, other: Self, touching: bool) -> bool {
        self.overlaps(other) || !touching && other.cells().any(|cell| self.borders(cell))
    }
}
