//! A player at one side of a match: it hears the news, and is asked for its moves.

use super::{News, Player, PlayerError, Reply};
use crate::model::{Coord, Forfeit, ForfeitReason, Layout, Shot, Side, View};

/// No honest search needs nearly as many.
const MOST_SHOTS_PER_CELL: usize = 20;

/// What a player is asked for.
#[derive(Clone, Debug)]
pub(crate) enum Move {
    Fleet(Layout),
    Shot(Coord),
}

pub(crate) struct Seat<P: Player + ?Sized = dyn Player> {
    side: Side,
    player: Box<P>,
    /// Whether the player forfeits once it has fired far too many shots.
    is_capped: bool,
    knows_its_fleet: bool,
    shots_heard: usize,
    has_heard_the_end: bool,
}

impl<P: Player + ?Sized> Seat<P> {
    pub fn new(side: Side, player: Box<P>, is_capped: bool) -> Self {
        Self {
            side,
            player,
            is_capped,
            knows_its_fleet: false,
            shots_heard: 0,
            has_heard_the_end: false,
        }
    }

    pub fn into_player(self) -> Box<P> {
        self.player
    }

    /// Brings in a player whose fleet was placed without it. It must not have heard anything yet.
    pub fn rejoin(&mut self, view: &View) -> Result<(), PlayerError> {
        match std::mem::replace(&mut self.knows_its_fleet, true) {
            true => Ok(()),
            false => self.player.rejoin(view),
        }
    }

    /// Tells the player those of the match's shots that it has not heard.
    pub fn hear_shots(&mut self, shots: &[(Side, Shot)]) {
        for &(shooter, shot) in shots.iter().skip(self.shots_heard) {
            let is_own = shooter == self.side;
            self.player.hear(if is_own { News::Result(shot) } else { News::Incoming(shot) });
        }
        self.shots_heard = shots.len();
    }

    /// Tells the player something that is not among the match's shots.
    #[cfg(feature = "server")]
    pub fn hear(&mut self, news: News) {
        self.player.hear(news);
    }

    /// Tells the player, once, that play is over.
    pub fn hear_end(&mut self, winner: Option<Side>) {
        if !std::mem::replace(&mut self.has_heard_the_end, true) {
            self.player.hear(match winner {
                Some(winner) if winner == self.side => News::Won,
                Some(_) => News::Lost,
                None => News::Unfinished,
            });
        }
    }

    /// Asks for a shot once the match has started, and before that for a fleet.
    pub fn ask(&mut self, view: &View, has_started: bool) -> Result<Reply<Move>, PlayerError> {
        if has_started {
            return Ok(next_shot(&mut *self.player, view, self.is_capped)?.map(Move::Shot));
        }
        let mut layout = Layout::new(*view.rules());
        self.knows_its_fleet = true;
        Ok(self.player.put_crafts(&mut layout)?.map(|()| Move::Fleet(layout)))
    }
}

/// The player's shot, unless it `is_capped` and has had too many.
#[inline]
pub(crate) fn next_shot(
    player: &mut (impl Player + ?Sized),
    view: &View,
    is_capped: bool,
) -> Result<Reply<Coord>, PlayerError> {
    let (shots, cells) = (view.shots(), view.rules().grid().cell_count());
    match shots.last() {
        Some(last) if is_capped && shots.len() >= MOST_SHOTS_PER_CELL * cells => {
            let (count, last) = (shots.len(), last.coord().words());
            let cause = format!("it fired {count} shots, the last being `shoot {last}`");
            Ok(Reply::Forfeit(
                player.disqualified(Forfeit::new(ForfeitReason::TooManyShots, &cause)),
            ))
        }
        _ => player.next_shot(view),
    }
}
