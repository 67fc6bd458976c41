//! What a front end plays a match through, whether the table is on this machine or on a server.
//!
//! A handle never waits. Computers think and requests run on other threads, which wake the front end.

mod alerts;
mod local;
mod mailbox;

use std::{
    io,
    time::{Duration, Instant},
};

pub(crate) use alerts::Alerts;
pub(crate) use local::LocalMatch;
pub(crate) use mailbox::{Mailbox, Sender, Wake};

use crate::{
    api::matches::PlayerBody,
    game::GameError,
    model::{Action, BySide, Scene, Side},
    script::record::Record,
    table::Refused,
};

/// What a front end says when [`Online::rollbacks`] rises.
pub(crate) const ROLLBACK_NOTICE: &str =
    "The server has gone back to an earlier position. Play goes on from there.";

/// How a person left a match or a small game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaving {
    ForGood,
    ForRematch,
}

pub(crate) trait MatchHandle {
    /// From now on, `wake` is called whenever [`MatchHandle::update`] has something to take.
    fn wake_with(&mut self, wake: Wake);

    /// Takes what the other threads have sent. If the server refused a move, it returns the reason.
    fn update(&mut self) -> Result<Option<String>, GameError>;

    /// Gives the match's files and printed outputs whatever is new to them.
    fn write_outputs(&mut self) -> Result<(), GameError>;

    /// The sides that people at this keyboard play. A spectator has none.
    fn people(&self) -> Vec<Side>;

    /// The match as the person on `side` may see it, or with `None` as a spectator may.
    fn scene(&self, side: Option<Side>) -> Scene<'_>;

    /// Whether the match waits for the person on `side`.
    fn awaits(&self, side: Side) -> bool;

    /// Plays a person's move, or sends it on its way.
    fn act(&mut self, side: Side, actions: &[Action]) -> Result<(), Refused>;

    /// Sets to work any computer or bot on this machine whose move is due.
    fn ask_computers(&mut self) -> Result<(), GameError>;

    /// Whether a move is being thought out, or is on its way to the server.
    fn is_busy(&self) -> bool;

    /// The matches that each side has won against the other, this one included.
    fn score(&self) -> BySide<u32>;

    /// The record, once it may be shown.
    fn record(&self) -> Option<Record>;

    /// Says that the person wants another match.
    fn ask_for_rematch(&mut self);

    /// Withdraws the person's offer of a rematch, or declines the opponent's.
    fn decline_rematch(&mut self) {}

    /// Whether to go on to the next match now.
    fn is_rematch_ready(&self) -> bool;

    /// How things stand on the server, if the match is played on one.
    fn online(&self) -> Option<&Online> {
        None
    }

    /// Keeps a fleet that is still being placed, where there is somewhere to keep it.
    fn save_draft(&mut self) {}

    /// Notes that the person whose move is due has stopped playing.
    fn halt(&mut self) {}

    /// What a computer that learns has noticed of the person, once the match has ended.
    fn remarks(&self) -> Option<Vec<String>> {
        None
    }

    fn used_hints(&self) -> BySide<bool> {
        BySide::default()
    }

    /// Notes in the record that `side` has seen a hint.
    fn note_hint(&mut self, _side: Side) -> io::Result<()> {
        Ok(())
    }
}

/// What a front end shows of a match on a server, besides the scene.
#[derive(Clone, Debug)]
pub(crate) struct Online {
    pub players: BySide<PlayerBody>,
    /// While the clock runs, the time that was left at `heard_at`.
    pub time_left: Option<Duration>,
    pub heard_at: Instant,
    /// How often the server has gone back to an earlier position, as it does when restored from a backup.
    pub rollbacks: usize,
    pub has_rematch: bool,
    /// Why the server cannot be reached, while it can't.
    pub trouble: Option<String>,
    pub links: Links,
}

/// The links to give to others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    pub watch: String,
    /// Only a host has one.
    pub invitation: Option<Invitation>,
}

#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    pub link: String,
    /// The link as a QR code, in lines of block characters.
    pub qr_code: Vec<String>,
    pub works_only_here: bool,
}

impl Invitation {
    /// The colours of the code's blocks and of its spaces: white and black among a terminal's 256.
    /// No theme changes these, as it does the first 16.
    pub const QR_COLOURS: [u8; 2] = [231, 16];
}

impl Online {
    /// Whether `side` took its seat, and has left since.
    pub fn has_left(&self, side: Side) -> bool {
        self.players[side].joined && !self.players[side].online
    }

    /// While the server cannot be reached, the clock stands at the time that it last gave.
    pub fn seconds_left(&self) -> Option<f64> {
        let passed = if self.trouble.is_some() { Duration::ZERO } else { self.heard_at.elapsed() };
        Some(self.time_left?.saturating_sub(passed).as_secs_f64())
    }
}

#[test]
fn the_clock_on_screen_stands_still_while_the_server_cannot_be_reached() {
    let player = PlayerBody {
        name: String::new(),
        joined: true,
        ready: true,
        online: true,
        offers_rematch: false,
        declines_rematch: false,
        score: 0,
    };
    let mut online = Online {
        players: BySide([player.clone(), player]),
        time_left: Some(Duration::from_secs(2)),
        heard_at: Instant::now() - Duration::from_secs(3),
        rollbacks: 0,
        has_rematch: false,
        trouble: None,
        links: Links::default(),
    };
    assert_eq!(online.seconds_left(), Some(0.0));
    online.trouble = Some("no answer".to_owned());
    assert_eq!(online.seconds_left(), Some(2.0));
}
