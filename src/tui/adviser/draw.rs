//! Drawing the adviser.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};

use super::Adviser;
use crate::{
    advice::{Advice, fleet_in_words},
    model::{Answers, Layout, Mark, Turns, words::joined},
    review::percent,
    storage::labels::rules_in_words,
    tui::{
        Input,
        board::{BoardView, Form, OddsMap},
        frame::{Frame, Key},
        panels,
    },
};

const MIN_TEXT_WIDTH: u16 = 26;

pub(super) fn draw(adviser: &Adviser, frame: &mut Frame<'_>) {
    let full = Form::fullest(adviser.grid());
    frame.limit((full.width + 44).max(80), (full.height + 5).max(24));
    frame.title("Adviser", &rules_in_words(adviser.editor.position().rules()));
    frame.is_tight = true;
    match adviser.fleet.as_deref().filter(|_| adviser.shows_fleet) {
        Some(fleet) => draw_fleet(adviser, fleet, frame),
        None => draw_position(adviser, frame),
    }
}

/// Draws a board at the left, and leaves the frame with the space beside it.
fn draw_board(adviser: &Adviser, board: BoardView<'_>, frame: &mut Frame<'_>) {
    let board = BoardView { letters: adviser.editor.position().letters(), ..board };
    let form = panels::draw_tall(frame, &board, frame.area.width - MIN_TEXT_WIDTH);
    if !form.is_boxed {
        panels::label_tall(frame, &board, form, "left");
    }
}

fn draw_fleet(adviser: &Adviser, fleet: &Layout, frame: &mut Frame<'_>) {
    let mut keys = vec![("n", "another fleet"), ("Tab", "back to the advice")];
    keys.extend((adviser.grid().layers() > 1).then_some(("[ ]", "layer")));
    frame.footer("Copy this onto your own board.".bold().into(), &keys);
    // Nobody has shot here, so water must not look like a miss.
    let unshot = |mark| if mark == Mark::Water { Mark::Unseen } else { mark };
    let marks = fleet.marks().into_iter().map(unshot).collect();
    let board = BoardView {
        fixed_title: Some("Your fleet"),
        focus: Some(adviser.cursor.cell()),
        shows_symbols: true,
        ..BoardView::new(String::new(), adviser.grid(), marks)
    };
    draw_board(adviser, board, frame);
    let lines = fleet_in_words(fleet, adviser.editor.position().letters());
    frame.write_wrapped(frame.area, lines.into_iter().map(Line::from).collect());
}

fn draw_position(adviser: &Adviser, frame: &mut Frame<'_>) {
    let editor = &adviser.editor;
    let advice = editor.advice().and_then(|advice| advice.as_ref().ok());
    frame.footer(message(adviser, advice).bold().into(), &keys(adviser));
    let marks = advice.map_or_else(|| editor.position().marks(), |advice| advice.marks.clone());
    let odds = advice
        .filter(|advice| !advice.shots().is_empty())
        .map(|advice| OddsMap { chances: &advice.odds().chances, choices: editor.due() });
    let board = BoardView {
        fixed_title: Some("Their fleet"),
        cursor: Some(adviser.cursor.cell()),
        odds,
        ..BoardView::new(String::new(), adviser.grid(), marks)
    };
    draw_board(adviser, board, frame);
    match (editor.advice(), editor.question().zip(editor.doubt())) {
        (_, Some((question, doubt))) => {
            frame.write_top_wrapped(question.bold().into());
            let kinds = doubt.kinds.iter().take(9).map(|kind| kind.name()).zip(1..);
            for (row, (name, key)) in kinds.chain([("I don't know", 0)]).enumerate() {
                let area = frame.take_top(1);
                frame.write(area, [Line::from_iter([format!(" {key} ").bold(), name.into()])]);
                frame.on_click(area, Input::Pick(row));
            }
        }
        (Some(Ok(advice)), None) => draw_advice(adviser, advice, frame),
        (Some(Err(fault)), None) => {
            let offer = "Give that cell its right answer, or press Backspace to take it back.";
            let offer = fault.cell().map_or("Press u to undo.", |_| offer);
            let cause = format!("{}.", fault.as_sentence()).red().bold();
            frame.write_wrapped(frame.area, vec![cause.into(), Line::default(), offer.into()]);
        }
        (None, None) => {}
    }
}

fn draw_advice(adviser: &Adviser, advice: &Advice, frame: &mut Frame<'_>) {
    let editor = &adviser.editor;
    let position = editor.position();
    let shots = joined(editor.due().iter().map(|&cell| position.letters().label(cell)), " ");
    let (heading, reason) = match editor.due() {
        [] => {
            let lines = vec!["You have won!".magenta().bold().into(), advice.reason().into()];
            return frame.write_wrapped(frame.area, lines);
        }
        _ if editor.is_within_salvo() => {
            (format!("Still to mark: {shots}"), "They are the rest of your salvo.")
        }
        _ => (format!("Fire at {shots}"), advice.reason()),
    };
    let latest = position.entries().iter().rev().take(3).map(|&entry| position.entry_text(entry));
    let paragraphs: [Span<'_>; _] = [
        advice.afloat_in_words().into(),
        format!("The odds are {}.", advice.odds().method_in_words()).dim(),
        position
            .entries()
            .first()
            .map(|_| format!("Latest: {}.", joined(latest, ", ")))
            .unwrap_or_default()
            .dim(),
    ];
    let mut lines = vec![heading.magenta().bold().into(), reason.into()];
    lines.extend(paragraphs.into_iter().flat_map(|text| [Line::default(), text.into()]));
    frame.write_wrapped(frame.area, lines);
}

fn message(adviser: &Adviser, advice: Option<&Advice>) -> String {
    let cell = adviser.cursor.cell();
    let label = adviser.cursor.label();
    let index = adviser.grid().index(cell).unwrap_or(0);
    match (&adviser.notice, advice) {
        (Some(notice), _) => notice.clone(),
        _ if adviser.is_waiting => "Working it out…".to_owned(),
        _ if adviser.editor.doubt().is_some() => "Press its number.".to_owned(),
        (_, Some(advice)) if advice.shots().is_empty() => "Press n for a new game.".to_owned(),
        (_, Some(advice)) if advice.marks[index] == Mark::Unseen && !label.ends_with('_') => {
            format!("What was the answer at {label} ({})?", percent(advice.odds().chances[index]))
        }
        _ => format!("What was the answer at {label}?"),
    }
}

fn keys(adviser: &Adviser) -> Vec<Key> {
    let rules = adviser.editor.position().rules();
    let mut keys = vec![("m", "miss"), ("h", "hit")];
    keys.extend((rules.answers() != Answers::Hit).then_some(("s", "sunk")));
    keys.extend([("←↓↑→ B4", "other cell"), ("Bksp", "clear"), ("u", "undo"), ("r", "redo")]);
    let has_salvos = rules.turns() == Turns::Salvo || adviser.editor.shots() > 1;
    keys.extend(has_salvos.then_some(("+-", "shots")));
    keys.extend((adviser.grid().layers() > 1).then_some(("[ ]", "layer")));
    keys.extend([("n", "new"), ("t", "turn letters"), ("Tab", "a fleet to hide")]);
    keys.push((if adviser.starts_a_name('q') { "Esc" } else { "q" }, "leave"));
    keys
}
