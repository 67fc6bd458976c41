use super::assert_readable;
use crate::{
    engine::Engine,
    player::Level,
    script::{Command, Line},
};

/// Whatever a referee sends, the engine answers each `place` and `turn`, and only with commands.
pub fn engine(input: &[u8]) {
    let level = Level::ALL[input.len() % Level::ALL.len()];
    let mut engine = Engine::new(level, Some(1), false);
    for (text, number) in String::from_utf8_lossy(input).lines().zip(1..) {
        let line = Line::new(number, text);
        let response = engine.read(&line);
        response.error.into_iter().for_each(assert_readable);
        let is_due = line.words().next().is_some_and(|word| ["place", "turn"].contains(&word.text));
        assert_eq!(!response.answer.is_empty(), is_due);
        for answer in response.answer.iter().filter(|answer| !answer.starts_with("put ")) {
            assert!(matches!(Command::parse(&Line::new(1, answer), &[]), Ok(Some(_))));
        }
    }
}
