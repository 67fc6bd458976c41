//! A computer, a script or a bot in a remote seat.

use anyhow::Result;

use crate::{
    api::matches::MAX_NAME_CHARS,
    cli::terminal::note,
    model::{Action, Forfeit, Mark, ShotResult, Side, View},
    player::{Move, News, Player, PlayerSpec, Reply, Seat},
    remote::{Position, RemoteSeat},
};

pub(super) struct Program {
    /// A script's stem, or else its kind: a seed or a command is nobody else's affair.
    pub name: String,
    pub spec: String,
    /// Until the server has told which side it plays.
    standing: Option<Box<dyn Player>>,
    /// With its own view, which also has the shots that never left this machine.
    seated: Option<(Seat, View)>,
    is_bot: bool,
    shots_seen: usize,
}

impl Program {
    pub fn new(spec: &PlayerSpec) -> Result<Self> {
        let player = spec.create("")?;
        let stem = spec.script_stem();
        if spec.lacks_seed() {
            note(format!("this seat plays as {}", player.spec()));
        }
        Ok(Self {
            name: stem.map_or(player.kind().trim_start_matches("Player").to_owned(), |stem| {
                stem.chars().take(MAX_NAME_CHARS).collect()
            }),
            spec: player.spec(),
            standing: Some(player),
            seated: None,
            is_bot: spec.is_bot(),
            shots_seen: 0,
        })
    }

    /// Tells the player what has happened. It comes before any question.
    pub fn follow(&mut self, position: &Position, side: Side) -> Result<()> {
        let scene = &position.scene;
        let is_rejoining = self.standing.is_some() && scene.is_ready[side];
        if let Some(player) = self.standing.take() {
            // The server holds both seats to the rule set's fleet.
            let view = View::from_shots(scene.rules.with_fleet_required(), [])?;
            self.seated = Some((Seat::new(side, player, self.is_bot), view));
        }
        let Some((seat, view)) = &mut self.seated else { return Ok(()) };
        let own_shots = scene.waters[side.opponent()].view.shots();
        for shot in own_shots.iter().skip(std::mem::replace(&mut self.shots_seen, own_shots.len()))
        {
            view.add_shot(shot.coord(), shot.result())?;
        }
        if is_rejoining {
            seat.rejoin(view)?;
        }
        seat.hear_shots(&scene.shots);
        if position.has_ended() {
            let winner = scene.outcome.as_ref().map(|outcome| outcome.winner());
            seat.hear_end(winner, &scene.waters[side.opponent()].crafts);
        }
        Ok(())
    }

    pub fn make_move(&mut self, remote: &mut RemoteSeat) -> Result<()> {
        let Some((seat, view)) = &mut self.seated else { return Ok(()) };
        let has_started = remote.position.scene.has_started();
        let mut reply = seat.ask(view, has_started)?;
        // As for a person, a shot at a known cell costs no turn. Its answer is known too.
        while let Reply::Move(Move::Shot(cell)) = reply
            && let Some(known) = view.mark(cell).filter(|&mark| mark != Mark::Unseen)
        {
            let answer = if known == Mark::Water { ShotResult::Water } else { ShotResult::Repeat };
            seat.hear(News::Result(view.add_shot(cell, answer)?));
            reply = seat.ask(view, has_started)?;
        }
        match reply {
            Reply::Move(Move::Fleet(layout)) => remote.send_fleet(&layout),
            Reply::Move(Move::Shot(cell)) => remote.send(Action::Shoot(cell)),
            Reply::NoMore => resign(remote, &Forfeit::out_of_shots()),
            Reply::Forfeit(forfeit) => resign(remote, &forfeit),
        }
        Ok(())
    }
}

fn resign(remote: &mut RemoteSeat, forfeit: &Forfeit) {
    note(format!("this seat resigns, since its player forfeits: {forfeit}"));
    remote.send(Action::Resign);
}
