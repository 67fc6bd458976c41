use super::script::assert_reportable;
use crate::{
    model::{Battle, Side},
    script::record::Record,
};

/// A record can be written back, replayed from its opening, and cut to where `resume` goes on.
pub fn record(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let record: Record = match text.parse() {
        Ok(record) => record,
        Err(error) => return assert_reportable(&error),
    };
    let (battle, written) = (record.battle(), record.to_string());
    let again: Record = written.parse().unwrap();
    assert_eq!(again.to_string(), written);
    assert_eq!((&again.notes, again.torn_line), (&record.notes, None));
    assert_same_moves(again.battle(), battle);
    assert_eq!(again.battle().outcome(), battle.outcome());
    assert_eq!(again.battle().halted_by(), battle.halted_by());

    let replayed = battle.rewound_to(usize::MAX);
    assert_eq!((replayed.shots(), replayed.outcome()), (battle.shots(), battle.outcome()));

    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let kept: String = text.split_inclusive('\n').take(record.lines_of_play).collect();
    assert_same_moves(kept.parse::<Record>().unwrap().battle(), battle);
}

/// The rules, the fleets, the shots, and who fired each.
#[track_caller]
fn assert_same_moves(one: &Battle, other: &Battle) {
    assert_eq!(one.shots(), other.shots());
    for side in Side::BOTH {
        assert_eq!(one.layout(side), other.layout(side));
        for shots in 1..=one.shots().len() {
            assert_eq!(one.contestant_after(side, shots), other.contestant_after(side, shots));
        }
    }
}
