use super::{assert_readable, rule_options};
use crate::{
    model::{Action, Battle, Contestant, Dims, Layout, Rules, Side, Viewer},
    script::{record::Record, typed::read_move},
    table::{Refused, Table},
};

/// At a table, a refused move changes nothing; an accepted one was due, replays without its seed,
/// and shows the opponent nothing of a fleet; and the match can be recorded.
///
/// After the rules, a line is a move of player 2 if it starts with `2`, and else of player 1. It is
/// a program's if `!` comes next, as in `2!B4`, and else a person's, as in `1 auto`.
pub fn table(input: &[u8]) {
    let rules = rule_options(input).rules().unwrap();
    if is_crowded(&rules) {
        return;
    }
    let battle = Battle::new(rules, Contestant::person("Ana"), Contestant::person("Ben"));
    let (mut table, mut twin) = (Table::new(battle.clone(), [1, 2]), Table::new(battle, [3, 4]));
    for line in String::from_utf8_lossy(input).lines().skip(1) {
        let side = if line.starts_with('2') { Side::Two } else { Side::One };
        let (text, before) = (line.get(2..).unwrap_or_default(), table.clone());
        let play = if line.get(1..2) == Some("!") { play_as_program } else { Table::play };
        match play(&mut table, side, text) {
            Ok(stored) => {
                assert!(before.awaits(side) || stored == "resign", "it was not due: {line}");
                assert_eq!(play(&mut twin, side, &stored).as_ref(), Ok(&stored));
                let [own, other] = [side, side.opponent()].map(Viewer::Seat);
                assert_eq!(table.scene(own), twin.scene(own));
                if !table.scene(own).is_ready[side] && table.battle().outcome().is_none() {
                    assert_eq!(table.scene(other), before.scene(other), "a draft shows");
                }
            }
            Err(refused) => {
                assert_readable(refused);
                assert!(table == before, "a refused move changed the table: {line}");
            }
        }
        let is_awaited = Side::BOTH.into_iter().any(|side| table.awaits(side));
        assert_eq!(is_awaited, table.battle().outcome().is_none());
    }
    let record = Record::from(table.battle().clone()).to_string();
    assert_eq!(record.parse::<Record>().unwrap().battle(), table.battle());
}

/// There `auto` may search for as long as a thousand other inputs take.
fn is_crowded(rules: &Rules) -> bool {
    let filled: usize = rules.fleet().iter().map(|kind| kind.cell_count()).sum();
    // In a cube, a craft has many more neighbours to keep clear.
    let room_for_a_cell = if rules.dims() == Dims::Three { 20 } else { 5 };
    room_for_a_cell * filled > rules.grid().cell_count()
}

/// A program hands in its fleet whole, and may shoot at a known cell.
fn play_as_program(table: &mut Table, side: Side, text: &str) -> Result<String, Refused> {
    let actions = read_move(text, table.battle().rules().fleet())?;
    if let [Action::Shoot(cell)] = actions[..] {
        table.fire(side, cell)?;
    } else {
        let mut layout = Layout::new(*table.battle().rules());
        for action in actions {
            if let Action::Place(craft) = action {
                layout.put(craft).map_err(|refusal| refusal.to_string())?;
            }
        }
        table.take_fleet(side, layout)?;
    }
    Ok(text.to_owned())
}
