//! How each stage of play looks.

use ratatui::{style::Stylize, text::Line};

use super::{Overlay, Play, Stage, placing::Placing};
use crate::{
    model::{Layout, Scene, Side, Turns, words::counted},
    table::check_craft,
    tui::{
        board::BoardView,
        frame::{Frame, Key, flow},
        help,
        panels::{self, name},
    },
};

pub(super) fn draw(play: &Play<'_>, scene: &Scene<'_>, frame: &mut Frame<'_>) {
    if play.overlay == Some(Overlay::Help) {
        return help::draw(frame, &scene.rules);
    }
    let [one, two] = Side::BOTH.map(|side| name(scene, side));
    panels::open_page(frame, &scene.rules, &format!("{one} against {two}"));
    if play.overlay == Some(Overlay::ConfirmLeaving) {
        frame.footer(
            "Leave the match? Its moves are kept, so you can resume it.".bold().into(),
            &[("y", "leave"), ("Any other key", "stay")],
        );
    } else {
        let message = play.notice.clone().unwrap_or_else(|| message(play, scene));
        frame.footer(message.bold().into(), &keys(play, scene));
    }
    match (&play.stage, &scene.draft) {
        (Stage::Placing(placing), Some(draft)) => {
            draw_placing(placing, draft, panels::board_of(scene, play.viewer), frame)
        }
        (Stage::Covered(side), _) => {
            frame.limit(u16::MAX, 1);
            frame.write(
                frame.area,
                [Line::from(format!("Pass the keyboard to {}", name(scene, *side)))
                    .bold()
                    .centered()],
            );
        }
        _ => draw_shooting(play, scene, frame),
    }
}

fn message(play: &Play<'_>, scene: &Scene<'_>) -> String {
    let cursor = play.cursor();
    let last_shot = || {
        scene.shots.len().checked_sub(1).map(|at| panels::caption(scene, at)).unwrap_or_default()
    };
    let cell =
        cursor.unfinished_name().map_or_else(|| cursor.cell().label(), |typed| format!("{typed}_"));
    match &play.stage {
        Stage::Placing(placing) => match scene.draft.as_deref().and_then(|draft| {
            placing.preview(draft).map(|craft| (craft.kind(), check_craft(draft, craft)))
        }) {
            None => "Your fleet is ready. Enter accepts it; w places it by hand.".to_owned(),
            Some((kind, Ok(()))) => format!("{kind} at {cell}: it fits."),
            Some((kind, Err(cause))) => format!("{kind} at {cell}: {cause}."),
        },
        Stage::Aiming => {
            let turn = match scene.rules.turns() {
                Turns::Salvo => {
                    format!("{} left in your salvo", counted(scene.shots_left_in_turn, "shot"))
                }
                _ if scene.shots.last().is_some_and(|&(side, _)| side == play.viewer) => {
                    "Shoot again".to_owned()
                }
                _ => "Your turn".to_owned(),
            };
            match play.shown_hint().and_then(|hint| hint.choice) {
                Some(choice) => format!(
                    "{turn}: {cell}. Odds in percent; * is the expert's choice, {}.",
                    choice.label()
                ),
                None if play.wants_hint => format!("{turn}: {cell}. Working out the odds…"),
                None => format!("{turn}: {cell}"),
            }
        }
        Stage::Waiting if !scene.has_started() => {
            format!("{} is placing…", name(scene, play.viewer.opponent()))
        }
        Stage::Waiting => format!("{} is aiming…", name(scene, play.viewer.opponent())),
        Stage::TurnOver => format!("{}. Your turn is over.", last_shot()),
        Stage::Covered(side) => {
            format!(
                "{}, press {} once only you can see the screen.",
                name(scene, *side),
                side.number()
            )
        }
        Stage::Over if play.is_saving => "Drawing the GIF…".to_owned(),
        Stage::Over => {
            panels::verdict(scene).or_else(|| scene.halt_notice.clone()).unwrap_or_default()
        }
    }
}

fn keys(play: &Play<'_>, scene: &Scene<'_>) -> Vec<Key> {
    const MOVE: [Key; 2] = [("←↓↑→ hjkl", "move"), ("B4", "type a cell")];
    let mut keys = match &play.stage {
        Stage::Placing(_)
            if scene.draft.as_ref().is_some_and(|draft| draft.missing().is_empty()) =>
        {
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
    let shows_layers = scene.rules.grid().layers() > 1
        && !matches!(play.stage, Stage::TurnOver | Stage::Covered(_));
    keys.extend(shows_layers.then_some(("[ ]", "layer")));
    keys.extend([("?", "rules"), ("q", "leave")]);
    keys
}

fn draw_placing(placing: &Placing, layout: &Layout, board: BoardView<'_>, frame: &mut Frame<'_>) {
    let preview = placing.preview(layout).map_or((Vec::new(), true), |craft| {
        (craft.cells().collect(), check_craft(layout, craft).is_ok())
    });
    let board = BoardView { cursor: Some(placing.cursor.cell()), preview: Some(preview), ..board };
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

fn draw_shooting(play: &Play<'_>, scene: &Scene<'_>, frame: &mut Frame<'_>) {
    let (own, enemy, cursor) = (play.viewer, play.viewer.opponent(), play.cursor().cell());
    let [mut own_board, mut target] = [own, enemy].map(|side| panels::board_of(scene, side));
    if scene.outcome.is_some() {
        (target.focus, own_board.focus) = (Some(cursor), Some(cursor));
        let area = frame.take_bottom(2);
        frame.write(area, [own, enemy].map(|side| score(scene, side)));
    } else {
        target.cursor = Some(cursor);
        target.hint = play.shown_hint().filter(|hint| !hint.chances.is_empty());
    }
    panels::draw_battle(frame, scene, [(enemy, target), (own, own_board)], 0);
}

fn score(scene: &Scene<'_>, side: Side) -> Line<'static> {
    let view = &scene.waters[side.opponent()].view;
    let (shots, hits) = (view.shots().len(), view.hits());
    let accuracy = (100 * hits + shots / 2) / shots.max(1);
    format!(
        "{}: {}, {}, {accuracy}% accuracy",
        name(scene, side),
        counted(shots, "shot"),
        counted(hits, "hit")
    )
    .into()
}
