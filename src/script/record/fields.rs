//! Reads the kinds of line that occur in records but not in scripts.

use serde::de::DeserializeOwned;

use super::{PlayerFields, VERSION};
use crate::{
    model::{
        Answers, Contestant, Dims, Fleet, Rules, Side, Size, Turns,
        words::{printable, quoted},
    },
    script::{command::Words, error::Fault, line::Line},
};

type Parsed<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub(super) fn is_header(line: &Line) -> bool {
    line.words().map(|word| word.text).take(2).eq(["battleship", "record"])
}

pub(super) fn version(line: &Line) -> Result<u64, Fault> {
    let mut words = Words::of(line);
    words.keyword("battleship").and_then(|()| words.keyword("record"))?;
    let word = words.expect("the version")?;
    match word.text.parse::<u64>() {
        Ok(version) if (1..=VERSION.into()).contains(&version) => words.end().map(|()| version),
        Ok(version) if version > u64::from(VERSION) => Err(Fault::new(
            word.span,
            format!(
                "a version {version} record needs a newer battleship; this one reads up to version {VERSION}"
            ),
        )),
        _ => Err(Fault::new(word.span, format!("{} is not a version", quoted(word.text)))),
    }
}

pub(crate) fn rules(line: &Line) -> Result<Rules, Fault> {
    let mut words = Words::of(line);
    words.keyword("rules")?;
    let size: Size = words.setting("size", str::parse)?;
    let sized = words.setting("dims", |text| {
        let dims = Dims::from_count(text.parse()?).ok_or("it is 2 or 3")?;
        Ok(Rules::course().with_dims(dims).with_rectangle(size.width, size.height)?)
    })?;
    let touching = words.setting("touching", |text| match text {
        "yes" | "no" => Ok(text == "yes"),
        _ => Err("it is `yes` or `no`".into()),
    })?;
    let turns = words.setting("turns", |text| Ok(text.parse::<Turns>()?))?;
    let answers = match words.has_setting("answers") {
        true => words.setting("answers", |text| Ok(text.parse()?))?,
        false => Answers::Sunk,
    };
    let rules = sized.with_touching(touching).with_turns(turns).with_answers(answers);
    let rules = words.setting("fleet", |text| match text {
        "any" => Ok(rules),
        _ => Ok(rules.with_fleet(&text.parse::<Fleet>()?)?),
    })?;
    words.end().map(|()| rules)
}

pub(super) fn side(text: &str) -> Parsed<Side> {
    let side = Side::BOTH.into_iter().find(|side| side.number().to_string() == text);
    Ok(side.ok_or("a player is 1 or 2")?)
}

pub(super) fn player(line: &Line) -> Result<(Side, Contestant), Fault> {
    let mut words = Words::of(line);
    words.keyword("player")?;
    let number = words.expect("the player's number")?;
    let side = side(number.text).map_err(|cause| Fault::new(number.span, cause.to_string()))?;
    let PlayerFields { name, kind, spec } = json_after(line, 2)?;
    Ok((side, Contestant::new(&name, &kind, &spec)))
}

pub(super) fn player_of(due: Side, line: &Line) -> Result<Contestant, Fault> {
    match player(line)? {
        (side, contestant) if side == due => Ok(contestant),
        _ => Err(Fault::new(line.span(), format!("the line of player {} is due", due.number()))),
    }
}

/// Reads the JSON value that follows the first `words` words of a line. A `#` inside the value does
/// not start a comment.
pub(super) fn json_after<T: DeserializeOwned>(line: &Line, words: usize) -> Result<T, Fault> {
    let start = line.words().nth(words).map_or(line.text.len(), |word| word.span.start);
    let damaged =
        |cause: &str| Fault::new(start..line.text.len(), format!("damaged JSON: {cause}"));
    let mut values = serde_json::Deserializer::from_str(&line.text[start..]).into_iter();
    let value = values.next().ok_or_else(|| damaged("there is none"))?;
    let value = value.map_err(|error| damaged(&printable(&error.to_string())))?;
    match Line::new(0, &line.text[start + values.byte_offset()..]).words().next() {
        Some(_) => Err(damaged("more follows it")),
        None => Ok(value),
    }
}
