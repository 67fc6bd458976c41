//! A player that can be made afresh for each series.

use std::{fmt, sync::Arc};

use crate::player::{Player, PlayerError, PlayerSpec};

type Make = dyn Fn(&str) -> Result<Box<dyn Player>, PlayerError> + Send + Sync;

/// Someone who takes part in a [`Sim`](super::Sim) or a [`Tournament`](super::Tournament).
///
/// A player is made for each series, and [`Player::new_game`] is called before every game.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    make: Arc<Make>,
    /// The seed in its spec, which goes into that of each game.
    pub(super) seed: Option<i64>,
    /// Whether it forfeits once it has fired far too many shots.
    pub(super) is_capped: bool,
}

impl Entrant {
    /// A player of your own. It forfeits a game after 20 shots for each cell of the board, so one
    /// that keeps shooting the same cells cannot hold up the rest.
    ///
    /// ```
    /// use battleship::{arena::*, *};
    ///
    /// struct Stuck;
    ///
    /// impl Player for Stuck {
    ///     fn name(&self) -> &str {
    ///         "Stuck"
    ///     }
    ///
    ///     fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
    ///         *layout = Layouts::new(*layout.rules()).map_err(PlayerError::other)?.draw(1);
    ///         Ok(Reply::Move(()))
    ///     }
    ///
    ///     fn next_shot(&mut self, _: &View) -> Result<Reply<Coord>, PlayerError> {
    ///         Ok(Reply::Move(Coord::new(0, 0)))
    ///     }
    /// }
    ///
    /// let stuck = Entrant::new("stuck", || Stuck);
    /// let results = Sim::new(Rules::classic())?.with_games(3).run(&Arena::new(1), &[stuck])?;
    /// assert_eq!(results[0].forfeits(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new<P: Player + 'static>(
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        let make: Arc<Make> = Arc::new(move |_| Ok(Box::new(make())));
        Self { name: name.to_owned(), make, seed: None, is_capped: true }
    }

    /// A built-in player, a script or a bot, named by its spec. A script is read now, and once.
    ///
    /// ```
    /// let entrant = battleship::arena::Entrant::from_spec(&"density:7".parse()?)?;
    /// assert_eq!(entrant.name(), "density:7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_spec(spec: &PlayerSpec) -> Result<Self, PlayerError> {
        if spec.is_person() {
            return Err(PlayerError::other("`human` cannot play a series of games"));
        }
        let spec = spec.preloaded()?;
        // A script ends, and a built-in player gets there in the end, however blindly.
        let (name, seed, is_capped) = (spec.to_string(), spec.seed(), spec.is_bot());
        Ok(Self { name, seed, is_capped, make: Arc::new(move |name| spec.create(name)) })
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One that keeps its place in the list, and is given no games.
    pub(crate) fn absent() -> Self {
        let make: Arc<Make> =
            Arc::new(|name| Err(PlayerError::other(format!("{name} was skipped"))));
        Self { name: String::new(), make, seed: None, is_capped: false }
    }

    pub(crate) fn with_name(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub(super) fn create(&self) -> Result<Box<dyn Player>, PlayerError> {
        (self.make)(&self.name)
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}
