//! The page that `?` shows.

use ratatui::{style::Stylize, text::Line};

use super::{
    board::{glyph, salvo_glyph},
    frame::{Frame, flow},
};
use crate::model::{Answers, CraftKind, Mark, Rules, Turns};

pub(super) fn draw(frame: &mut Frame<'_>, rules: &Rules) {
    frame.limit(80, 24);
    frame.title("Battleship", "the rules in force");
    frame.footer(Line::default(), &[("Any key", "goes back")]);

    let entry = |crafts: &[CraftKind]| {
        let kind = crafts[0];
        let cells = if kind.is_custom() { kind.rows() } else { kind.cell_count().to_string() };
        format!("{} {kind} ({cells})", crafts.len())
    };
    let fleet: Vec<_> = rules.sorted_fleet().chunk_by(PartialEq::eq).map(entry).collect();
    let touching = match (rules.touching(), rules.answers()) {
        (true, Answers::Sunk) => {
            "Crafts may touch, so a sinking doesn't tell which hits were that craft's."
        }
        (true, Answers::Named) => "Crafts may touch. Every hit names its craft.",
        (true, Answers::Hit) => "Crafts may touch. You are told only hit or miss, never a sinking.",
        (false, Answers::Sunk) => {
            "Crafts never touch, even at corners, so water is marked around a wreck."
        }
        (false, Answers::Named) => {
            "Crafts never touch, even at corners. Every hit names its craft."
        }
        (false, Answers::Hit) => {
            "Crafts never touch, even at corners. You are never told of a sinking."
        }
    };
    let turns = match rules.turns() {
        Turns::Alternate => "Turns alternate, one shot each.",
        Turns::Streak => "A hit earns another shot.",
        Turns::Salvo => "Mark one cell for each of your crafts afloat, and fire them together.",
        Turns::Burst => {
            "A turn has one shot for each of your crafts afloat, each answered at once."
        }
    };
    let boat = CraftKind::Boat;
    let marks = [
        (Mark::Unseen, "unseen"),
        (Mark::Water, "water"),
        (Mark::Hit, "hit"),
        (Mark::Sunk(boat), "sunk"),
        (Mark::Craft(boat), "craft"),
    ];
    let legend = marks.into_iter().map(|(mark, word)| vec![glyph(mark), format!(" {word}").into()]);

    let mut lines = vec![
        Line::default(),
        format!("Sink every enemy craft on the {} board to win.", rules.grid()).bold().into(),
        format!("The fleet, with each craft's cells: {}.", fleet.join(", ")).into(),
        touching.into(),
        turns.into(),
        Line::default(),
    ];
    let is_salvo = rules.turns() == Turns::Salvo;
    let marked = is_salvo.then(|| vec![salvo_glyph(), " marked".into()]);
    lines
        .extend(flow(legend.chain([vec!["( ) last shot".into()]]).chain(marked), frame.area.width));
    lines.push(Line::default());
    let firing = match is_salvo {
        true => {
            "Enter, Space or a click marks a cell. Space or a click on a mark takes it back. Once all are marked, Enter fires."
        }
        false => "Only Enter, Space or a click fires.",
    };
    lines.push(format!("Move with the arrows, hjkl or the mouse, or type a cell such as B4. A letter followed by a digit is always a cell, so h4 is H4. {firing}").into());
    lines.push("Where odds run from 0 to 9, 9 is the likeliest. In a small board of 2 rows a line, ° is a miss in the upper row, ○ in the lower, and 8 in both.".into());
    if rules.grid().layers() > 1 {
        lines.push("Change layer with [ and ], Page Up and Page Down, or B4:2.".into());
    }
    frame.write_wrapped(frame.area, lines);
}
