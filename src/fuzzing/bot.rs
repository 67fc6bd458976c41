use super::{Moves, assert_readable, rule_options};
use crate::{
    bots::output::{Offence, Output, judge_line},
    model::{Layout, Rules},
    script::judge,
};

/// A bot's answers mean the same however a pipe cuts them up; a refused line places nothing; and
/// the moves that were taken can be written back.
pub fn bot(input: &[u8]) {
    let rules = rule_options(input).rules().unwrap().with_fleet_required();
    let heard = hear(input, usize::MAX, rules);
    for piece_size in [1, 7] {
        assert_eq!(hear(input, piece_size, rules), heard, "in pieces of {piece_size}");
    }
    let (moves, offence) = heard;
    offence.iter().for_each(|(_, cause)| assert_readable(cause));
    if let Some(moves) = moves {
        assert!(moves.layout.missing().is_empty());
        assert!(moves.shots.iter().all(|&cell| rules.contains(cell)));
        assert_eq!(hear(moves.as_script().as_bytes(), usize::MAX, rules), (Some(moves), None));
    }
}

/// Its moves, if it closed its fleet, and what it forfeited for, if it did.
fn hear(input: &[u8], piece_size: usize, rules: Rules) -> (Option<Moves>, Option<Offence>) {
    let (mut output, mut has_fleet) = (Output::default(), false);
    let mut moves = Moves { layout: Layout::new(rules), shots: Vec::new() };
    let take = |piece| {
        output.add(piece);
        while let Some(line) = output.take_line()? {
            if has_fleet {
                let shot =
                    judge_line(&line, &rules, |line, command| judge::aim(line, command, &rules));
                moves.shots.extend(shot?);
            } else {
                let (before, layout) = (moves.layout.clone(), &mut moves.layout);
                let closes = judge_line(&line, &rules, |line, command| {
                    judge::place(line, command, layout).map(Some)
                });
                assert!(closes.is_ok() || moves.layout == before, "a refused line placed a craft");
                has_fleet = closes? == Some(true);
            }
        }
        Ok(())
    };
    let offence = input.chunks(piece_size).chain([&[][..]]).try_for_each(take).err();
    (has_fleet.then_some(moves), offence)
}
