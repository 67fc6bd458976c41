//! The bodies of the server's requests and answers, and what they mean. `docs/openapi.json` is made from them.

pub(crate) mod advice;
pub(crate) mod battleship;
mod failure;
pub(crate) mod games;
pub(crate) mod matches;
pub(crate) mod new_game;
#[cfg(all(test, feature = "server"))]
mod openapi_tests;
mod options;
#[cfg(any(feature = "server", feature = "site"))]
pub(crate) mod qr;
pub(crate) mod review;
pub(crate) mod scene;
pub(crate) mod small_game;

pub(crate) use failure::Failure;
