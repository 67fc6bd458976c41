//! A remote match as it was last heard of, turned back into the model's terms.

use std::{
    borrow::Cow,
    io,
    time::{Duration, Instant},
};

use crate::{
    api::{
        matches::{MAX_NAME_CHARS, MatchBody, PlayerBody},
        scene::{Cell, CraftBody, ResultWord, ShotBody},
    },
    handle::{Links, Online},
    matches::{MatchState, is_secret},
    model::{
        Battle, BySide, Contestant, Coord, Layout, Outcome, Placement, Rules, Scene, SeenBoard,
        ShotResult, Side, View, Viewer,
    },
    script::record::{Note, Record},
    storage::saved,
};

type BadReply = Box<dyn std::error::Error + Send + Sync>;

#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub body: MatchBody,
    pub scene: Scene<'static>,
    pub(super) heard_at: Instant,
}

impl Position {
    /// The server is someone else's, so nothing that it says is taken on trust.
    pub(super) fn read(body: MatchBody) -> Result<Self, BadReply> {
        let secrets =
            [Some(&body.id), body.key.as_ref(), body.invite.as_ref(), body.rematch.as_ref()];
        if !secrets.iter().flatten().all(|secret| is_secret(secret)) {
            return Err("an id or a key is malformed".into());
        } else if body.scene.shots.len() > 2 * body.scene.rules.grid().cell_count() {
            return Err("it has more shots than the boards have cells".into());
        } else if body.players.iter().any(|player| player.name.chars().count() > MAX_NAME_CHARS) {
            return Err(format!("a name is over {MAX_NAME_CHARS} characters").into());
        }
        Ok(Self { scene: scene(&body)?, body, heard_at: Instant::now() })
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<Side> {
        self.body.you.and_then(Side::from_number)
    }

    pub fn player(&self, side: Side) -> &PlayerBody {
        &self.body.players[side as usize]
    }

    pub fn has_ended(&self) -> bool {
        self.body.state == MatchState::Ended
    }

    /// Whether play can have led from `earlier` to here. It cannot if the server has gone back to a backup.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        self.body.version >= earlier.body.version
            && self.body.moves >= earlier.body.moves
            && self.scene.shots.starts_with(&earlier.scene.shots)
    }

    pub(super) fn online(&self, links: Links) -> Online {
        Online {
            players: BySide(self.body.players.clone()),
            time_left: self.body.ms_left.map(Duration::from_millis),
            heard_at: self.heard_at,
            rollbacks: 0,
            has_rematch: self.body.rematch.is_some(),
            trouble: None,
            links,
        }
    }

    /// What the two shooters knew after the first `shots`.
    pub fn scene_after(&self, shots: usize) -> Option<Scene<'static>> {
        let mut earlier =
            MatchBody { state: MatchState::Playing, winner: None, ..self.body.clone() };
        earlier.scene.shots.truncate(shots);
        earlier.scene.seas.iter_mut().for_each(|board| board.crafts.clear());
        scene(&earlier).ok()
    }

    /// Puts a match that this seat played to its end in the person's history.
    pub fn add_to_history(&self) -> io::Result<()> {
        let record = self.record().filter(|record| record.battle().has_started());
        let played = self.seat().zip(record);
        played.map_or(Ok(()), |(seat, record)| saved::keep_remote(&self.body.id, seat, &record))
    }

    /// `None` before the end.
    pub fn record(&self) -> Option<Record> {
        let is_remote = |&side: &Side| Some(side) != self.seat();
        let notes = Side::BOTH.into_iter().filter(is_remote).map(Note::WasRemote);
        Some(Record::from(self.battle()?).with_notes(notes.collect()))
    }

    /// The whole match, once its end has shown both fleets. It needs nothing more of the server.
    pub fn battle(&self) -> Option<Battle> {
        let (scene, [one, two]) =
            (&self.scene, Side::BOTH.map(|side| Contestant::person(&self.player(side).name)));
        let mut battle = self.has_ended().then(|| Battle::new(scene.rules, one, two))?;
        for side in Side::BOTH.into_iter().take_while(|&side| scene.is_ready[side]) {
            battle.place(layout(scene.rules, &scene.boards[side].crafts).ok()?).ok()?;
        }
        scene.shots.iter().try_for_each(|(_, shot)| battle.fire(shot.coord()).map(drop)).ok()?;
        match &scene.outcome {
            Some(Outcome::Forfeited(loser, forfeit)) => battle.forfeit(*loser, forfeit.clone()),
            _ => battle.halt(),
        }
        Some(battle)
    }
}

