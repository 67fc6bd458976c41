//! Calls a player who is in another window, by the terminal's bell and title.

use super::MatchHandle;
use crate::model::words::printable;

const BELL: &str = "\x07";

/// What a player on a server is waiting for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Situation {
    has_friend: bool,
    is_due: bool,
    has_ended: bool,
    is_offered_rematch: bool,
}

#[derive(Default)]
pub(crate) struct Alerts {
    told: Option<Situation>,
}

impl Alerts {
    /// A terminal keeps a stack of titles. These push the present one, and pop it again.
    pub const SAVE_TITLE: &str = "\x1b[22;0t";
    pub const RESTORE_TITLE: &str = "\x1b[23;0t";

    /// What to write to the terminal, if the situation of a person on a server has changed.
    pub fn update(&mut self, handle: &dyn MatchHandle) -> Option<String> {
        let (online, side) = handle.online().zip(handle.people().pop())?;
        let scene = handle.scene(Some(side));
        let friend = &online.players[side.opponent()];
        let now = Situation {
            has_friend: friend.joined,
            is_due: scene.awaits(side),
            has_ended: scene.has_ended(),
            is_offered_rematch: friend.offers_rematch,
        };
        let before = self.told.replace(now);
        let bell = if before.is_some_and(|before| now.calls_after(before)) { BELL } else { "" };
        let name = printable(&friend.name);
        let title = match now {
            _ if before == Some(now) => return None,
            Situation { is_offered_rematch: true, .. } => format!("{name} offers a rematch"),
            Situation { has_ended: true, .. } => "The match is over".to_owned(),
            Situation { has_friend: false, .. } => "Waiting for your friend".to_owned(),
            Situation { is_due: true, .. } => format!("Your turn against {name}"),
            _ => format!("Waiting for {name}"),
        };
        Some(format!("\x1b]0;{title} - Battleship\x1b\\{bell}"))
    }
}

impl Situation {
    /// Whether the friend has done something that the player should look at.
    fn calls_after(self, before: Self) -> bool {
        self.has_friend && !before.has_friend
            || self.is_offered_rematch && !before.is_offered_rematch
            || self.has_friend
                && !before.is_due
                && (self.is_due || self.has_ended && !before.has_ended)
    }
}
