use std::{fmt::Display, str::FromStr};

use super::assert_readable;
use crate::{
    model::{Coord, Dims, Fleet, Rules, words::joined},
    player::PlayerSpec,
    script::typed::{read_move, write_move},
};

/// A move, a cell, a fleet or a player is refused in readable words, or else can be
/// written back and read the same.
pub fn typed(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    match read_move(text) {
        Ok(actions) => assert_eq!(read_move(&write_move(&actions)), Ok(actions)),
        Err(cause) => assert_readable(cause),
    }
    if let Some(cell) = read::<Coord>(text) {
        assert_eq!(cell.words().to_string().parse(), Ok(cell));
        let largest = Rules::course().with_size(*Rules::SIZES.end()).unwrap();
        if largest.contains(cell) || largest.with_dims(Dims::Three).contains(cell) {
            assert_eq!(cell.label().parse(), Ok(cell));
        }
    }
    if let Some(fleet) = read::<Fleet>(text) {
        assert_eq!(read(&joined(fleet.iter(), ",")), Some(fleet));
    }
    // It is never made into a player, which would open its script or run its command.
    if let Some(spec) = read::<PlayerSpec>(text) {
        assert_eq!(read(&spec.to_string()), Some(spec));
    }
}

pub(super) fn read<T: FromStr<Err: Display>>(text: &str) -> Option<T> {
    text.parse().map_err(assert_readable).ok()
}
