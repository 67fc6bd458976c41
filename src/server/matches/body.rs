//! A match as one viewer is told it.

use super::state::{Match, Millis};
use crate::{
    api::matches::{MatchBody, MatchState, PlayerBody},
    model::{Side, Viewer, text::rows},
};

impl Match {
    /// For `seat`, or else for a spectator. All that it says of the fleets comes from their scene.
    pub fn body(&self, seat: Option<Side>, server_start: Millis, now: Millis) -> MatchBody {
        let (scene, terms) =
            (self.table.scene(seat.map_or(Viewer::Spectator, Viewer::Seat)), &self.terms);
        let player = |side| PlayerBody {
            name: terms.seats[side].name.clone(),
            joined: side == Side::One || !terms.is_waiting,
            ready: scene.is_ready[side],
            online: terms.seats[side].is_online,
            offers_rematch: terms.seats[side].offers_rematch,
            score: self.score(side),
        };
        let board = |side| match seat == Some(side) || scene.outcome.is_some() {
            true => rows(scene.rules.grid(), &scene.waters[side].unveiled_marks()),
            false => rows(scene.rules.grid(), &scene.waters[side].marks()),
        };
        let may_invite = seat == Some(Side::One) && self.state() == MatchState::Waiting;
        MatchBody {
            id: self.id.clone(),
            version: terms.version,
            state: self.state(),
            you: seat.map(Side::number),
            turn: scene.shooter().map(Side::number),
            winner: self.winner().map(Side::number),
            reason: self.reason(),
            moves: seat.map_or(0, |side| terms.seats[side].moves),
            rematch: terms.rematch.clone(),
            players: Side::BOTH.map(player),
            boards: Side::BOTH.map(board),
            scene: (&scene).into(),
            options: terms.options.clone(),
            turn_seconds: terms.turn_seconds,
            ms_left: self.deadline(server_start).map(|deadline| deadline.saturating_sub(now)),
            key: None,
            invite: terms.invite.clone().filter(|_| may_invite),
        }
    }
}
