//! The type of the trained weights.

/// The number of distances from an edge that a table tells apart. Larger distances share the last
/// entry.
pub(super) const EDGE_DISTANCES: usize = 5;

/// Weights in hundredths. The indices are a craft's span minus 1, and then its two distances from
/// the edges.
pub(super) type WeightTable = [[[u16; EDGE_DISTANCES]; EDGE_DISTANCES]; 5];
