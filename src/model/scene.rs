//! All that one viewer may see of a match. This is the one place that decides it.

use std::borrow::Cow;

use super::{Battle, BySide, Contestant, Layout, Outcome, Placement, Rules, Shot, Side, Waters};

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Viewer {
    /// A player: their own fleet, and what their shots told them. At the end, both fleets.
    Seat(Side),
    /// A reader of the course's console, who sees each wreck whole, unless a person who is
    /// shooting at that fleet reads along.
    Onlooker,
    /// Someone who follows a live match, and may be a player's friend: what the two shooters
    /// know. At the end, both fleets.
    Spectator,
    /// Both fleets throughout.
    Revealed,
}

/// How much of one fleet is in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    /// What follows from the answers to the shots at it.
    Answers,
    Wrecks,
    Everything,
}

impl Viewer {
    /// Whoever reads the console or a GIF.
    pub fn of_outputs(reveal: bool) -> Self {
        if reveal { Self::Revealed } else { Self::Onlooker }
    }

    fn sight(self, battle: &Battle, owner: Side) -> Sight {
        match self {
            Self::Revealed => Sight::Everything,
            Self::Onlooker if battle.contestant(owner.opponent()).is_person() => Sight::Answers,
            Self::Onlooker => Sight::Wrecks,
            Self::Seat(side) if side == owner => Sight::Everything,
            Self::Seat(_) | Self::Spectator if battle.outcome().is_some() => Sight::Everything,
            Self::Seat(_) | Self::Spectator => Sight::Answers,
        }
    }
}

/// A snapshot for one viewer. It holds no secret, so whatever draws it can show none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scene<'a> {
    pub viewer: Viewer,
    pub rules: Rules,
    /// Without their specs, since a seed gives a fleet away.
    pub contestants: BySide<Contestant>,
    /// Each side's own fleet.
    pub waters: BySide<Waters<'a>>,
    pub shots: Cow<'a, [(Side, Shot)]>,
    /// Whether each side has finished placing.
    pub is_ready: BySide<bool>,
    /// A seat's own fleet, while it is being placed.
    pub draft: Option<Cow<'a, Layout>>,
    /// As [`Battle::to_move`].
    pub to_move: Option<Side>,
    pub shots_left_in_turn: usize,
    pub outcome: Option<Outcome>,
    /// Why play has stopped with no winner, if it has.
    pub halt_notice: Option<String>,
}

impl<'a> Scene<'a> {
    pub fn new(battle: &'a Battle, viewer: Viewer) -> Self {
        Self::with_sight(battle, viewer, |owner| viewer.sight(battle, owner))
    }

    /// An earlier position of `whole`. An ended match has no secret left, and one that may be
    /// resumed keeps those of its latest position.
    pub fn looking_back(earlier: &'a Battle, whole: &Battle, viewer: Viewer) -> Self {
        Self::with_sight(earlier, viewer, |owner| match (whole.outcome(), earlier.outcome()) {
            (None, _) => viewer.sight(whole, owner),
            (Some(_), None) => viewer.sight(earlier, owner).max(Sight::Wrecks),
            (Some(_), Some(_)) => Sight::Everything,
        })
    }

    fn with_sight(battle: &'a Battle, viewer: Viewer, sight: impl Fn(Side) -> Sight) -> Self {
        let waters = |owner| {
            let board = battle.board(owner);
            let crafts: Vec<Placement> = match sight(owner) {
                Sight::Answers => board.deduced_wrecks(),
                Sight::Wrecks => board.sunk_crafts().collect(),
                Sight::Everything => board.layout().crafts().to_vec(),
            };
            Waters { view: Cow::Borrowed(board.view()), crafts }
        };
        Self {
            viewer,
            rules: *battle.rules(),
            contestants: BySide::from_fn(|side| battle.contestant(side).without_spec()),
            waters: BySide::from_fn(waters),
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

    /// The side whose shot is due.
    pub fn shooter(&self) -> Option<Side> {
        self.to_move.filter(|_| self.has_started() && self.halt_notice.is_none())
    }
}
