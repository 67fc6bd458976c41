//! The loop that pulls moves from two players into a battle.

use std::fmt;

use crate::{
    model::{Battle, BySide, Coord, FireError, FleetError, Forfeit, Layout, Outcome, Rules, Side},
    player::{News, Player, PlayerError, Reply, contestant},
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
    battle: Battle,
    players: BySide<Box<dyn Player>>,
    must_finish: bool,
}

impl Game {
    /// A game in which no fleet is placed yet.
    pub fn new(rules: Rules, one: Box<dyn Player>, two: Box<dyn Player>) -> Self {
        let battle = Battle::new(rules, contestant(&*one), contestant(&*two));
        Self { battle, players: BySide([one, two]), must_finish: false }
    }

    /// A game that goes on with `battle`, whoever played it so far.
    pub(crate) fn resume(
        mut battle: Battle,
        one: Box<dyn Player>,
        two: Box<dyn Player>,
    ) -> Result<Self, GameError> {
        let mut players = BySide([one, two]);
        battle.reopen();
        for side in Side::BOTH {
            let player = &mut *players[side];
            battle.substitute(side, &contestant(player));
            if !battle.layout(side).crafts().is_empty() {
                player.rejoin(battle.view(side))?;
            }
            for &(shooter, shot) in battle.shots() {
                player.hear(News::of_shot(side, shooter, shot));
            }
        }
        Ok(Self { battle, players, must_finish: false })
    }

    /// The state of play.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Whether someone has won, by sinking or by forfeit.
    pub fn has_ended(&self) -> bool {
        self.battle.outcome().is_some()
    }

    /// The side that fired the last shot.
    pub fn last_shooter(&self) -> Option<Side> {
        self.battle.shots().last().map(|&(side, _)| side)
    }

    /// Has the players place their fleets, unless they have.
    pub fn start(&mut self) -> Result<(), GameError> {
        while !self.battle.has_started() && self.step()? {}
        Ok(())
    }

    /// Plays the next shot, after starting if need be, and tells whether the battle changed.
    pub fn play_next(&mut self) -> Result<bool, GameError> {
        self.start()?;
        self.step()
    }

    /// Plays until someone wins or has no shot left, showing each position, and closes `visualiser`.
    pub fn play(&mut self, visualiser: &mut dyn Visualiser) -> Result<(), GameError> {
        self.start()?;
        if self.battle.has_started() || self.has_ended() {
            visualiser.show(&self.battle)?;
        }
        while self.step()? {
            visualiser.show(&self.battle)?;
        }
        Ok(visualiser.close(&self.battle)?)
    }

    /// Plays unseen, with a player who runs out of shots losing.
    pub(crate) fn play_to_a_result(&mut self) -> Result<Outcome, GameError> {
        self.must_finish = true;
        while self.step()? {}
        Ok(self.battle.outcome().expect("every answer is a move or a forfeit").clone())
    }

    pub(crate) fn into_players(self) -> [Box<dyn Player>; 2] {
        self.players.0
    }

    /// Takes one fleet or shot from the player to move, and tells whether it had any answer.
    pub(crate) fn step(&mut self) -> Result<bool, GameError> {
        let Some(side) = self.battle.to_move().filter(|_| self.battle.halted_by().is_none()) else {
            return Ok(false);
        };
        let player = &mut self.players[side];
        let reply = if self.battle.has_started() {
            player.next_shot(self.battle.view(side))?.map(|coord| self.fire(side, coord))
        } else {
            let mut layout = Layout::new(*self.battle.rules());
            player.put_crafts(&mut layout)?.map(|()| self.place(side, layout))
        };
        match reply {
            Reply::Move(applied) => applied?,
            Reply::Forfeit(forfeit) => self.forfeit(side, forfeit),
            Reply::NoMore if self.must_finish => self.forfeit(side, Forfeit::out_of_shots()),
            Reply::NoMore => {
                self.battle.halt();
                self.tell(|_| News::Unfinished);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes a fleet for `side`, who must be to move. A front end may push one in this way.
    pub(crate) fn place(&mut self, side: Side, layout: Layout) -> Result<(), GameError> {
        self.battle.place(layout).map_err(|error| GameError::Fleet(side, error))
    }

    /// Takes a shot for `side`, who must be to move. A front end may push one in this way.
    pub(crate) fn fire(&mut self, side: Side, coord: Coord) -> Result<(), GameError> {
        let shot = self.battle.fire(coord).map_err(|error| GameError::Shot(side, error))?;
        self.tell(|listener| News::of_shot(listener, side, shot));
        self.tell_outcome();
        Ok(())
    }

    fn forfeit(&mut self, side: Side, forfeit: Forfeit) {
        self.battle.forfeit(side, forfeit);
        self.tell_outcome();
    }

    fn tell_outcome(&mut self) {
        if let Some(winner) = self.battle.outcome().map(|outcome| outcome.winner()) {
            self.tell(|listener| if listener == winner { News::Won } else { News::Lost });
        }
    }

    fn tell(&mut self, news: impl Fn(Side) -> News) {
        for side in Side::BOTH {
            self.players[side].hear(news(side));
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.battle.fmt(f)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("battle", &self.battle).finish_non_exhaustive()
    }
}
