use super::{assert_readable, rule_options};
use crate::{
    advice::{Given, Position},
    model::{Mark, RuleOptions, Rules},
};

/// A position is refused in readable words, or else can be written back and read the same. On a small
/// board, it gets advice that makes sense, or the first line at which it is impossible.
pub fn position(input: &[u8]) {
    let options = rule_options(input);
    let rules = RuleOptions { rule_set: options.rule_set.or(Some(Rules::classic())), ..options }
        .rules()
        .ok();
    let given = Given { rules: rules.filter(|rules| *rules != Rules::classic()), letters: None };
    let position = match Position::from_text(&String::from_utf8_lossy(input), given) {
        Ok(position) => position,
        Err(error) => {
            return error
                .report()
                .lines()
                .filter(|line| !line.is_empty())
                .for_each(assert_readable);
        }
    };
    let text = position.to_string();
    assert_eq!(text.parse::<Position>().unwrap().to_string(), text);
    let rules = position.rules();
    if rules.grid().cell_count() > 49 || rules.fleet().len() > 5 {
        return;
    }
    match position.advise() {
        Ok(advice) => {
            assert_readable(advice.reason());
            let cells: usize = rules.fleet().iter().map(|kind| kind.cell_count()).sum();
            assert!((advice.odds().chances.iter().sum::<f64>() - cells as f64).abs() < 1e-6);
            assert_eq!(advice.shots().is_empty(), advice.odds().likeliest().is_none());
            for &cell in advice.shots() {
                assert_eq!(advice.marks[rules.grid().index(cell).unwrap()], Mark::Unseen);
                assert!(advice.odds().chance(cell) > Some(0.0));
            }
        }
        Err(fault) => assert_readable(fault),
    }
}
