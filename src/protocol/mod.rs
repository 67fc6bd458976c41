//! The bodies of the server's requests and answers. `docs/server.md` describes them.

pub(crate) mod battleship;
#[cfg(feature = "server")]
pub(crate) mod games;
pub(crate) mod scene;
