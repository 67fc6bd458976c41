//! The adviser by line prompts.

use std::io::{self, IsTerminal, Write, stdin};

use anyhow::{Result, bail};

use super::text;
use crate::{
    advice::{MAX_SHOTS, Position, editor::Editor, suggest_fleet},
    cli::terminal::{Stdout, note},
    model::words::{counted, joined},
    prompt::{ask, say},
    script::Line,
    storage::labels::rules_in_words,
    strategy::fresh_seed,
};

const HELP: &str = "\
Type `miss`, `hit` or `sunk` for the advised cell, or name another, as in `F6 hit` or `G6 sunk Cruiser`.
The other commands are `undo`, `redo`, `clear F6`, `new`, `fleet`, `shots 3`, `help` and `quit`.";

/// It calls `keep` after each change of the position.
pub(super) fn run(mut editor: Editor, keep: fn(&Position) -> io::Result<()>) -> Result<()> {
    let position = editor.position();
    say(&format!("Advising on {}.", rules_in_words(position.rules())));
    if !position.is_empty() {
        let marks = counted(position.lines().count(), "mark");
        say(&format!(
            "This is the position that you left, with {marks}. Type `new` to start again."
        ));
    }
    say(HELP);
    let mut kept = position.clone();
    loop {
        let is_news = editor.job().map(|job| editor.take(job.run())).is_some();
        if *editor.position() != kept {
            kept = editor.position().clone();
            if let Err(error) = keep(&kept) {
                note(format!("the position cannot be kept: {error}"));
            }
        }
        if is_news && editor.doubt().is_none() {
            show(&editor)?;
        }
        let was_in_doubt = editor.doubt().is_some();
        if ask(&question(&editor), |line| obey(&mut editor, line))?.is_none() {
            break;
        } else if was_in_doubt && editor.doubt().is_none() && editor.job().is_none() {
            show(&editor)?;
        }
    }
    match editor.advice() {
        Some(Err(fault)) if !stdin().is_terminal() => bail!(fault.sentence()),
        _ => Ok(()),
    }
}

fn show(editor: &Editor) -> Result<()> {
    match editor.advice() {
        Some(Ok(_)) if editor.is_within_salvo() => {}
        Some(Ok(advice)) => {
            write!(Stdout, "\n{}", text::advice(editor.position(), advice, editor.due()))?
        }
        Some(Err(fault)) => {
            let cell = fault.cell().map(|cell| editor.position().letters().label(cell));
            let offer = cell.map(|cell| {
                format!(" Type its right answer, or take it back with `clear {cell}`.")
            });
            say(&format!("{}.{}", fault.as_sentence(), offer.unwrap_or_default()));
        }
        None => {}
    }
    Ok(())
}

fn question(editor: &Editor) -> String {
    match (editor.question().zip(editor.doubt()), editor.selected()) {
        (Some((question, doubt)), _) => {
            format!("{question} {}, or `?` if you don't know:", joined(&doubt.kinds, ", "))
        }
        (None, Some(cell)) => format!("{}:", editor.position().letters().label(cell)),
        (None, None) => "Type `new` or `quit`:".to_owned(),
    }
}

fn obey(editor: &mut Editor, text: &str) -> Result<(), String> {
    let line = Line::new(1, text.to_lowercase());
    let words: Vec<_> = line.words().map(|word| word.text).collect();
    let done = |has_changed: bool, otherwise: &str| {
        if has_changed { Ok(()) } else { Err(otherwise.to_owned()) }
    };
    if let Some(doubt) = editor.doubt().cloned() {
        let says = |word: &str| line.text.replace(['\'', '’'], "").contains(word);
        let which = line.words().next().and_then(|word| editor.position().read_craft(&word).ok());
        let mut named =
            doubt.kinds.iter().copied().filter(|&kind| which.is_some_and(|own| own.includes(kind)));
        if which.is_some() {
            let kind = named.next().ok_or("that craft does not fit there")?;
            editor.name_craft(Some(kind));
            return Ok(());
        } else if words == ["?"] || says("dont know") {
            editor.name_craft(None);
            return Ok(());
        }
    }
    match words[..] {
        ["undo"] => done(editor.undo(), "there is nothing to undo"),
        ["redo"] => done(editor.redo(), "there is nothing to redo"),
        ["new"] => done(editor.start_again(), "the board is empty already"),
        ["clear", cell] => {
            let cell = editor.position().read_cell(cell)?;
            done(editor.clear(cell), "that cell has no mark")
        }
        ["shots", count] => {
            let count = count.parse().ok().filter(|count| (1..=MAX_SHOTS).contains(count));
            editor.set_shots(count.ok_or(format!("a salvo has 1 to {MAX_SHOTS} shots"))?);
            Ok(())
        }
        ["fleet"] => {
            let layout = suggest_fleet(*editor.position().rules(), fresh_seed());
            let layout = layout.map_err(|no_room| no_room.to_string())?;
            let fleet = text::fleet(&layout, editor.position().letters());
            Stdout.write_all(fleet.as_bytes()).map_err(|error| error.to_string())
        }
        ["help" | "?"] => {
            say(HELP);
            Ok(())
        }
        _ => {
            let entry = editor.position().read_entry(&line, editor.selected());
            let entry = entry.map_err(|fault| fault.in_one_line())?;
            Ok(editor.mark(entry.cell, entry.clue)?)
        }
    }
}
