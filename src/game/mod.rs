//! [`Game`], the course's loop, which asks two players for their moves.

mod driver;

use std::fmt;

pub(crate) use driver::Answer;
pub(crate) use driver::{Driver, fresh_table};

use crate::{
    model::{Battle, FireError, FleetError, Rules, Side},
    player::{Player, PlayerError},
    visualiser::{Visualiser, VisualiserError},
};

/// What stopped a match. The battle stays as it was before the failed move.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A player could not move.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// A player's fleet was refused.
    #[error("player {number}: {1}", number = .0.number())]
    Fleet(Side, FleetError),
    /// A player's shot was refused.
    #[error("player {number}: {1}", number = .0.number())]
    Shot(Side, FireError),
    /// The visualiser failed.
    #[error(transparent)]
    Visualiser(#[from] VisualiserError),
}

/// Two players and their battle. It displays as the course's text.
///
/// Bring your own player and visualiser:
///
/// ```
/// use battleship::*;
///
/// /// Hides one boat in a corner, and shoots the board in reading order.
/// struct Sweeper;
///
/// impl Player for Sweeper {
///     fn name(&self) -> &str {
///         "Sweeper"
///     }
///
///     fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
///         let corner = Coord::new(0, 0);
///         layout.put(Placement::from_top_left(CraftKind::Boat, Orientation::North, corner))?;
///         Ok(Reply::Move(()))
///     }
///
///     fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
///         Ok(view.unseen().next().map_or(Reply::NoMore, Reply::Move))
///     }
/// }
///
/// struct Counter(usize);
///
/// impl Visualiser for Counter {
///     fn show(&mut self, _: &Battle) -> Result<(), VisualiserError> {
///         self.0 += 1;
///         Ok(())
///     }
/// }
///
/// let opponent = "random:12345".parse::<PlayerSpec>()?.create("Mary")?;
/// let mut game = Game::new(Rules::course(), Box::new(Sweeper), opponent);
/// let mut showings = Counter(0);
/// game.play(&mut showings)?;
///
/// assert!(game.has_ended());
/// assert_eq!(showings.0, game.battle().shots().len() + 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game {
    driver: Driver,
}

impl Game {
    /// A game in which no fleet is placed yet.
    pub fn new(rules: Rules, one: Box<dyn Player>, two: Box<dyn Player>) -> Self {
        Self { driver: Driver::new(rules, [one, two]) }
    }

    /// The state of play.
    pub fn battle(&self) -> &Battle {
        self.driver.battle()
    }

    /// Whether someone has won, by sinking or by forfeit.
    pub fn has_ended(&self) -> bool {
        self.driver.has_ended()
    }

    /// The side that fired the last shot.
    pub fn last_shooter(&self) -> Option<Side> {
        self.battle().shots().last().map(|&(side, _)| side)
    }

    /// Asks the players to place their fleets, if they have not yet.
    pub fn start(&mut self) -> Result<(), GameError> {
        self.driver.start()
    }

    /// Plays the next shot, starting the game first if needed. Returns whether the battle changed.
    pub fn play_next(&mut self) -> Result<bool, GameError> {
        self.driver.start()?;
        self.driver.step()
    }

    /// Plays until someone wins or has no shot left, showing each position, and closes `visualiser`.
    pub fn play(&mut self, visualiser: &mut dyn Visualiser) -> Result<(), GameError> {
        self.driver.play(visualiser)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.battle().fmt(f)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("battle", self.battle()).finish_non_exhaustive()
    }
}
