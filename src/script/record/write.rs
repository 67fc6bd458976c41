//! Writes a record while its battle is being played.

use serde_json::json;

use super::{PlayerFields, ending, version_for};
use crate::model::{
    Battle, BySide, Contestant, Outcome, Rules, Side,
    words::{joined, printable_json},
};

/// Remembers how much of a battle has been written, so that each call adds only the new lines.
#[derive(Debug, Default)]
pub(crate) struct RecordWriter {
    /// The players as the record last named them. It is `None` until the heading is written.
    contestants: Option<BySide<Contestant>>,
    fleets: usize,
    shots: usize,
    ended: bool,
}

impl RecordWriter {
    /// Makes a writer for a record that already holds the moves of `battle`.
    pub fn continuing(battle: &Battle) -> Self {
        let mut writer = Self::default();
        writer.new_lines(battle);
        Self { ended: false, ..writer }
    }

    /// Returns the record's first lines, or nothing if they have already been written.
    pub(super) fn heading(&mut self, battle: &Battle) -> String {
        let mut text = String::new();
        if self.contestants.is_none() {
            let rules = battle.rules();
            text += &format!("battleship record {}\n{}\n", version_for(rules), rules_line(rules));
            self.push_players(&mut text, battle, 0);
        }
        text
    }

    /// Returns the lines for everything that has happened since the previous call.
    pub fn new_lines(&mut self, battle: &Battle) -> String {
        let mut text = self.heading(battle);
        for side in Side::BOTH.into_iter().skip(self.fleets) {
            let crafts = battle.layout(side).crafts();
            if !crafts.is_empty() {
                let number = side.number();
                let puts = joined(crafts, "\n");
                text += &format!("# the fleet of player {number}\n{puts}\nendput\n");
                self.fleets += 1;
            }
        }
        self.push_players(&mut text, battle, self.shots + 1);
        for (side, shot) in &battle.shots()[self.shots..] {
            let cell = shot.coord().words();
            let number = side.number();
            let result = shot.result();
            text += &format!("shoot {cell}  # player {number}: {result}\n");
            self.shots += 1;
            self.push_players(&mut text, battle, self.shots + 1);
        }
        if let Some(ending) = ending(battle).filter(|_| !self.ended) {
            self.ended = true;
            text += &ending;
            if let Some(Outcome::Forfeited(_, forfeit)) = battle.outcome() {
                text += &format!(
                    " reason={} {}",
                    forfeit.reason(),
                    printable_json(&json!(forfeit.detail()))
                );
            }
            text.push('\n');
        }
        text
    }

    /// Writes a `player` line for each side whose player at shot number `shot` is not the one last
    /// named.
    fn push_players(&mut self, text: &mut String, battle: &Battle, shot: usize) {
        let now = BySide::from_fn(|side| battle.contestant_after(side, shot));
        for side in Side::BOTH {
            if self.contestants.as_ref().is_none_or(|named| named[side] != *now[side]) {
                let [name, kind, spec] =
                    [now[side].name(), now[side].kind(), now[side].spec()].map(str::to_owned);
                let fields = printable_json(&json!(PlayerFields { name, kind, spec }));
                *text += &format!("player {} {fields}\n", side.number());
            }
        }
        self.contestants = Some(BySide::from_fn(|side| now[side].clone()));
    }
}

pub(crate) fn rules_line(rules: &Rules) -> String {
    let fleet = rules.required_fleet().map_or("any".to_owned(), |fleet| fleet.to_string());
    format!("rules {} fleet={fleet}", rules.settings())
}
