//! The TOML file that `--entrants` names, and clear messages for the usual mistakes in it.

use std::{
    io::{self, Read},
    path::Path,
};

use serde::Deserialize;
use toml::Spanned;

use crate::{model::words::is_invisible, script::text::without_byte_order_mark};

const MAX_BYTES: u64 = 1 << 20;
const BACKSLASH: &str = "between double quotes, a backslash starts an escape; write the path with `/`, or between single quotes";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntrantsFile {
    #[serde(default)]
    entrant: Vec<EntrantTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EntrantTable {
    pub name: Option<String>,
    pub spec: Spanned<String>,
    pub dir: Option<Spanned<String>>,
}

pub(super) fn read(path: &Path) -> io::Result<Vec<EntrantTable>> {
    let read = || {
        let file = std::fs::File::open(path).map_err(|error| error.to_string())?;
        let text = io::read_to_string(without_byte_order_mark(file).take(MAX_BYTES + 1))
            .map_err(|error| format!("it must be a text file, saved as UTF-8: {error}"))?;
        if text.len() as u64 > MAX_BYTES {
            return Err("it is over the limit of 1 MiB".to_owned());
        }
        parse(&text)
    };
    read().map_err(|cause| {
        io::Error::other(format!("cannot read the entrants in {}: {cause}", path.display()))
    })
}

fn parse(text: &str) -> Result<Vec<EntrantTable>, String> {
    let line_at = |offset: usize| text[..offset].matches('\n').count() + 1;
    let file: EntrantsFile = toml::from_str(text).map_err(|error| {
        let number = line_at(error.span().map_or(0, |span| span.start));
        let line = text.lines().nth(number - 1).unwrap_or_default();
        format!("line {number}: {}", cause_in(line, error.message()))
    })?;
    // `"bots\new"` is valid TOML, but its `\n` is a line break.
    let paths = file.entrant.iter().flat_map(|table| table.dir.iter().chain([&table.spec]));
    let is_mangled = |path: &&Spanned<String>| {
        text[path.span()].contains('\\') && path.get_ref().contains(char::is_control)
    };
    if let Some(span) = paths.into_iter().find(is_mangled).map(Spanned::span) {
        return Err(format!("line {}: {BACKSLASH}", line_at(span.start)));
    } else if file.entrant.is_empty() {
        return Err("it lists no entrant; start each with a line `[[entrant]]`".to_owned());
    }
    Ok(file.entrant)
}

/// Explains what is wrong with `line`, given the TOML parser's `complaint`.
fn cause_in(line: &str, complaint: &str) -> String {
    let line = line.trim_matches([' ', '\t', '\r']);
    let value = line.split_once('=').map(|(_, value)| value.trim());
    let invisible = line.chars().find(|&c| c != '\t' && is_invisible(c));
    let is_heading = line.starts_with('[') && !line.starts_with("[[entrant]]");
    let is_about_a_field = complaint.contains(" field ") && !is_heading;
    match (value, invisible) {
        (None, _) if complaint.contains("missing field") => {
            "this entrant has no `spec`, such as `spec = \"exec:python3 bot.py\"`".to_owned()
        }
        _ if complaint.ends_with("expected `entrant`") || is_heading && invisible.is_none() => {
            "start each entrant with a line `[[entrant]]`, in double brackets".to_owned()
        }
        _ if is_about_a_field => complaint.to_owned(),
        _ if line.contains(['“', '”', '„', '‘', '’', '«', '»']) => {
            "it has curly quotes, as a word processor types them; use straight ones: \"".to_owned()
        }
        (_, Some('\u{a0}' | '\u{202f}')) => {
            "it has a no-break space; type a plain space in its place".to_owned()
        }
        (_, Some(c)) => format!("it has the invisible character {}; delete it", c.escape_unicode()),
        (Some(value), _) if value.starts_with('"') && value.contains('\\') => BACKSLASH.to_owned(),
        _ if complaint.contains("duplicate key") => {
            "this entrant has that setting already; start the next with `[[entrant]]`".to_owned()
        }
        _ => "write each setting like `name = \"Ana\"`, with its value between quotes".to_owned(),
    }
}

#[test]
fn the_usual_mistakes_are_named() {
    for (text, line, cause) in [
        ("[[entrant]]\nspec = “hunt”", 2, "curly quotes"),
        ("[[entrant]]\nspec = \"hunt”", 2, "curly quotes"),
        ("[[entrant]]\nspec\u{a0}= 'hunt'", 2, "no-break space"),
        ("[[entrant]]\nspec =\u{a0}'hunt'", 2, "no-break space"),
        ("[[entrant]]\u{a0}\nspec = 'hunt'", 1, "no-break space"),
        ("[[entrant]]\n\u{200b}spec = 'hunt'", 2, "\\u{200b}"),
        ("[[entrant]]\nspec = 'hunt'\ndir = \"bots\\a\"", 3, "backslash"),
        ("[[entrant]]\nspec = 'hunt'\ndir = \"bots\\new\"", 3, "backslash"),
        ("[[entrant]]\nspec = \"C:\\Users\\a.txt\"", 2, "backslash"),
        ("[entrant]\nspec = 'hunt'", 1, "double brackets"),
        ("[entrant]\nspec = 'hunt'\n[entrant]\nspec = 'hunt'", 3, "double brackets"),
        ("[[entrants]]\nspec = 'hunt'", 1, "`[[entrant]]`"),
        ("spec = 'hunt'", 1, "`[[entrant]]`"),
        ("[[entrant]]\nspec = 'hunt'\nspec = 'density'", 3, "start the next"),
        ("[[entrant]]\nspec = hunt", 2, "between quotes"),
        ("[[entrant]]\nspec: 'hunt'", 2, "between quotes"),
        ("[[entrant]]\nname = 'Ana'", 1, "no `spec`"),
        ("[[entrant]]\nspec = 'hunt'\nfolder = 'a'", 3, "unknown field `folder`"),
    ] {
        let error = parse(text).err().unwrap().to_string();
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(cause),
            "{text}: {error}"
        );
    }
    assert_eq!(parse("[[entrant]]\nname = 'O’Hara'\nspec = 'bots\\new.txt'").unwrap().len(), 1);
}
