//! Two fleets that gave the same answers must look the same to whoever may not see them.

use rand::{RngExt, seq::SliceRandom};

use crate::{
    api::scene::SceneBody,
    model::{
        Battle, Contestant, Coord, CraftKind::*, Layout, Orientation, Placement, Rules, Scene,
        Side, Viewer,
    },
    strategy::{Generator, Layouts, generator},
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
