//! How each stage of play looks.

use ratatui::{style::Stylize, text::Line};

use super::{Overlay, Play, Stage, placing::Placing};
use crate::{
    model::{Battle, Mark, Side, Turns, words::counted},
    player::person,
    tui::{
        board::BoardView,
        frame::{Frame, Key, flow},
        help,
        panels::{self, name},
    },
};

pub(super) fn draw(play: &Play<'_>, frame: &mut Frame<'_>) {
    let battle = play.battle();
    if play.overlay == Some(Overlay::Help) {
        return help::draw(frame, battle.rules());
    }
    let [one, two] = Side::BOTH.map(|side| name(battle, side));
    panels::open_page(frame, battle.rules(), &format!("{one} against {two}"));
    if play.overlay == Some(Overlay::ConfirmLeaving) {
        frame.footer(
            "Leave the match? Its moves are kept, so you can resume it.".bold().into(),
            &[("y", "leave"), ("Any other key", "stay")],
        );
    } else {
        let message = play.notice.clone().unwrap_or_else(|| message(play));
        frame.footer(message.bold().into(), &keys(play));
    }
    match &play.stage {
        Stage::Placing(placing) => draw_placing(play, placing, frame),
        Stage::Covered(side) => {
            frame.limit(u16::MAX, 1);
            frame.write(
                frame.area,
                [Line::from(format!("Pass the keyboard to {}", name(battle, *side)))
                    .bold()
                    .centered()],
            );
        }
        _ => draw_shooting(play, frame),
    }
}

fn message(play: &Play<'_>) -> String {
    let (battle, cursor) = (play.battle(), play.cursor());
    let last_shot = || {
        battle
            .shots()
            .len()
            .checked_sub(1)
            .map(|at| panels::caption(battle, at))
            .unwrap_or_default()
    };
    let cell =
        cursor.unfinished_name().map_or_else(|| cursor.cell().label(), |typed| format!("{typed}_"));
    match &play.stage {
        Stage::Placing(placing) => match placing
            .preview()
            .map(|craft| (craft.kind(), person::check_craft(&placing.layout, craft)))
        {
            None => "Your fleet is ready. Enter accepts it; w places it by hand.".to_owned(),
            Some((kind, Ok(()))) => format!("{kind} at {cell}: it fits."),
            Some((kind, Err(cause))) => format!("{kind} at {cell}: {cause}."),
        },
        Stage::Aiming => {
            let turn = match battle.rules().turns() {
                Turns::Salvo => {
                    format!("{} left in your salvo", counted(battle.shots_left_in_turn(), "shot"))
                }
                _ if battle.shots().last().is_some_and(|&(side, _)| side == play.viewer) => {
                    "Shoot again".to_owned()
                }
                _ => "Your turn".to_owned(),
            };
            match play.hint.as_ref().and_then(|hint| hint.choice) {
                Some(choice) => format!(
                    "{turn}: {cell}. Odds in percent; * is the expert's choice, {}.",
                    choice.label()
                ),
                None => format!("{turn}: {cell}"),
            }
        }
        Stage::Waiting if !battle.has_started() => {
            format!("{} is placing…", name(battle, play.viewer.opponent()))
        }
        Stage::Waiting => format!("{} is aiming…", name(battle, play.viewer.opponent())),
        Stage::TurnOver => format!("{}. Your turn is over.", last_shot()),
        Stage::Covered(side) => {
            format!(
                "{}, press {} once only you can see the screen.",
                name(battle, *side),
                side.number()
            )
        }
        Stage::Over => panels::verdict(battle).or_else(|| battle.halt_notice()).unwrap_or_default(),
    }
}

