//! The stand-in for this module in a build without the `arena` feature.

use crate::player::{PlayerError, SendPlayer};

pub(crate) fn start_alone(_name: &str, _command: &str) -> Result<Box<SendPlayer>, PlayerError> {
    Err(PlayerError::other(
        "this battleship was built without the `arena` feature, which runs bots",
    ))
}
