//! The bodies of the server's requests and answers. `docs/openapi.json` is made from them.

pub(crate) mod battleship;
#[cfg(feature = "server")]
pub(crate) mod games;
#[cfg(feature = "server")]
pub(crate) mod matches;
#[cfg(all(test, feature = "server"))]
mod openapi_tests;
#[cfg(feature = "server")]
pub(crate) mod qr;
pub(crate) mod review;
pub(crate) mod scene;
