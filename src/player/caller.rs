//! Asks a player for shots. It collects a whole salvo before any of it lands.

use std::collections::VecDeque;

use super::{News, Player, PlayerError, Reply};
use crate::model::{Coord, Forfeit, ForfeitReason, Turns, View};

/// Stops a player that is stuck in a loop. No real strategy needs nearly this many.
const MAX_SHOTS_PER_CELL: usize = 20;

type Called = Result<Reply<Coord>, PlayerError>;

/// How far the shooter's turn has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// In a salvo, the shots that have landed already.
    pub landed: usize,
    /// The shots that are left, including the next one.
    pub left: usize,
}

/// Asks one player for the shots of one game.
#[derive(Default)]
pub(crate) struct Caller {
    /// Whether the player forfeits once it has fired far too many shots.
    is_capped: bool,
    /// A copy of the player's view, which also holds the cells called in this salvo. It is kept
    /// between salvos, since a long match would make copying it slow.
    view: Option<Box<View>>,
    /// The replies that have not been played yet. Only the last can be something other than a shot.
    replies: VecDeque<Called>,
}

impl Caller {
    pub fn new(is_capped: bool) -> Self {
        Self { is_capped, ..Self::default() }
    }

    /// Returns the player's next shot. At the start of a salvo it asks for all of them,
    /// and later calls return the rest. So if the player runs out or fails in the middle of a salvo,
    /// the shots that it has called still land first.
    #[inline]
    pub fn next_shot(
        &mut self,
        player: &mut (impl Player + ?Sized),
        view: &View,
        turn: Turn,
    ) -> Called {
        if view.rules().turns() != Turns::Salvo {
            return ask(player, view, self.is_capped);
        }
        if self.replies.is_empty() {
            self.collect_salvo(player, view, turn);
        }
        self.replies.pop_front().unwrap_or(Ok(Reply::NoMore))
    }

    /// A match can be resumed in the middle of a salvo. The shots of it that have landed then count
    /// as called, so the player does not see their answers.
    #[inline(never)]
    fn collect_salvo(&mut self, player: &mut (impl Player + ?Sized), view: &View, turn: Turn) {
        let own =
            self.view.get_or_insert_with(|| View::new(*view.rules(), view.fleet().to_vec()).into());
        let (answered, called) = view.shots().split_at(view.shots().len() - turn.landed);
        answered[own.shots().len()..].iter().for_each(|&shot| own.learn(shot));
        called.iter().for_each(|shot| own.call(shot.coord()));
        player.hear(News::Salvo(turn.left));
        for _ in 0..turn.left {
            let reply = ask(player, own, self.is_capped);
            let Ok(Reply::Move(cell)) = reply else { return self.replies.push_back(reply) };
            own.call(cell);
            self.replies.push_back(reply);
        }
    }
}

/// Asks the player for a shot. A capped player that has fired too many forfeits instead.
#[inline]
fn ask(player: &mut (impl Player + ?Sized), view: &View, is_capped: bool) -> Called {
    let shots = view.shots();
    let cells = view.rules().grid().cell_count();
    match shots.last() {
        Some(last) if is_capped && shots.len() >= MAX_SHOTS_PER_CELL * cells => {
            let (count, last) = (shots.len(), last.coord().words());
            let cause = format!("it fired {count} shots, the last being `shoot {last}`");
            Ok(Reply::Forfeit(
                player.disqualified(Forfeit::new(ForfeitReason::TooManyShots, &cause)),
            ))
        }
        _ => player.next_shot(view),
    }
}
