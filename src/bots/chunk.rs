//! What a bot writes.

/// Bytes read from one of a bot's pipes. An empty chunk marks the end of that stream.
pub(super) enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}
