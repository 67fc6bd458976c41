//! How many shots a player needs to clear a board.

use std::time::Instant;

use super::{Arena, Entrant, Histogram};
use crate::{
    model::{Board, Forfeit, ForfeitReason, Rules},
    player::{News, Player, PlayerError, Reply, next_shot},
    strategy::{Layouts, NoLayout},
};

/// One entrant's results in a [`Sim`].
#[derive(Clone, Debug, Default)]
pub struct Clearings {
    /// The shots that each cleared board took.
    pub(crate) shots: Histogram,
    forfeits: u64,
    /// The lowest-numbered game that was forfeited, and why.
    first_forfeit: Option<(u64, Forfeit)>,
    pub(crate) seconds: f64,
}

impl Clearings {
    /// The games played, forfeits included.
    pub fn games(&self) -> u64 {
        self.shots.count() + self.forfeits
    }

    /// The games that were forfeited, which the other figures leave out.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// Why the first of them was.
    pub fn first_forfeit(&self) -> Option<&Forfeit> {
        self.first_forfeit.as_ref().map(|(_, forfeit)| forfeit)
    }

    /// The mean shots to clear a board, if any was cleared.
    pub fn mean(&self) -> Option<f64> {
        self.shots.mean()
    }

    /// The standard error of that mean, which takes two cleared boards.
    pub fn standard_error(&self) -> Option<f64> {
        self.shots.standard_error()
    }

    /// Each number of shots that some board took, in order, with how many took it.
    pub fn histogram(&self) -> impl Iterator<Item = (usize, u64)> {
        self.shots.bars()
    }

    fn merge(mut self, other: Self) -> Self {
        other.shots.bars().for_each(|(shots, times)| self.shots.add(shots, times));
        self.forfeits += other.forfeits;
        self.first_forfeit =
            self.first_forfeit.into_iter().chain(other.first_forfeit).min_by_key(|(game, _)| *game);
        self
    }
}

/// Tells how many shots entrants need to clear a board. They all meet the same uniform layouts.
///
/// ```
/// use battleship::{Rules, arena::{Arena, Entrant, Sim}};
///
/// let entrants = [Entrant::from_spec(&"hunt".parse()?)?, Entrant::from_spec(&"density".parse()?)?];
/// let results = Sim::new(Rules::classic())?.with_games(200).run(&Arena::new(1), &entrants)?;
/// assert!(results[1].mean() < results[0].mean());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sim {
    layouts: Layouts,
    games: u64,
}

impl Sim {
    /// A simulation of 1,000 games. It fails if the fleet does not fit.
    pub fn new(rules: Rules) -> Result<Self, NoLayout> {
        Ok(Self { layouts: Layouts::new(rules.with_fleet_required())?, games: 1000 })
    }

    /// This simulation with that many boards for each entrant.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// See [`Layouts::is_uniform`].
    pub fn is_uniform(&self) -> bool {
        self.layouts.is_uniform()
    }

    /// The results of each entrant, in their order.
    pub fn run(&self, arena: &Arena, entrants: &[Entrant]) -> Result<Vec<Clearings>, PlayerError> {
        entrants
            .iter()
            .enumerate()
            .map(|(place, entrant)| self.run_one(arena, place, entrant))
            .collect()
    }

    fn run_one(
        &self,
        arena: &Arena,
        place: usize,
        entrant: &Entrant,
    ) -> Result<Clearings, PlayerError> {
        let start = Instant::now();
        let parts = arena.share(self.games, |games| {
            let (mut layouts, mut player) = (self.layouts.clone(), entrant.create()?);
            let mut tally = Clearings::default();
            for game in games {
                let board = Board::new(layouts.draw(arena.layout_seed(game)));
                player.new_game(arena.player_seed(game, place, entrant))?;
                let cleared = clear(board, &mut *player, entrant.is_capped);
                if cleared.is_err() && arena.is_stopped() {
                    break;
                }
                match cleared? {
                    Ok(shots) => tally.shots.add(shots, 1),
                    Err(forfeit) => {
                        tally.forfeits += 1;
                        tally.first_forfeit.get_or_insert((game, forfeit));
                    }
                }
            }
            Ok::<_, PlayerError>(tally)
        })?;
        let all = parts.into_iter().fold(Clearings::default(), Clearings::merge);
        Ok(Clearings { seconds: start.elapsed().as_secs_f64(), ..all })
    }
}

/// The number of shots that `player` takes to sink everything, or why it did not.
///
/// It needs no table, since only one side moves.
fn clear(
    mut board: Board,
    player: &mut dyn Player,
    is_capped: bool,
) -> Result<Result<usize, Forfeit>, PlayerError> {
    while !board.is_cleared() {
        let forfeit = match next_shot(player, board.view(), is_capped)? {
            Reply::Move(coord) => match board.fire(coord) {
                Some(shot) => {
                    player.hear(News::Result(shot));
                    continue;
                }
                None => Forfeit::new(
                    ForfeitReason::IllegalMove,
                    &format!("{coord} is outside the board"),
                ),
            },
            Reply::NoMore => Forfeit::out_of_shots(),
            Reply::Forfeit(forfeit) => forfeit,
        };
        player.hear(News::Lost);
        return Ok(Err(forfeit));
    }
    player.hear(News::Won);
    Ok(Ok(board.view().shots().len()))
}
