//! What a bot writes.

/// What came through the pipes. An empty chunk is the end of that stream.
pub(super) enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}
