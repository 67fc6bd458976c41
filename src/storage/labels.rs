//! What players and rules are called in the lists and on the screens that people read.

use crate::{
    model::{BySide, Contestant, RuleSet, Rules, Side},
    player::Level,
};

/// The name of the built-in level that `contestant` plays, such as `Expert`.
pub(crate) fn level_of(contestant: &Contestant) -> Option<&str> {
    let kind = contestant.kind().strip_prefix("Player")?;
    Level::ALL.iter().any(|level| level.name().eq_ignore_ascii_case(kind)).then_some(kind)
}

/// Both names. A computer under a default name is better known by its level.
pub(crate) fn known_as(contestants: [&Contestant; 2]) -> BySide<String> {
    let levels = contestants.map(|contestant| {
        level_of(contestant).filter(|_| ["Player 1", "Player 2"].contains(&contestant.name()))
    });
    BySide::from_fn(|side: Side| {
        let name = contestants[side as usize].name();
        match levels[side as usize] {
            Some(level) if levels[0] == levels[1] => name.replace("Player", level),
            Some(level) => level.to_owned(),
            None => name.to_owned(),
        }
    })
}

/// The nearest rule set, the board, and what differs: `classic 10×10, streak`.
pub(crate) fn rules_in_words(rules: &Rules) -> String {
    let closest = RuleSet::closest_to(rules);
    let set = closest.rules().with_dims(rules.dims());
    let (name, set) = match set.sorted_fleet() == rules.sorted_fleet() {
        true => (closest.name, set),
        false => ("own fleet", Rules::course()),
    };
    let mut words = format!("{name} {}", rules.grid());
    if rules.touching() != set.touching() {
        words += if rules.touching() { ", touching" } else { ", no touching" };
    }
    if rules.turns() != set.turns() {
        words += &format!(", {}", rules.turns());
    }
    if rules.answers() != set.answers() {
        words += &format!(", {} answers", rules.answers());
    }
    words
}
