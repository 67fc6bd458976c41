use proptest::proptest;
use rand::{RngExt, seq::SliceRandom};

use super::{editor::Editor, *};
use crate::{
    model::{Answers, Board, CraftKind::*, Layout, Rules, ShotResult, Turns, words::joined},
    strategy::{Aim, Clue, Expert, Layouts, Strategy, Which, generator},
    testing::{any_rules, every_layout, fleet, seeded_cases},
};

fn classic(text: &str) -> Position {
    Position::read(&text.replace(", ", "\n"), Rules::classic()).unwrap()
}

fn cell(name: &str) -> Coord {
    name.parse().unwrap()
}

/// What an opponent who names no craft would answer to `cells`, and the picture that this leaves.
fn answers(layout: &Layout, cells: &[Coord]) -> (String, String) {
    let mut board = Board::new(layout.clone());
    let mut lines = String::new();
    for &cell in cells {
        let word = match board.fire(cell).unwrap().result() {
            ShotResult::Water => "miss",
            ShotResult::Sunk(_) => "sunk",
            _ => "hit",
        };
        lines += &format!("{} {word}\n", cell.label());
    }
    let rules = layout.rules();
    let mut picture = String::new();
    for cell in rules.cells() {
        let craft = layout.crafts().iter().find(|craft| craft.cells().any(|own| own == cell));
        let is_told = rules.answers() != Answers::Hit;
        picture.push(match craft {
            _ if !cells.contains(&cell) => '.',
            None => 'o',
            Some(craft) if is_told && craft.cells().all(|own| cells.contains(&own)) => 's',
            Some(_) => 'x',
        });
        picture.extend((cell.x() + 1 == i32::from(rules.width())).then_some('\n'));
    }
    (lines, picture)
}

fn random_cells(rules: &Rules, count: usize, seed: i64) -> Vec<Coord> {
    let mut cells: Vec<_> = rules.cells().collect();
    cells.shuffle(&mut generator(&[seed]));
    cells.truncate(count);
    cells
}

/// Checks the advice for `text` against the layouts that fit it.
fn check_odds(text: &str, rules: Rules, fitting: &[&Layout]) {
    let advice = Position::read(text, rules).unwrap().advise().unwrap();
    assert_eq!(advice.odds().layouts(), Some(fitting.len() as u128), "{text}");
    for cell in rules.cells() {
        let covers =
            |layout: &&&Layout| layout.crafts().iter().any(|own| own.cells().any(|at| at == cell));
        let chance = fitting.iter().filter(covers).count() as f64 / fitting.len() as f64;
        assert!(
            (advice.odds().chance(cell).unwrap() - chance).abs() < 1e-9,
            "{cell} after\n{text}"
        );
    }
    assert!(advice.shots().iter().all(|&cell| advice.odds().chance(cell) > Some(0.0)));
}

#[test]
fn the_odds_of_a_list_and_of_a_picture_match_a_brute_force_count() {
    let small = Rules::classic().with_size(5).unwrap();
    let variants = [
        small.with_fleet(&fleet("3,2,2")).unwrap(),
        small.with_fleet(&fleet("3,2,1,1")).unwrap().with_touching(false),
        small.with_fleet(&fleet("Hook=X./XX,3")).unwrap(),
        small.with_fleet(&fleet("4,2")).unwrap().with_answers(Answers::Hit),
    ];
    for rules in variants {
        let all = every_layout(rules);
        for seed in 0..5 {
            let real = &all[generator(&[seed]).random_range(0..all.len())];
            let cells = random_cells(&rules, 3 + 4 * seed as usize, seed);
            let (list, picture) = answers(real, &cells);
            let told: Vec<_> = all.iter().map(|layout| (layout, answers(layout, &cells))).collect();
            let by_list = told.iter().filter(|(_, own)| own.0 == list).map(|own| own.0);
            check_odds(&list, rules, &by_list.collect::<Vec<_>>());
            let by_picture = told.iter().filter(|(_, own)| own.1 == picture).map(|own| own.0);
            check_odds(&picture, rules, &by_picture.collect::<Vec<_>>());
        }
    }
}

