//! A player that can be made afresh for each series.

use std::{fmt, sync::Arc};

use crate::{
    bots::PlayerMaker,
    player::{Player, PlayerError, PlayerSpec},
};

#[derive(Clone)]
enum Source {
    Custom(Arc<dyn Fn() -> Box<dyn Player> + Send + Sync>),
    Spec(PlayerMaker),
    /// An invalid spec from a file of entrants, and its error message.
    Misspelt {
        text: String,
        error: String,
    },
}

/// Someone who takes part in a [`Sim`](super::Sim) or a [`Tournament`](super::Tournament).
///
/// A player is made for each series, and [`Player::new_game`] is called before every game.
#[derive(Clone)]
pub struct Entrant {
    pub(super) name: String,
    /// Whether the user chose the name. A default name gets a number if another entrant shares it.
    pub(super) is_named: bool,
    /// Its folder, as a file of entrants gives it.
    pub(super) dir: Option<String>,
    source: Source,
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
        Self::of(name.to_owned(), Source::Custom(Arc::new(move || Box::new(make()))))
    }

    /// A built-in player, a script or a bot, named by its spec. A script is read once, now.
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
        let mut maker = PlayerMaker::new(spec.clone());
        maker.preload()?;
        Ok(Self::of(spec.to_string(), Source::Spec(maker)))
    }

    /// This entrant under another name.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: name.to_owned(), is_named: true, ..self }
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// An entrant that a tournament will check later. A script is named after its file's stem.
    pub(super) fn unchecked(maker: PlayerMaker) -> Self {
        let name = maker.spec.script_stem().unwrap_or_else(|| maker.spec.to_string());
        Self::of(name, Source::Spec(maker))
    }

    pub(super) fn misspelt(text: String, error: String) -> Self {
        Self::of(text.clone(), Source::Misspelt { text, error })
    }

    fn of(name: String, source: Source) -> Self {
        Self { name, is_named: false, dir: None, source }
    }

    pub(crate) fn maker(&self) -> Option<&PlayerMaker> {
        if let Source::Spec(maker) = &self.source { Some(maker) } else { None }
    }

    pub(super) fn maker_mut(&mut self) -> Option<&mut PlayerMaker> {
        if let Source::Spec(maker) = &mut self.source { Some(maker) } else { None }
    }

    pub(super) fn spec_text(&self) -> String {
        match &self.source {
            Source::Custom(_) => "custom".to_owned(),
            Source::Spec(maker) => maker.spec.to_string(),
            Source::Misspelt { text, .. } => text.clone(),
        }
    }

    /// The seed in its spec, which is mixed into the seed of each of its games.
    pub(super) fn seed(&self) -> Option<i64> {
        self.maker()?.spec.seed()
    }

    pub(super) fn is_bot(&self) -> bool {
        self.maker().is_some_and(|maker| maker.spec.is_bot())
    }

    /// Whether it forfeits after too many shots. Scripts and built-in players always finish anyway.
    pub(super) fn is_capped(&self) -> bool {
        self.maker().is_none_or(|maker| maker.spec.is_bot())
    }

    /// Reads its script, if it has one, so that it can be checked and then played.
    pub(super) fn preload(&mut self) -> Result<(), PlayerError> {
        match &mut self.source {
            Source::Custom(_) => Ok(()),
            Source::Spec(maker) => maker.preload(),
            Source::Misspelt { error, .. } => Err(PlayerError::other(error.clone())),
        }
    }

    pub(super) fn create(&self) -> Result<Box<dyn Player>, PlayerError> {
        match &self.source {
            Source::Custom(make) => Ok(make()),
            Source::Spec(maker) => Ok(maker.create(&self.name)?),
            Source::Misspelt { error, .. } => Err(PlayerError::other(error.clone())),
        }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}
