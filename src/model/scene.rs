//! All that one viewer may see of a match. This is the one place that decides it.

use std::borrow::Cow;

use super::{
    Answers, Battle, BySide, Contestant, Layout, Outcome, Placement, Rules, SeenBoard, Shot, Side,
};

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// A player: their own fleet, and what their shots told them. At the end, both fleets.
    Seat(Side),
    /// Someone reading the course's console, who sees each sunk craft in full. If a person is
    /// shooting at that fleet, the onlooker sees only what that person knows.
    Onlooker,
    /// Someone watching a live match, who could tip off a player. They see only what the two
    /// shooters know, and both fleets at the end.
    Spectator,
    /// Both fleets throughout.
    Revealed,
}

/// How much of one fleet the viewer sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    /// Only what the shooter can deduce from the results of the shots.
    Answers,
    Wrecks,
    Everything,
}

impl Viewer {
    /// The viewer for the console and for GIFs.
    pub(crate) fn of_outputs(reveal: bool) -> Self {
        if reveal { Self::Revealed } else { Self::Onlooker }
    }

    fn sight(self, battle: &Battle, owner: Side) -> Sight {
        match self {
            Self::Revealed => Sight::Everything,
            // Without this, the final scores would miss the crafts that sank untold.
            Self::Onlooker
                if battle.rules().answers() == Answers::Hit && battle.outcome().is_some() =>
            {
                Sight::Wrecks
            }
            Self::Onlooker if battle.contestant(owner.opponent()).is_person() => Sight::Answers,
            Self::Onlooker => Sight::Wrecks,
            Self::Seat(side) if side == owner => Sight::Everything,
            Self::Seat(_) | Self::Spectator if battle.outcome().is_some() => Sight::Everything,
            Self::Seat(_) | Self::Spectator => Sight::Answers,
        }
    }
}

/// A snapshot for one viewer. It holds no secret, so code that draws it cannot leak one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// Who is looking.
    pub viewer: Viewer,
    /// The rules in force.
    pub rules: Rules,
    /// Who plays each side. Specs are left out, since a seed would reveal the fleet.
    pub contestants: BySide<Contestant>,
    /// Each side's own board.
    pub boards: BySide<SeenBoard<'a>>,
    /// Every shot so far, with the side that fired it.
    pub shots: Cow<'a, [(Side, Shot)]>,
    /// Whether each side has finished placing.
    pub is_ready: BySide<bool>,
    /// A seat's own fleet, while it is being placed.
    pub draft: Option<Cow<'a, Layout>>,
    /// Whose move it is. See [`Battle::to_move`].
    pub to_move: Option<Side>,
    /// The shots left in the shooter's turn, including the next one.
    pub shots_left_in_turn: usize,
    /// How the match ended, if someone has won.
    pub outcome: Option<Outcome>,
    /// Why play has stopped with no winner, if it has.
    pub halt_notice: Option<String>,
}

impl<'a> Scene<'a> {
    /// `battle` as `viewer` may see it. [`Table::scene`](crate::Table::scene) also shows a fleet that is being placed.
    pub fn new(battle: &'a Battle, viewer: Viewer) -> Self {
        Self::with_sight(battle, viewer, |owner| viewer.sight(battle, owner))
    }

    /// An earlier position of `whole`. If the match has ended, every wreck shows. If it can still
    /// be resumed, the scene shows no more than the latest position does.
    pub(crate) fn of_earlier_position(earlier: &'a Battle, whole: &Battle, viewer: Viewer) -> Self {
        Self::with_sight(earlier, viewer, |owner| match (whole.outcome(), earlier.outcome()) {
            (None, _) => viewer.sight(whole, owner),
            (Some(_), None) => viewer.sight(earlier, owner).max(Sight::Wrecks),
            (Some(_), Some(_)) => Sight::Everything,
        })
    }

    fn with_sight(battle: &'a Battle, viewer: Viewer, sight: impl Fn(Side) -> Sight) -> Self {
        let board = |owner| {
            let board = battle.board(owner);
            let crafts: Vec<Placement> = match sight(owner) {
                Sight::Answers => board.deduced_wrecks(),
                Sight::Wrecks => board.sunk_crafts().collect(),
                Sight::Everything => board.layout().crafts().to_vec(),
            };
            SeenBoard { view: Cow::Borrowed(board.view()), crafts }
        };
        Self {
            viewer,
            rules: *battle.rules(),
            contestants: BySide::from_fn(|side| battle.contestant(side).without_spec()),
            boards: BySide::from_fn(board),
            shots: Cow::Borrowed(battle.shots()),
            is_ready: BySide::from_fn(|side| !battle.layout(side).crafts().is_empty()),
            draft: None,
            to_move: battle.to_move(),
            shots_left_in_turn: battle.shots_left_in_turn(),
            outcome: battle.outcome().cloned(),
            halt_notice: battle.halt_notice(),
        }
    }

    /// Whether both fleets are placed.
    pub fn has_started(&self) -> bool {
        self.is_ready.0 == [true; 2]
    }

    /// Whether play is over, with or without a winner.
    pub fn has_ended(&self) -> bool {
        self.outcome.is_some() || self.halt_notice.is_some()
    }

    /// Whether a fleet or a shot is due from `side`.
    pub fn awaits(&self, side: Side) -> bool {
        !self.has_ended() && (!self.is_ready[side] || self.shooter() == Some(side))
    }

    /// The number of cells that the shooter must name in one move. It is 1, except in a salvo.
    pub fn shots_to_call(&self) -> usize {
        let target = self.shooter().map(|side| &self.boards[side.opponent()].view);
        target.map_or(0, |view| view.shots_to_call(self.shots_left_in_turn))
    }

    /// The side whose shot is due.
    pub fn shooter(&self) -> Option<Side> {
        self.to_move.filter(|_| self.has_started() && self.halt_notice.is_none())
    }
}
