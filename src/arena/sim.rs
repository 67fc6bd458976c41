//! How many shots a player needs to clear a board.

use std::time::Instant;

use super::{Histogram, Series};
use crate::{
    model::{Board, Forfeit, ForfeitReason, Layout, Rules},
    player::{News, Player, PlayerError, PlayerSpec, Reply},
    strategy::{NoLayout, Placer, generator},
};

/// One player's results.
#[derive(Debug, Default)]
pub(crate) struct Clearings {
    /// The shots that each cleared board took.
    pub shots: Histogram,
    pub forfeits: u64,
    /// The lowest-numbered game that was forfeited, and why.
    pub first_forfeit: Option<(u64, Forfeit)>,
    pub seconds: f64,
}

impl Clearings {
    fn merge(mut self, other: Self) -> Self {
        other.shots.bars().for_each(|(shots, times)| self.shots.add(shots, times));
        self.forfeits += other.forfeits;
        self.first_forfeit =
            self.first_forfeit.into_iter().chain(other.first_forfeit).min_by_key(|(game, _)| *game);
        self
    }
}

pub(crate) struct Sim {
    placer: Placer,
    /// Whether every legal layout is equally likely.
    pub is_uniform: bool,
}

impl Sim {
    pub fn new(rules: Rules) -> Result<Self, NoLayout> {
        let mut placer = Placer::new(&Layout::new(rules));
        let is_uniform = placer.can_be_uniform();
        if !is_uniform {
            Placer::check(rules)?;
        }
        Ok(Self { placer, is_uniform })
    }

    /// Has the entrant in `place` clear boards number 0 up to `games`.
    pub fn run(
        &self,
        series: &Series<'_>,
        games: u64,
        place: usize,
        spec: &PlayerSpec,
    ) -> Result<Clearings, PlayerError> {
        let start = Instant::now();
        let parts = series.share(games, |games| {
            let (mut placer, mut player) = (self.placer.clone(), spec.create("")?);
            let mut tally = Clearings::default();
            for game in games {
                let layout =
                    placer.layout(&mut generator(&[series.layout_seed(game)]), self.is_uniform);
                player.new_game(series.player_seed(game, place, spec))?;
                let cleared = clear(Board::new(layout.map_err(PlayerError::other)?), &mut *player);
                if cleared.is_err() && series.is_stopped() {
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
fn clear(mut board: Board, player: &mut dyn Player) -> Result<Result<usize, Forfeit>, PlayerError> {
    while !board.is_cleared() {
        let forfeit = match player.next_shot(board.view())? {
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
