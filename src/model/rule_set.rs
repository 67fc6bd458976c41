//! The rule sets that `--rules` names.

use std::str::FromStr;

use super::{
    Answers,
    CraftKind::{self, Battleship, Boat, Carrier, Cruiser, Destroyer, Submarine},
    Rules, Turns, UnknownWord,
    words::look_up,
};

/// Rules that have a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleSet {
    /// Its name for `--rules`.
    pub name: &'static str,
    /// Its name in a menu.
    pub title: &'static str,
    /// One line that tells a player what it is.
    pub about: &'static str,
    make: fn() -> Rules,
}

impl RuleSet {
    /// They are in the order in which menus offer them.
    pub const ALL: [Self; 7] = [
        Self {
            name: "classic",
            title: "Classic",
            about: "Five ships, which may touch. One shot each.",
            make: Rules::classic,
        },
        Self {
            name: "hasbro",
            title: "Hasbro",
            about: "The boxed game. Every hit names its ship.",
            make: || Rules::classic().with_answers(Answers::Named),
        },
        Self {
            name: "salvo",
            title: "Salvo",
            about: "A shot for each ship afloat, all fired together.",
            make: || Rules::classic().with_turns(Turns::Salvo),
        },
        Self {
            name: "russian",
            title: "Russian",
            about: "GamePigeon's 10×10. Ten ships apart; a hit shoots again.",
            make: Rules::russian,
        },
        Self {
            name: "gamepigeon-8",
            title: "GamePigeon 8×8",
            about: "Seven ships apart; a hit shoots again.",
            make: || apart_with_streaks(8, &[4, 3, 3, 3, 2, 2, 2].map(ship)),
        },
        Self {
            name: "gamepigeon-9",
            title: "GamePigeon 9×9",
            about: "Eight ships apart; a hit shoots again.",
            make: || apart_with_streaks(9, &[4, 4, 4, 3, 3, 3, 3, 3].map(ship)),
        },
        Self {
            name: "course",
            title: "Course",
            about: "The university course's. Four ships apart; aircraft in 3D.",
            make: Rules::course,
        },
    ];

    pub const NAMES: [&str; Self::ALL.len()] = {
        let mut names = [""; _];
        let mut at = 0;
        while at < names.len() {
            names[at] = Self::ALL[at].name;
            at += 1;
        }
        names
    };

    pub fn rules(self) -> Rules {
        (self.make)()
    }

    /// The rule set that needs the fewest flags to become `rules`. One with the same fleet wins.
    pub fn closest_to(rules: &Rules) -> Self {
        let distance = |set: &Self| {
            let base = set.rules().with_dims(rules.dims());
            let differences = [
                base.touching() != rules.touching(),
                base.turns() != rules.turns(),
                base.answers() != rules.answers(),
            ];
            let has_other_fleet = base.sorted_fleet() != rules.sorted_fleet();
            let cannot_become = base.is_fleet_required() && !rules.is_fleet_required();
            let changes = differences.into_iter().filter(|&differs| differs).count();
            // In a tie, the course's rules win, since they are the default.
            (cannot_become, has_other_fleet, changes, base.is_fleet_required())
        };
        Self::ALL.into_iter().min_by_key(distance).expect("there are rule sets")
    }
}

impl FromStr for RuleSet {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        look_up("rule set", word, &Self::ALL, |set| set.name)
    }
}

impl Rules {
    /// The board game's rules: five ships, which may touch.
    pub fn classic() -> Self {
        let fleet = [Carrier, Battleship, Cruiser, Submarine, Destroyer];
        Self::course().with_touching(true).with_fleet(&fleet).expect("the fleet is valid")
    }

    /// The Russian rules: ten ships, no touching, and a hit earns another shot.
    pub fn russian() -> Self {
        let fleet =
            [Battleship, Cruiser, Cruiser, Destroyer, Destroyer, Destroyer, Boat, Boat, Boat, Boat];
        apart_with_streaks(10, &fleet)
    }
}

impl FromStr for Rules {
    type Err = UnknownWord;

    /// Reads the name of a rule set: `course`, `classic`, `hasbro`, `salvo`, `russian`,
    /// `gamepigeon-8` or `gamepigeon-9`.
    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        word.parse().map(RuleSet::rules)
    }
}

fn apart_with_streaks(size: u8, fleet: &[CraftKind]) -> Rules {
    let rules = Rules::course().with_turns(Turns::Streak).with_size(size);
    rules.and_then(|rules| rules.with_fleet(fleet)).expect("the size and the fleet are valid")
}

fn ship(length: usize) -> CraftKind {
    CraftKind::from_length(length).expect("the length is valid")
}