fn scene(body: &MatchBody) -> Result<Scene<'static>, BadReply> {
    let rules = body.scene.rules;
    let side = |number| Side::from_number(number).ok_or("a seat is 1 or 2");
    let (seat, winner) = (body.you.map(side).transpose()?, body.winner.map(side).transpose()?);

    let unseen = SeenBoard { view: Cow::Owned(View::from_shots(rules, [])?), crafts: Vec::new() };
    let mut boards = BySide([unseen.clone(), unseen]);
    for (board, sent) in boards.0.iter_mut().zip(&body.scene.seas) {
        let crafts = sent.crafts.iter().map(|craft| placement(rules, craft));
        board.crafts = layout(rules, &crafts.collect::<Result<Vec<_>, _>>()?)?.crafts().to_vec();
    }
    let mut shots = Vec::new();
    for shot in &body.scene.shots {
        let shooter = side(shot.by)?;
        let view = boards[shooter.opponent()].view.to_mut();
        shots.push((shooter, view.add_shot(coord(rules, shot.cell)?, result(rules, shot)?)?));
    }
    let draft = seat
        .filter(|_| body.scene.placing.is_some())
        .map(|seat| layout(rules, &boards[seat].crafts));
    Ok(Scene {
        viewer: seat.map_or(Viewer::Spectator, Viewer::Seat),
        rules,
        contestants: BySide(body.players.each_ref().map(|player| Contestant::person(&player.name))),
        draft: draft.transpose()?.map(Cow::Owned),
        boards,
        shots: shots.into(),
        is_ready: BySide(body.players.each_ref().map(|player| player.ready)),
        to_move: body.turn.map(side).transpose()?,
        shots_left_in_turn: body.scene.shots_left_in_turn,
        outcome: winner.map(|winner| match body.reason {
            Some(reason) => Outcome::Forfeited(winner.opponent(), reason.forfeit()),
            None => Outcome::Won(winner),
        }),
        halt_notice: (body.state == MatchState::Ended && winner.is_none())
            .then(|| "Neither fleet was placed in time.".to_owned()),
    })
}

fn coord(rules: Rules, cell: Cell) -> Result<Coord, BadReply> {
    let [x, y, z] = cell.map(u8::try_from);
    Ok(rules.grid().at(x?.into(), y?.into(), z?.into()))
}

fn result(rules: Rules, shot: &ShotBody) -> Result<ShotResult, BadReply> {
    let craft = shot.craft.as_deref().map(|name| rules.craft(name)).transpose()?;
    Ok(match shot.result {
        ResultWord::Water => ShotResult::Water,
        ResultWord::Hit => craft.map_or(ShotResult::Hit, ShotResult::NamedHit),
        ResultWord::Repeat => ShotResult::Repeat,
        ResultWord::Sunk => ShotResult::Sunk(craft.ok_or("a sinking names no craft")?),
    })
}

fn placement(rules: Rules, craft: &CraftBody) -> Result<Placement, BadReply> {
    let least = |axis: usize| craft.cells.iter().map(|cell| cell[axis]).min().unwrap_or(0);
    Ok(Placement::from_top_left(
        rules.craft(&craft.kind)?,
        craft.orientation.parse()?,
        coord(rules, [0, 1, 2].map(least))?,
    ))
}

fn layout(rules: Rules, crafts: &[Placement]) -> Result<Layout, BadReply> {
    let mut layout = Layout::new(rules);
    crafts.iter().try_for_each(|&craft| layout.put(craft))?;
    Ok(layout)
}
