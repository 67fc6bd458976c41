//! What the unit tests of several modules share.

use std::collections::HashSet;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{
    game::Game,
    model::{
        Answers, Battle, CraftKind, Dims, Fleet, Layout, Orientation, Placement, Rules, Turns,
    },
    player::PlayerSpec,
};

/// Property tests try the same cases on every run.
pub fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Reads a fleet as `--fleet` does.
pub fn fleet(text: &str) -> Fleet {
    text.parse().unwrap()
}

/// Generates every kind of board, craft, turn and answer. The fleet may not fit.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let shapes = "Hook=X./X./XX,Bar=XXX,Dot=X,Stairs=X../.X./..X,Block=XX/XX,Ring=XXX/X.X/XXX,Z=XX./.XX,\
                  Mast=X./X./X./X./X./X./X./X./XX";
    let kinds = [CraftKind::ALL, &fleet(shapes)].concat();
    let board = prop_oneof![
        (5..=11_u8).prop_map(|side| (side, side, Dims::Two)),
        (5..=20_u8, 5..=12_u8).prop_map(|(width, height)| (width, height, Dims::Two)),
        (5..=7_u8).prop_map(|side| (side, side, Dims::Three)),
    ];
    let play = (any::<bool>(), select(&Turns::ALL[..]), select(&Answers::ALL[..]));
    let parts = (prop::collection::vec(select(kinds), 1..9), board, play);
    parts.prop_map(|(fleet, (width, height, dims), (touching, turns, answers))| {
        let board = Rules::course().with_dims(dims).with_rectangle(width, height).unwrap();
        board
            .with_touching(touching)
            .with_turns(turns)
            .with_answers(answers)
            .with_fleet(&fleet)
            .unwrap()
    })
}

/// `random:1` against `random:2`, played to the end.
pub fn random_match(rules: Rules, names: [&str; 2]) -> Battle {
    let player = |spec: &str, name| spec.parse::<PlayerSpec>().unwrap().create(name).unwrap();
    let mut game = Game::new(rules, player("1", names[0]), player("2", names[1]));
    while game.play_next().unwrap() {}
    game.battle().clone()
}

/// Lists every layout by brute force, using only the model's rules. Crafts of one kind are
/// interchangeable.
pub fn every_layout(rules: Rules) -> Vec<Layout> {
    fn extend(layout: &mut Layout, kinds: &[CraftKind], from: usize, all: &mut Vec<Layout>) {
        let Some((&kind, rest)) = kinds.split_first() else { return all.push(layout.clone()) };
        let turned = |cell| {
            Orientation::ALL.map(|orientation| Placement::from_top_left(kind, orientation, cell))
        };
        let mut shapes = HashSet::new();
        let placements = layout
            .rules()
            .cells()
            .flat_map(turned)
            .filter(|craft| shapes.insert(craft.cells().collect::<Vec<_>>()));
        for (at, craft) in placements.enumerate().skip(from) {
            if layout.put(craft).is_ok() {
                extend(layout, rest, if rest.first() == Some(&kind) { at + 1 } else { 0 }, all);
                layout.undo();
            }
        }
    }
    let mut kinds = rules.fleet().to_vec();
    let mut all = Vec::new();
    kinds.sort_unstable();
    extend(&mut Layout::new(rules), &kinds, 0, &mut all);
    all
}