fn keys(play: &Play<'_>) -> Vec<Key> {
    const MOVE: [Key; 2] = [("←↓↑→ hjkl", "move"), ("B4", "type a cell")];
    let mut keys = match &play.stage {
        Stage::Placing(placing) if placing.preview().is_none() => {
            vec![
                ("Enter", "accept"),
                ("z", "reroll"),
                ("u", "undo a craft"),
                ("w", "wipe and place by hand"),
            ]
        }
        Stage::Placing(_) => [
            &[("Enter", "place"), ("r", "rotate")],
            &MOVE[..],
            &[("u", "undo"), ("x", "rest at random"), ("z", "reroll")],
        ]
        .concat(),
        Stage::Aiming | Stage::Waiting => {
            [&[("Enter", "fire")], &MOVE[..], &[("Tab", "hint")]].concat()
        }
        Stage::TurnOver => vec![("Enter", "hide your fleet")],
        Stage::Covered(side) => vec![(["1", "2"][*side as usize], "show my board")],
        Stage::Over => vec![("r", "rematch"), ("s", "save the record"), ("g", "save a GIF")],
    };
    let shows_layers = play.battle().rules().grid().layers() > 1
        && !matches!(play.stage, Stage::TurnOver | Stage::Covered(_));
    keys.extend(shows_layers.then_some(("[ ]", "layer")));
    keys.extend([("?", "rules"), ("q", "leave")]);
    keys
}

fn draw_placing(play: &Play<'_>, placing: &Placing, frame: &mut Frame<'_>) {
    let (layout, preview) = (&placing.layout, placing.preview());
    let marks = layout
        .marks()
        .into_iter()
        .map(|mark| if mark == Mark::Water { Mark::Unseen } else { mark });
    let board = BoardView {
        cursor: Some(placing.cursor.cell()),
        preview: Some(preview.map_or((Vec::new(), true), |craft| {
            (craft.cells().collect(), person::check_craft(layout, craft).is_ok())
        })),
        ..BoardView::new(
            format!("{}’s fleet", name(play.battle(), play.viewer)),
            layout.rules().grid(),
            marks.collect(),
        )
    };
    let [left, mut right] = panels::columns(panels::board_rows(frame, &board, 0), layout.rules());
    board.draw(frame, left);

    let placed = layout
        .crafts()
        .iter()
        .map(|craft| vec!["■ ".green(), format!("{:<14}", craft.kind()).into()]);
    let missing = layout.missing().into_iter().enumerate().map(|(at, kind)| match at {
        0 => vec![format!("> {:<14}", kind).bold()],
        _ => vec![format!("  {:<14}", kind).into()],
    });
    right.width =
        if layout.rules().fleet().len() + 2 > right.height.into() { right.width } else { 16 };
    let list = flow(placed.chain(missing), right.width);
    frame.write(right, ["Place your fleet".bold().into(), Line::default()].into_iter().chain(list));
}

fn draw_shooting(play: &Play<'_>, frame: &mut Frame<'_>) {
    let (battle, own, enemy) = (play.battle(), play.viewer, play.viewer.opponent());
    let cursor = play.cursors[own].cell();
    let mut own_board = panels::board_of(battle, own, battle.board(own).marks_for_onlookers(true));
    let mut target = panels::board_of(battle, enemy, battle.view(own).marks().to_vec());
    if battle.outcome().is_some() {
        target.marks = battle.board(enemy).marks_for_onlookers(true);
        (target.focus, own_board.focus) = (Some(cursor), Some(cursor));
        let area = frame.take_bottom(2);
        frame.write(area, [own, enemy].map(|side| score(battle, side)));
    } else {
        target.cursor = Some(cursor);
        target.hint = play.hint.as_ref().filter(|hint| !hint.chances.is_empty());
    }
    panels::draw_battle(frame, battle, [(enemy, target), (own, own_board)], 0);
}

fn score(battle: &Battle, side: Side) -> Line<'static> {
    let view = battle.view(side);
    let (shots, hits) = (view.shots().len(), view.hits());
    let accuracy = (100 * hits + shots / 2) / shots.max(1);
    format!(
        "{}: {}, {}, {accuracy}% accuracy",
        name(battle, side),
        counted(shots, "shot"),
        counted(hits, "hit")
    )
    .into()
}
