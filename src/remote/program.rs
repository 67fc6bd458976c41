//! A computer, a script or a bot in a remote seat.

use super::Position;
use crate::{
    api::matches::MAX_NAME_CHARS,
    bots::PlayerMaker,
    model::{Forfeit, Mark, Rules, ShotResult, Side, View},
    player::{Move, News, Player, PlayerError, Reply, SeatedPlayer},
};

pub(crate) struct Program {
    /// A script's stem, or else the kind of player. The other side is not told a seed or a command.
    pub name: String,
    pub spec: String,
    /// Why it resigned, if it did.
    pub forfeit: Option<Forfeit>,
    /// The player, until the server has told which side it plays.
    standing: Option<Box<dyn Player>>,
    /// The player after that, with its own view. The view also has the shots that were never sent.
    seated: Option<(SeatedPlayer, View)>,
    maker: PlayerMaker,
    shots_seen: usize,
}

impl Program {
    /// Reads the script, or starts the bot.
    pub fn new(mut maker: PlayerMaker) -> Result<Self, PlayerError> {
        maker.preload()?;
        let player: Box<dyn Player> = maker.create("")?;
        let kind = player.kind().trim_start_matches("Player");
        let name = maker.spec.script_stem().unwrap_or(kind.to_owned());
        Ok(Self {
            name: name.chars().take(MAX_NAME_CHARS).collect(),
            spec: player.spec(),
            forfeit: None,
            standing: Some(player),
            seated: None,
            maker,
            shots_seen: 0,
        })
    }

    /// Finds an error in a script, or a bot that cannot start, while that still costs no seat.
    pub fn try_out(&self, rules: Rules) -> Result<(), PlayerError> {
        self.maker.try_out(rules.with_fleet_required())
    }

    /// Puts a new player in the seat, which has heard nothing yet.
    pub(super) fn restart(&mut self) -> Result<(), PlayerError> {
        self.seated = None;
        *self = Self::new(self.maker.clone())?;
        Ok(())
    }

    /// Tells the player what has happened. It comes before any question.
    pub(super) fn follow(&mut self, position: &Position, side: Side) -> Result<(), PlayerError> {
        let scene = &position.scene;
        let is_rejoining = self.standing.is_some() && scene.is_ready[side];
        if let Some(player) = self.standing.take() {
            // The server holds both seats to the rule set's fleet.
            let view = View::from_shots(scene.rules.with_fleet_required(), [])
                .map_err(PlayerError::other)?;
            self.seated = Some((SeatedPlayer::new(side, player, self.maker.spec.is_bot()), view));
        }
        let Some((seat, view)) = &mut self.seated else { return Ok(()) };
        let own_shots = scene.boards[side.opponent()].view.shots();
        for shot in own_shots.iter().skip(std::mem::replace(&mut self.shots_seen, own_shots.len()))
        {
            view.add_shot(shot.coord(), shot.result()).map_err(PlayerError::other)?;
        }
        if is_rejoining {
            seat.rejoin(view)?;
        }
        seat.hear_shots(&scene.shots);
        if position.has_ended() {
            let winner = scene.outcome.as_ref().map(|outcome| outcome.winner());
            seat.hear_end(winner, &scene.boards[side.opponent()].crafts);
        }
        Ok(())
    }

    /// The player's next move. `None` means that it forfeits, and so the seat must resign.
    pub(super) fn choose(&mut self, has_started: bool) -> Result<Option<Move>, PlayerError> {
        let Some((seat, view)) = &mut self.seated else { return Ok(None) };
        let mut reply = seat.ask(view, has_started)?;
        // As for a person, a shot at a known cell costs no turn. Its answer is known too.
        while let Reply::Move(Move::Shot(cell)) = reply
            && let Some(known) = view.mark(cell).filter(|&mark| mark != Mark::Unseen)
        {
            let answer = if known == Mark::Water { ShotResult::Water } else { ShotResult::Repeat };
            seat.hear(News::Result(view.add_shot(cell, answer).map_err(PlayerError::other)?));
            reply = seat.ask(view, has_started)?;
        }
        self.forfeit = Some(match reply {
            Reply::Move(chosen) => return Ok(Some(chosen)),
            Reply::NoMore => Forfeit::out_of_shots(),
            Reply::Forfeit(forfeit) => forfeit,
        });
        Ok(None)
    }
}
