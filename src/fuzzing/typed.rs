use std::{fmt::Display, str::FromStr};

use super::assert_readable;
use crate::{
    model::{Coord, Dims, Fleet, Rules, Size},
    player::PlayerSpec,
    script::typed::{read_move, write_move},
};

/// A move, a cell, a fleet, a size or a player is refused in readable words, or else can be
/// written back and read the same.
pub fn typed(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    let shapes: Fleet = "Hook=X./X./XX,Galeón=X./.X".parse().unwrap();
    match read_move(text, &shapes) {
        Ok(actions) => assert_eq!(read_move(&write_move(&actions), &shapes), Ok(actions)),
        Err(cause) => assert_readable(cause),
    }
    if let Some(cell) = read::<Coord>(text) {
        assert_eq!(cell.words().to_string().parse(), Ok(cell));
        let largest = Rules::course().with_size(*Size::SIDES.end()).unwrap();
        if largest.contains(cell) || largest.with_dims(Dims::Three).contains(cell) {
            assert_eq!(cell.label().parse(), Ok(cell));
        }
    }
    if let Some(fleet) = read::<Fleet>(text) {
        assert_eq!(read(&fleet.to_string()), Some(fleet));
    }
    if let Some(size) = read::<Size>(text) {
        assert_eq!(read(&size.to_string()), Some(size));
    }
    // It is never made into a player, which would open its script or run its command.
    if let Some(spec) = read::<PlayerSpec>(text) {
        assert_eq!(read(&spec.to_string()), Some(spec));
    }
}

pub(super) fn read<T: FromStr<Err: Display>>(text: &str) -> Option<T> {
    text.parse().map_err(assert_readable).ok()
}
