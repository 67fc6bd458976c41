//! Two fleets that gave the same answers must look the same to whoever may not see them.

use rand::{RngExt, seq::SliceRandom};

use crate::{
    api::scene::SceneBody,
    model::{
        Action, Answers, Battle, Contestant, Coord, CraftKind::*, Layout, Orientation, Placement,
        Rules, Scene, Side, Turns, Viewer,
    },
    script::typed::read_move,
    strategy::{Generator, Layouts, generator},
    table::Table,
    testing::fleet,
    visualiser::{VisualiserKind, VisualiserOptions},
};

/// Ana, a person, fires `shots` at `hidden`. Ben's seed is as secret as his fleet.
fn battle(hidden: &Layout, seed: usize, shots: &[Coord]) -> Battle {
    let (rules, spec) = (*hidden.rules(), format!("hunt:{seed}"));
    let mut battle =
        Battle::new(rules, Contestant::person("Ana"), Contestant::new("Ben", "PlayerHunt", &spec));
    let own = Layouts::new(rules).unwrap().draw(0);
    let water = rules.cells().enumerate().find(|&(index, _)| own.owner(index).is_none()).unwrap().1;
    battle.place(own).and_then(|()| battle.place(hidden.clone())).unwrap();
    for &cell in shots {
        _ = battle.fire(cell).and_then(|_| battle.fire(water));
    }
    battle
}

/// The same cells, filled in another order by ships that may face another way.
fn restated(layout: &Layout, generator: &mut Generator) -> Layout {
    let (mut crafts, mut restated) = (layout.crafts().to_vec(), Layout::new(*layout.rules()));
    crafts.shuffle(generator);
    for craft in crafts {
        let step = if craft.kind() == Boat { 1 } else { 2 };
        let facing = Orientation::ALL
            [(craft.orientation() as usize + step * generator.random_range(0..4)) % 4];
        restated.put(Placement::new(craft.kind(), facing, craft.corner())).unwrap();
    }
    restated
}

/// Everything that Ana or a spectator can be shown.
fn shown(battle: &Battle, reveal: bool) -> Vec<Vec<u8>> {
    let output = |kind: VisualiserKind| {
        let (mut bytes, options) =
            (Vec::new(), VisualiserOptions::default().with_reveal(reveal).with_cell(8));
        let mut visualiser = kind.create(&mut bytes, battle.rules(), &options).unwrap();
        visualiser.show(battle).and_then(|()| visualiser.close(battle)).unwrap();
        drop(visualiser);
        bytes
    };
    let scene = |viewer| Scene::new(battle, if reveal { Viewer::Revealed } else { viewer });
    let mut all = Vec::from(
        [VisualiserKind::Console, VisualiserKind::PlainGif, VisualiserKind::ChartGif].map(output),
    );
    all.push(serde_json::to_vec(&SceneBody::from(&scene(Viewer::Seat(Side::One)))).unwrap());
    all.push(serde_json::to_vec(&SceneBody::from(&scene(Viewer::Spectator))).unwrap());
    all.extend(
        crate::tui::tests::screens_of(battle, Viewer::of_outputs(reveal)).map(String::into_bytes),
    );
    all
}

#[test]
fn fleets_that_gave_the_same_answers_give_the_same_text_screen_gif_and_body() {
    let (mut generator, mut with_other_wrecks) = (generator(&[1]), [0; 2]);
    for case in 0..60 {
        let touching = case % 3 != 0;
        let fleet = if touching { [Cruiser, Destroyer] } else { [Destroyer, Boat] };
        let rules = Rules::course()
            .with_size(5)
            .unwrap()
            .with_fleet(&fleet)
            .unwrap()
            .with_touching(touching);
        let (mut layouts, mut shots) =
            (Layouts::new(rules).unwrap(), rules.cells().collect::<Vec<_>>());
        shots.shuffle(&mut generator);
        shots.truncate(generator.random_range(8..20));

        // Sorted by their answers, fleets that are alike come side by side.
        let layouts = (0..400).map(|seed| restated(&layouts.draw(seed), &mut generator));
        let battles = layouts.enumerate().map(|(seed, layout)| battle(&layout, seed, &shots));
        let mut battles: Vec<_> = battles.filter(|battle| battle.outcome().is_none()).collect();
        battles.sort_by_cached_key(|battle| format!("{:?}", battle.shots()));
        let fleet = |battle: &Battle| battle.layout(Side::Two).marks();
        let alike =
            battles.array_windows().filter(|[a, b]| a.shots() == b.shots() && fleet(a) != fleet(b));
        let wrecks = |battle: &Battle| {
            let board = &Scene::new(battle, Viewer::Revealed).boards[Side::Two];
            let sunk = board.crafts.iter().copied().filter(|&craft| board.is_sunk(craft));
            (board.marks().into_owned(), sunk.collect::<Vec<_>>())
        };
        // The hardest pair has wrecks that lie, or else face, differently.
        let difference =
            |[a, b]: &&[Battle; 2]| (wrecks(a).0 != wrecks(b).0, wrecks(a).1 != wrecks(b).1);
        let pair @ [a, b] = alike.max_by_key(difference).unwrap();

        with_other_wrecks[usize::from(touching)] +=
            usize::from(if touching { difference(&pair).0 } else { difference(&pair).1 });
        assert!(shown(a, false) == shown(b, false), "case {case}:\n{a}\n{b}");
    }
    assert!(with_other_wrecks.iter().all(|&cases| cases >= 5), "{with_other_wrecks:?}");
}

