//! The form of the trained weights.

/// Distances from an edge are told apart up to one less than this.
pub(super) const EDGE_DISTANCES: usize = 5;

/// Weights in hundredths: by a craft's span from 1, then by its two depths.
pub(crate) type WeightTable = [[[u16; EDGE_DISTANCES]; EDGE_DISTANCES]; 5];
