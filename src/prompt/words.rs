//! The text of the line prompts, for local and remote matches.

use crate::model::{
    Dims, Layout, Mark, Rules, View,
    text::labelled_board,
    words::{joined, printable},
};

pub(crate) fn question(name: &str, what: &str) -> String {
    format!("{}, {what}:", printable(name))
}

pub(crate) fn how_to_place(rules: &Rules) -> String {
    let first = rules.fleet()[0];
    let cell = example_cell(rules);
    format!(
        "`put {first} EAST {cell}` lays that craft across from {cell}, and SOUTH lays it down.\n\
         `undo` takes one back, `auto` places the rest, and `endput` starts the match.\n\
         `quit` leaves at any time."
    )
}

pub(crate) fn own_board(draft: &Layout) -> String {
    labelled_board(draft.rules().grid(), &draft.marks())
}

pub(crate) fn craft_wanted(draft: &Layout) -> String {
    match &draft.missing()[..] {
        [] => "type `endput` to start".to_owned(),
        missing => format!("place {}", joined(missing, ", ")),
    }
}

pub(crate) fn target(view: &View) -> String {
    format!(
        "{}Afloat: {}.",
        labelled_board(view.rules().grid(), view.marks()),
        joined(view.afloat(), ", ")
    )
}

pub(crate) fn shot_wanted(view: &View) -> String {
    match view.marks().iter().all(|&mark| mark == Mark::Unseen) {
        true => format!("your shot, such as {}", example_cell(view.rules())),
        false => "your shot".to_owned(),
    }
}

fn example_cell(rules: &Rules) -> &'static str {
    if rules.dims() == Dims::Three { "B2:1" } else { "B2" }
}
