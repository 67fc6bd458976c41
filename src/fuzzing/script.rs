use std::io::Cursor;

use super::{Moves, assert_readable, rule_options};
use crate::{
    model::{Layout, RuleOptions, Rules, Size},
    script::{Limits, Lines, Script, ScriptError, check::check},
};

/// `check`, a match and a tournament agree on a script; its moves can be written back; and the
/// flags that a hint names do make it legal.
pub fn script(input: &[u8]) {
    let options = rule_options(input);
    let is_square = options.size.is_none_or(Size::is_square);
    let dims = options.dims.or(Script::new(lines(input)).dims().filter(|_| is_square));
    let rules = RuleOptions { dims, ..options }.rules().unwrap();
    let findings = |rules: Rules| check(Script::new(lines(input)), rules, rules.dims());

    let (found, played) = (findings(rules), play(lines(input), rules));
    let messages = found.errors.iter().chain(&found.warnings).chain(played.as_ref().err());
    messages.for_each(assert_reportable);
    let played = played.ok();
    assert_eq!(played.is_some(), found.errors.is_empty(), "a match and `check` disagree");
    if let Some(moves) = &played {
        assert_eq!((&moves.layout, moves.shots.len()), (&found.layout, found.shots));
        assert_eq!(play(lines(moves.as_script().as_bytes()), rules).unwrap(), *moves);
    }
    if let Ok(kept) = lines(input).keep() {
        assert_eq!(play(Lines::of_kept("fuzz", kept), rules).ok(), played, "a tournament differs");
    }
    if let Some(hint) = found.hint {
        assert!(findings(following(&hint, rules)).errors.is_empty(), "untrue: {hint}");
    }
}

fn lines(input: &[u8]) -> Lines {
    Lines::new("fuzz", Cursor::new(input.to_vec()), Limits::SCRIPT)
}

/// As a match reads it that never ends.
fn play(lines: Lines, rules: Rules) -> Result<Moves, ScriptError> {
    let (mut script, mut layout) = (Script::new(lines), Layout::new(rules));
    script.dims();
    script.put_crafts(&mut layout)?;
    let shots = std::iter::from_fn(|| script.next_shot(&rules).transpose());
    Ok(Moves { layout, shots: shots.collect::<Result<_, _>>()? })
}

/// `rules` with the flags that `hint` quotes.
fn following(hint: &str, rules: Rules) -> Rules {
    let flags = hint.split('`').nth(1).unwrap();
    let flags = format!(" {flags}").replace(" --touching", " --touching true");
    let option =
        |key: &str| flags.split(" --").find_map(|flag| Some(flag.strip_prefix(key)?.trim()));
    RuleOptions { rule_set: Some(rules), ..RuleOptions::read(option).unwrap() }.rules().unwrap()
}

pub(super) fn assert_reportable(error: &ScriptError) {
    assert_readable(error);
    error.report().split('\n').filter(|line| !line.is_empty()).for_each(assert_readable);
}
