//! Why a request to a server came to nothing.

use crate::model::words::printable;

/// A server's own words are cut off after this many characters.
const MAX_QUOTE_CHARS: usize = 300;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// Another try may do better.
    #[error("{0}")]
    Unreachable(String),
    /// The server answered with this status, for this reason.
    #[error("{1}")]
    Refused(u16, String),
    /// No request can be made, as with a proxy of an unknown kind.
    #[error("{0}")]
    Misconfigured(String),
}

impl Failure {
    /// Its words, and what to check.
    pub fn with_advice(self) -> String {
        match self {
            Self::Refused(404, why) => {
                format!("{why}: the link is wrong, or so old that its match has been deleted")
            }
            Self::Refused(_, why) | Self::Misconfigured(why) => why,
            Self::Unreachable(why) => {
                format!(
                    "{why}; is the server running, and on a network that this machine can reach?"
                )
            }
        }
    }
}

/// Text from a server, made short enough and safe to print.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTE_CHARS) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}