#[test]
fn every_output_would_show_another_fleet_if_it_were_revealed() {
    let mut layouts = Layouts::new(Rules::classic()).unwrap();
    let [a, b] = [1, 2].map(|seed| shown(&battle(&layouts.draw(seed), 0, &[]), true));
    // All but the seat's own screen, which has no way to reveal.
    let same = a.iter().zip(&b).filter(|(a, b)| a == b).count();
    assert_eq!(same, 1);
}

/// Ana has fired `shots` at `hidden`, and Ben has only missed.
fn after_turns(hidden: &Layout, shots: &[&str]) -> Battle {
    let cells: Vec<_> = shots.iter().map(|cell| cell.parse().unwrap()).collect();
    battle(hidden, 0, &cells)
}

fn placed(rules: Rules, puts: &str) -> Layout {
    let mut layout = Layout::new(rules);
    for action in read_move(puts, rules.fleet()).unwrap() {
        let Action::Place(craft) = action else { panic!("{action}") };
        layout.put(craft).unwrap();
    }
    layout
}

#[test]
fn if_only_hits_are_told_a_sinking_shows_nowhere() {
    for touching in [true, false] {
        let board = Rules::classic().with_rectangle(7, 6).unwrap().with_touching(touching);
        let battles = |answers| {
            let rules = board.with_answers(answers).with_fleet(&fleet("2,Hook=X./X./XX")).unwrap();
            [
                "put Destroyer SOUTH A1; put Hook NORTH E3",
                "put Hook NORTH A1; put Destroyer EAST E5",
            ]
            .map(|puts| shown(&after_turns(&placed(rules, puts), &["A1", "A2"]), false))
        };
        let [sunk, afloat] = battles(Answers::Hit);
        assert!(sunk == afloat);
        let [sunk, afloat] = battles(Answers::Sunk);
        // The plain GIF draws a sunk cell as it draws a hit.
        assert!(sunk.iter().zip(&afloat).filter(|(a, b)| a == b).count() <= 1);
    }
}

#[test]
fn a_wreck_does_not_tell_which_way_a_symmetric_shape_faced() {
    let rules =
        Rules::classic().with_answers(Answers::Named).with_fleet(&fleet("Z=XX./.XX,2")).unwrap();
    let [north, south] = ["NORTH", "SOUTH"].map(|facing| {
        let hidden = placed(rules, &format!("put Z {facing} A1; put Destroyer EAST H8"));
        after_turns(&hidden, &["A1", "B1", "B2", "C2"])
    });
    assert_eq!(Scene::new(&north, Viewer::Spectator).boards[Side::Two].crafts.len(), 1);
    assert!(shown(&north, false) == shown(&south, false));
}

#[test]
fn a_salvo_that_is_refused_tells_nothing_of_its_other_cells() {
    let rules = Rules::classic().with_turns(Turns::Salvo).with_fleet(&fleet("1,1,1")).unwrap();
    let refusals = ["A1", "J9"].map(|cell| {
        let hidden =
            placed(rules, &format!("put Boat EAST {cell}; put Boat EAST H1; put Boat EAST H3"));
        let mut table = Table::new(after_turns(&hidden, &[]), [0, 0]);
        let before = table.clone();
        let moves = ["A1", "A1 B2", "A1 B2 A1", "A1 B2 K11", "A1 B2 C3 D4"];
        let refusals = moves.map(|text| table.play(Side::One, text).unwrap_err().to_string());
        assert_eq!(table, before);
        refusals
    });
    assert_eq!(refusals[0], refusals[1]);
    assert_eq!(refusals[0][1], "this salvo has 3 shots; name 3 cells in one move, not 2");
    assert_eq!(refusals[0][2], "A1 is named twice");
}
