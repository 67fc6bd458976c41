//! The text of the line prompts, for local and remote matches.

use crate::model::{
    Coord, Dims, Layout, Rules, View,
    text::{crafts_left, labelled_board},
    words::{joined, printable},
};

pub(crate) fn question(name: &str, what: &str) -> String {
    format!("{}, {what}:", printable(name))
}

pub(crate) fn how_to_place(rules: &Rules) -> String {
    let first = rules.fleet()[0];
    let cell = example_cell(rules);
    let mut text = String::new();
    for crafts in
        rules.sorted_fleet().chunk_by(PartialEq::eq).filter(|crafts| crafts[0].is_custom())
    {
        text += &format!(
            "The {}, facing NORTH:\n  {}\n",
            crafts[0],
            crafts[0].rows().replace('/', "\n  ")
        );
    }
    text += &match first.is_custom() || first.is_aircraft() {
        true => format!(
            "`put {first} EAST {cell}` turns that craft clockwise, and puts its top left at {cell}.\n"
        ),
        false => format!(
            "`put {first} EAST {cell}` lays that craft across from {cell}, and SOUTH lays it down.\n"
        ),
    };
    text + "`undo` takes one back, `auto` places the rest, and `endput` starts the match.\n\
            `quit` leaves at any time."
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
    labelled_board(view.rules().grid(), view.marks()) + &crafts_left(view)
}

/// `count` is the number of cells that the move must name.
pub(crate) fn shots_wanted(view: &View, count: usize) -> String {
    let is_first = view.shots().is_empty();
    match count {
        1 if is_first => format!("your shot, such as {}", example_cell(view.rules())),
        1 => "your shot".to_owned(),
        _ if is_first => {
            let cells = view.unseen().step_by(3).take(count.min(3)).map(Coord::label);
            let more = if count > 3 { " …" } else { "" };
            format!("your salvo of {count} cells, such as {}{more}", joined(cells, " "))
        }
        _ => format!("your salvo of {count} cells"),
    }
}

fn example_cell(rules: &Rules) -> &'static str {
    if rules.dims() == Dims::Three { "B2:1" } else { "B2" }
}
