//! The seeds of a run's games.
//!
//! Each is a keyed hash of the game's number and of what the seed is for. So a bot that sees its
//! own seeds learns nothing of the run's seed, or of anyone else's.

use super::Entrant;

#[derive(Clone, Copy)]
enum Purpose {
    Player,
    Hider,
    Layout,
    Opponent,
}

#[derive(Clone)]
pub(super) struct Seeds {
    key: [u8; 32],
}

impl Seeds {
    pub fn new(seed: i64) -> Self {
        Self { key: blake3::derive_key("battleship: the seeds of an arena", &seed.to_le_bytes()) }
    }

    /// The seed for the entrant at index `place`, in game number `game`.
    pub fn player(&self, game: u64, place: usize, entrant: &Entrant) -> i64 {
        self.derive(Purpose::Player, game, place, entrant.seed())
    }

    pub fn hider(&self, game: u64, hider: &Entrant) -> i64 {
        self.derive(Purpose::Hider, game, 0, hider.seed())
    }

    pub fn layout(&self, game: u64) -> i64 {
        self.derive(Purpose::Layout, game, 0, None)
    }

    /// The opponent ids for players 0 and 1, in the series that begins with game `first`.
    pub fn opponents(&self, first: u64) -> [u64; 2] {
        [0, 1].map(|player| self.derive(Purpose::Opponent, first, player, None).cast_unsigned())
    }

    fn derive(&self, purpose: Purpose, game: u64, place: usize, own_seed: Option<i64>) -> i64 {
        let own = own_seed.map_or([0, 0], |seed| [1, seed.cast_unsigned()]);
        let input = [purpose as u64, game, place as u64, own[0], own[1]].map(u64::to_le_bytes);
        let hash = blake3::keyed_hash(&self.key, input.as_flattened());
        i64::from_le_bytes(std::array::from_fn(|at| hash.as_bytes()[at]))
    }
}
