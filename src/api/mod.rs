//! The bodies of the server's requests and answers, and what they mean. `docs/openapi.json` is made from them.

pub(crate) mod advice;
pub(crate) mod battleship;
pub(crate) mod games;
pub(crate) mod matches;
#[cfg(all(test, feature = "server"))]
mod openapi_tests;
mod options;
#[cfg(feature = "server")]
pub(crate) mod qr;
pub(crate) mod review;
pub(crate) mod scene;
