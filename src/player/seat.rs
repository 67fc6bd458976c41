//! A player at one side of a match: it hears the news, and is asked for its moves.

use super::{Caller, News, Player, PlayerError, Reply, Turn};
use crate::model::{Battle, Coord, Layout, Placement, Shot, Side, View};

#[derive(Clone, Debug)]
pub(crate) enum Move {
    Fleet(Box<Layout>),
    Shot(Coord),
}

/// What a player is asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Due {
    Fleet,
    Shot(Turn),
}

impl Due {
    #[inline]
    pub fn in_battle(battle: &Battle) -> Self {
        if battle.has_started() {
            Self::Shot(Turn {
                landed: battle.shots_landed_in_salvo(),
                left: battle.shots_left_in_turn(),
            })
        } else {
            Self::Fleet
        }
    }
}

pub(crate) struct SeatedPlayer<P: Player + ?Sized = dyn Player> {
    side: Side,
    player: Box<P>,
    caller: Caller,
    knows_its_fleet: bool,
    shots_heard: usize,
    has_heard_the_end: bool,
}

impl<P: Player + ?Sized> SeatedPlayer<P> {
    /// A player that `is_capped` forfeits once it has fired far too many shots.
    pub fn new(side: Side, player: Box<P>, is_capped: bool) -> Self {
        Self {
            side,
            player,
            caller: Caller::new(is_capped),
            knows_its_fleet: false,
            shots_heard: 0,
            has_heard_the_end: false,
        }
    }

    /// `None` if the player does not learn.
    pub fn remarks(&self) -> Option<Vec<String>> {
        self.player.learns().then(|| self.player.remarks())
    }

    pub fn into_player(self) -> Box<P> {
        self.player
    }

    /// Tells the player that its fleet is already placed. Call it before the player hears any news.
    pub fn rejoin(&mut self, view: &View) -> Result<(), PlayerError> {
        match std::mem::replace(&mut self.knows_its_fleet, true) {
            true => Ok(()),
            false => self.player.rejoin(view),
        }
    }

    /// Tells the player the shots that it has not heard yet.
    pub fn hear_shots(&mut self, shots: &[(Side, Shot)]) {
        tell_shots(&mut *self.player, self.side, shots.get(self.shots_heard..).unwrap_or_default());
        self.shots_heard = shots.len();
    }

    pub fn hear(&mut self, news: News) {
        self.player.hear(news);
    }

    /// Tells the player, once, that play is over. If someone won, it reveals the enemy `crafts`.
    pub fn hear_end(&mut self, winner: Option<Side>, crafts: &[Placement]) {
        if !std::mem::replace(&mut self.has_heard_the_end, true) {
            tell_end(&mut *self.player, self.side, winner, crafts);
        }
    }

    /// Asks for a fleet or a shot.
    pub fn ask(&mut self, view: &View, due: Due) -> Result<Reply<Move>, PlayerError> {
        if let Due::Shot(turn) = due {
            return Ok(self.caller.next_shot(&mut *self.player, view, turn)?.map(Move::Shot));
        }
        let mut layout = Layout::new(*view.rules());
        self.knows_its_fleet = true;
        Ok(self.player.put_crafts(&mut layout)?.map(|()| Move::Fleet(layout.into())))
    }
}

/// Replays an earlier match to a player, as if it had played `side` against its next opponent.
/// Teach the oldest match first. Every match must have the rules of the next one.
///
/// It does nothing if the match is unfinished or the player does not [learn](Player::learns). A
/// player other than `admiral` may need [`Player::new_game`] afterwards.
///
/// ```
/// use battleship::*;
///
/// let player = |spec: &str| spec.parse::<PlayerSpec>().unwrap().create(spec);
/// let mut game = Game::new(Rules::classic(), player("hunt:1")?, player("density:2")?);
/// while game.play_next()? {}
///
/// let mut admiral = player("admiral")?;
/// for _ in 0..3 {
///     teach(&mut *admiral, game.battle(), Side::Two)?;
/// }
/// assert_eq!(admiral.remarks()[0], "You used the same layout in 3 of your last 3 games.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn teach(
    player: &mut (impl Player + ?Sized),
    battle: &Battle,
    side: Side,
) -> Result<(), PlayerError> {
    if let Some(outcome) = battle.outcome().filter(|_| player.learns()) {
        player.rejoin(battle.view(side))?;
        tell_shots(player, side, battle.shots());
        tell_end(player, side, Some(outcome.winner()), battle.layout(side.opponent()).crafts());
    }
    Ok(())
}

fn tell_shots(player: &mut (impl Player + ?Sized), side: Side, shots: &[(Side, Shot)]) {
    for &(shooter, shot) in shots {
        player.hear(if shooter == side { News::Result(shot) } else { News::Incoming(shot) });
    }
}

fn tell_end(
    player: &mut (impl Player + ?Sized),
    side: Side,
    winner: Option<Side>,
    crafts: &[Placement],
) {
    let Some(winner) = winner else { return player.hear(News::Unfinished) };
    crafts.iter().for_each(|&craft| player.hear(News::Revealed(craft)));
    player.hear(if winner == side { News::Won } else { News::Lost });
}
