//! The rows of the menu that ← and → change.

use crate::{
    model::{Answers, CraftKind, Dims, RuleSet, Side, Turns},
    player,
    script::spec::PERSON,
    storage::Choices,
    strategy::Placer,
};

const TURNS: [(Turns, &str); 4] = [
    (Turns::Alternate, "One shot each"),
    (Turns::Streak, "A hit shoots again"),
    (Turns::Salvo, "Salvo: a shot for each craft afloat, fired together"),
    (Turns::Burst, "Burst: a shot for each craft afloat, one by one"),
];

const ANSWERS: [(Answers, &str); 3] = [
    (Answers::Hit, "Only hit or miss"),
    (Answers::Sunk, "A sinking is told"),
    (Answers::Named, "Every hit names its craft"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Opponent,
    /// One of two computers to watch.
    Watched(Side),
    RuleSet,
    /// The columns and the rows together.
    Size,
    Rows,
    Dims,
    Touching,
    Turns,
    Answers,
    /// How many of these the fleet has.
    Crafts(CraftKind),
}

/// Each opponent's spec, and how the menu describes it.
fn opponents() -> Vec<(&'static str, &'static str)> {
    levels().into_iter().chain([(PERSON, "A friend at this keyboard")]).collect()
}

fn levels() -> Vec<(&'static str, &'static str)> {
    player::Level::ALL.iter().map(|level| (level.name(), level.menu_label())).collect()
}

/// The rule set that the chosen rules were changed from.
fn rule_set(choices: &Choices) -> RuleSet {
    choices.rule_set.parse().unwrap_or_else(|_| RuleSet::closest_to(&choices.rules))
}

/// The line that describes the rule set. It is left out if house rules have made it untrue.
pub(super) fn about_rule_set(choices: &Choices) -> Option<&'static str> {
    let (set, rules) = (rule_set(choices), choices.rules);
    let on_same_board =
        set.rules().with_dims(rules.dims()).with_rectangle(rules.width(), rules.height());
    (on_same_board == Ok(rules)).then_some(set.about)
}

/// The entry of `list` that lies `by` places after `current`.
fn step<T: Copy + PartialEq<U>, U>(
    list: &[(T, &'static str)],
    current: &U,
    by: i32,
) -> (T, &'static str) {
    let at = list.iter().position(|(value, _)| value == current).unwrap_or(0);
    list[(at as i32 + by).rem_euclid(list.len() as i32) as usize]
}

impl Setting {
    pub fn label(self, choices: &Choices) -> (&'static str, String) {
        let rules = &choices.rules;
        match self {
            Self::Opponent => ("Opponent", step(&opponents(), &choices.opponent, 0).1.into()),
            Self::Watched(side) => (
                ["First", "Second"][side as usize],
                step(&levels(), &choices.watched[side], 0).1.into(),
            ),
            Self::RuleSet => ("Rules", rule_set(choices).title.into()),
            Self::Size => ("Size", rules.grid().to_string()),
            Self::Rows => ("Rows", rules.height().to_string()),
            Self::Dims => ("Board", rules.dims().to_string()),
            Self::Touching => {
                ("Crafts", if rules.touching() { "May touch" } else { "Never touch" }.into())
            }
            Self::Turns => ("Turns", step(&TURNS, &rules.turns(), 0).1.into()),
            Self::Answers => ("Answers", step(&ANSWERS, &rules.answers(), 0).1.into()),
            Self::Crafts(kind) => {
                (kind.name(), rules.fleet().iter().filter(|&&own| own == kind).count().to_string())
            }
        }
    }

    /// Steps the setting. Returns a message if the change was refused or adjusted.
    pub fn change(self, choices: &mut Choices, by: i32) -> Option<String> {
        let rules = choices.rules;
        let stepped = |side: u8| side.saturating_add_signed(by as i8);
        let wanted = match self {
            Self::Opponent => {
                choices.opponent = step(&opponents(), &choices.opponent, by).0.into();
                return None;
            }
            Self::Watched(side) => {
                choices.watched[side] = step(&levels(), &choices.watched[side], by).0.into();
                return None;
            }
            Self::RuleSet => {
                let was_resized = rules.grid().size() != rule_set(choices).rules().grid().size();
                let sets = RuleSet::ALL.map(|set| (set.name, set.title));
                choices.rule_set = step(&sets, &choices.rule_set, by).0.into();
                let set = rule_set(choices).rules().with_dims(rules.dims());
                // A size that the person chose is kept, unless the set is named for its own.
                let board = if was_resized && set.size() == 10 { rules } else { set };
                set.with_rectangle(board.width(), board.height())
            }
            Self::Size => rules.with_rectangle(stepped(rules.width()), stepped(rules.height())),
            Self::Rows => rules.with_rectangle(rules.width(), stepped(rules.height())),
            Self::Dims => {
                Ok(rules.with_dims(if rules.dims() == Dims::Two { Dims::Three } else { Dims::Two }))
            }
            Self::Touching => Ok(rules.with_touching(!rules.touching())),
            Self::Turns => Ok(rules.with_turns(step(&TURNS, &rules.turns(), by).0)),
            Self::Answers => Ok(rules.with_answers(step(&ANSWERS, &rules.answers(), by).0)),
            Self::Crafts(kind) => {
                let mut fleet = rules.fleet().to_vec();
                match fleet.iter().rposition(|&own| own == kind) {
                    Some(at) if by < 0 => drop(fleet.remove(at)),
                    None if by < 0 => return None,
                    at => fleet.insert(at.unwrap_or(fleet.len()), kind),
                }
                rules.with_fleet(&fleet)
            }
        };
        let wanted = match wanted {
            Ok(wanted) => wanted,
            Err(cause) => return Some(format!("Not changed: {cause}.")),
        };
        let Some(fitting) = wanted.at_growing_sizes().find(|&rules| Placer::check(rules).is_ok())
        else {
            return Some("Not changed: that fleet fits on no board.".to_owned());
        };
        choices.rules = fitting;
        (fitting != wanted)
            .then(|| format!("This fleet needs a side of at least {}.", fitting.size()))
    }
}
