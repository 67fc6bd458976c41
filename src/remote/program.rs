//! A computer, a script or a bot in a remote seat.

use super::Position;
use crate::{
    api::matches::MAX_NAME_CHARS,
    bots::PlayerMaker,
    model::{Coord, Forfeit, Layout, Mark, Rules, Scene, ShotResult, Side, View},
    player::{Due, Move, News, Player, PlayerError, Reply, SeatedPlayer, Turn},
};

pub(super) enum Choice {
    Fleet(Box<Layout>),
    /// One shot, or a whole salvo.
    Shots(Vec<Coord>),
    /// The player has forfeited.
    Resign,
}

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

    /// The player's next move in `scene`.
    pub(super) fn choose(&mut self, scene: &Scene<'_>) -> Result<Choice, PlayerError> {
        let Some((seat, view)) = &mut self.seated else { return Ok(Choice::Resign) };
        let wanted = scene.shots_to_call();
        let due = if scene.has_started() {
            Due::Shot(Turn { landed: 0, left: wanted })
        } else {
            Due::Fleet
        };
        let mut cells = Vec::new();
        let forfeit = loop {
            let cell = match seat.ask(view, due)? {
                Reply::Move(Move::Fleet(layout)) => return Ok(Choice::Fleet(layout)),
                Reply::Move(Move::Shot(cell)) => cell,
                Reply::NoMore => break Forfeit::out_of_shots(),
                Reply::Forfeit(forfeit) => break forfeit,
            };
            match view.mark(cell).filter(|&mark| mark != Mark::Unseen) {
                _ if wanted > 1 => cells.push(cell),
                // As for a person, a shot at a known cell costs no turn. Its answer is known too.
                Some(known) => {
                    let answer =
                        if known == Mark::Water { ShotResult::Water } else { ShotResult::Repeat };
                    seat.hear(News::Result(
                        view.add_shot(cell, answer).map_err(PlayerError::other)?,
                    ));
                }
                None => cells.push(cell),
            }
            if cells.len() == wanted {
                return Ok(Choice::Shots(filled_salvo(view, cells, wanted)));
            }
        };
        if !cells.is_empty() && forfeit == Forfeit::out_of_shots() {
            return Ok(Choice::Shots(filled_salvo(view, cells, wanted)));
        }
        self.forfeit = Some(forfeit);
        Ok(Choice::Resign)
    }
}

/// A server takes a salvo only if it is whole, and only at unseen cells. So the first unseen cells
/// take the place of any shots that are wasted or missing.
fn filled_salvo(view: &View, called: Vec<Coord>, wanted: usize) -> Vec<Coord> {
    let is_usable = |cell: &Coord| view.mark(*cell).is_none_or(|mark| mark == Mark::Unseen);
    let mut cells = Vec::new();
    for cell in called.into_iter().filter(is_usable).chain(view.unseen()) {
        if cells.len() < wanted && !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    cells
}