#[test]
fn following_the_advice_fires_the_shots_of_expert() {
    for rules in
        [Rules::classic().with_size(7).unwrap(), Rules::course(), "gamepigeon-8".parse().unwrap()]
    {
        let mut board = Board::new(Layouts::new(rules).unwrap().draw(3));
        let mut expert = Expert::new(board.view(), 0);
        while let [advised] = *Position::from_view(board.view()).unwrap().advise().unwrap().shots()
        {
            assert_eq!(Some(advised), expert.aim(board.view()));
            board.fire(advised);
        }
        assert!(board.is_cleared());
    }
}

proptest! {
    #![proptest_config(seeded_cases(40))]

    #[test]
    fn true_answers_are_never_called_impossible(rules in any_rules(), seed: i64, percent in 0..100_usize) {
        if let Ok(mut layouts) = Layouts::new(rules) {
            let cells = random_cells(&rules, rules.cells().count() * percent / 100, seed);
            let (list, picture) = answers(&layouts.draw(seed), &cells);
            for text in [list, picture] {
                let position = Position::read(&text, rules).unwrap();
                let again: Position = position.to_string().parse().unwrap();
                assert!(again.lines().eq(position.lines()) && again.rules().plays_like(&rules));
                let advice = position.advise_as(Level::Expert, 3).unwrap();
                assert!(advice.shots().iter().all(|advised| !cells.contains(advised)));
            }
        }
    }
}

#[test]
fn true_answers_on_a_very_full_board_get_advice() {
    let mixed = fleet(&["Bomber,Fighter,5,4,3,2,1,3"; 4].join(","));
    for (size, crafts) in [(10, fleet(&["3"; 32].join(","))), (15, mixed)] {
        let rules = Rules::classic().with_size(size).unwrap().with_fleet(&crafts).unwrap();
        let cells = random_cells(&rules, rules.cells().count() * 2 / 3, 1);
        let (list, _) = answers(&Layouts::new(rules).unwrap().draw(1), &cells);
        assert!(Position::read(&list, rules).unwrap().advise().is_ok(), "side {size}");
    }
}

#[test]
fn an_impossible_position_names_its_first_wrong_line_and_the_cause() {
    for (text, message) in [
        (
            "A1 hit, B1 miss, A2 miss, J9 hit",
            "line 3: no layout fits after `A2 miss`: the earlier answers put a craft on A2",
        ),
        (
            "E5 miss, F5 hit, E5 hit",
            "line 3: no layout fits after `E5 hit`: E5 already has another answer",
        ),
        (
            "E5 sunk, A1 miss",
            "line 1: no layout fits after `E5 sunk`: the hits so far do not make a whole craft with E5",
        ),
        (
            "A1 hit, A2 sunk Carrier",
            "line 2: no layout fits after `A2 sunk Carrier`: the craft that sank at A2 cannot be a Carrier",
        ),
        (
            "B1 miss, A2 miss, A1 hit",
            "line 3: no layout fits after `A1 hit`: the earlier answers leave no room for a craft on A1",
        ),
    ] {
        assert_eq!(classic(text).advise().unwrap_err().to_string(), message);
    }
    let picture = format!(
        "# a board\n..........\n.o........\noxo.......\n.o........\n{}",
        "..........\n".repeat(6)
    );
    assert_eq!(classic(&picture).advise().unwrap_err().line(), Some(5));
}

#[test]
fn a_position_reads_the_same_however_it_is_typed() {
    let plain = classic("E5 miss, F6 hit, G6 sunk Destroyer");
    for text in [
        "e5 WATER\n\n f6  Hit # lucky\nG6 sunk destroyer\n",
        "E5: miss\r\nF6, hit\r\nG6 sunk Destroyer",
        "rules classic\nE-5 miss\nF-6 hit\nG-6 sunk Destroyer",
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), plain.to_string(), "{text}");
    }
    let by_rows: Position = "letters rows\nB4 hit".parse().unwrap();
    assert_eq!(by_rows.entries()[0].cell, Coord::new(3, 1));
}

#[test]
fn a_line_that_cannot_be_read_says_why() {
    for (text, cause) in [
        ("K1 miss", "runs from A1 to J10"),
        ("E5", "the answer is missing"),
        ("E5 mis", "unknown answer `mis`"),
        ("E5 sunk Bomber", "the fleet has no `Bomber`"),
        ("E5 sunk 7", "the fleet has no craft of 7 cells"),
        ("E5 miss F6 hit", "extra word `F6`"),
        ("..o..", "the row has 5 cells"),
        ("..........", "the picture ends after 1 row"),
        ("E5 miss\nrules russian", "must come before the shots"),
        ("battleship position 2", "needs a newer battleship"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_sinking_is_in_doubt_only_if_several_kinds_fit() {
    let plain = classic("A1 hit, B1 sunk").advise().unwrap();
    assert!(plain.doubts.is_empty() && plain.is_afloat_certain());
    assert_eq!(plain.afloat_in_words(), "Afloat: Carrier, Battleship, Cruiser, Submarine.");

    let vague = classic("C5 hit, D5 hit, E5 sunk").advise().unwrap();
    assert_eq!(
        vague.doubts,
        [Doubt { cell: cell("E5"), kinds: vec![Cruiser, Submarine, Destroyer] }]
    );
    assert!(!vague.is_afloat_certain());
    assert!(classic("C5 hit, D5 hit, E5 sunk 2").advise().unwrap().doubts.is_empty());
}

#[test]
fn a_shot_that_is_not_the_likeliest_says_why() {
    let mut explained = 0;
    let mut board = Board::new(Layouts::new(Rules::course()).unwrap().draw(1));
    while !board.is_cleared() {
        let Hint { shots, reason, .. } = Hint::work_out(board.view().clone());
        let odds = Odds::of(board.view()).unwrap();
        let [own, best] =
            [shots[0], odds.likeliest().unwrap()].map(|cell| odds.chance(cell).unwrap());
        if best - own > 0.01 {
            assert!(
                reason.contains("beats the likelier") && reason.contains(", since "),
                "{reason}"
            );
            explained += 1;
        }
        board.fire(shots[0]);
    }
    assert!(explained > 0);
}

fn editor(rules: Rules) -> Editor {
    let mut editor = Editor::new(Position::new(rules), Level::Density, None);
    think(&mut editor);
    editor
}

fn think(editor: &mut Editor) {
    editor.job().into_iter().for_each(|job| editor.take(job.run()));
}

fn mark(editor: &mut Editor, name: &str, clue: Clue) {
    editor.mark(cell(name), clue).unwrap();
    think(editor);
}

fn lines(editor: &Editor) -> String {
    joined(editor.position().lines(), ", ")
}

#[test]
fn a_wreck_can_be_marked_in_any_order() {
    let mut editor = editor(Rules::course());
    mark(&mut editor, "B1", Clue::Sinking(Which::Any));
    assert_eq!((editor.selected(), editor.due()), (Some(cell("B1")), &[][..]));
    mark(&mut editor, "A1", Clue::Hit(Which::Any));
    assert_eq!(lines(&editor), "A1 hit, B1 sunk");
    mark(&mut editor, "C1", Clue::Sinking(Which::Any));
    assert_eq!(lines(&editor), "A1 hit, B1 hit, C1 sunk");
    assert!(editor.advice().unwrap().is_ok());
}

#[test]
fn undo_and_redo_go_through_every_change() {
    let mut editor = editor(Rules::course());
    mark(&mut editor, "E5", Clue::Miss);
    mark(&mut editor, "E5", Clue::Hit(Which::Any));
    assert!(editor.start_again());
    for expected in ["E5 hit", "E5 miss", ""] {
        assert!(editor.undo());
        assert_eq!(lines(&editor), expected);
    }
    assert!(!editor.undo() && editor.redo());
    assert_eq!(lines(&editor), "E5 miss");
}

#[test]
fn the_rest_of_a_salvo_stays_advised_while_its_answers_are_entered() {
    let mut editor = editor(Rules::course().with_turns(Turns::Salvo));
    let salvo = editor.due().to_vec();
    assert_eq!(salvo.len(), Rules::course().fleet().len());
    mark(&mut editor, &salvo[0].label(), Clue::Hit(Which::Any));
    assert_eq!(editor.due(), &salvo[1..]);
}

#[test]
fn a_suggested_fleet_is_listed_by_its_ends() {
    let layout = suggest_fleet(Rules::classic(), 1).unwrap();
    let carrier = layout.crafts().iter().find(|craft| craft.kind() == Carrier).unwrap();
    let cells: Vec<_> = carrier.cells().map(|cell| Letters::Rows.label(cell)).collect();
    assert_eq!(
        fleet_in_words(&layout, Letters::Rows)[0],
        format!("Carrier: {} to {}", cells[0], cells[4])
    );
}
