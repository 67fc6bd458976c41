//! How each stage of play looks.

use ratatui::{style::Stylize, text::Line};

use super::{Overlay, Play, Stage};
use crate::{
    model::{Scene, Side},
    tui::{
        frame::{Frame, Key},
        help,
        panels::{self, name},
        seat::{placing::Placing, shooting},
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
    if !play.remarks().is_empty() {
        let text = format!(
            "{} has noticed: {}",
            name(scene, play.viewer.opponent()),
            play.remarks().join(" ")
        );
        let area =
            frame.take_bottom(text.len() as u16 / frame.area.width.saturating_sub(8).max(1) + 1);
        frame.write_wrapped(area, vec![text.italic().into()]);
    }
    match (&play.stage, &scene.draft) {
        (Stage::Placing(placing), Some(draft)) => {
            placing.draw(draft, &name(scene, play.viewer), frame)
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
        _ => shooting::draw(frame, scene, play.viewer, play.cursor().cell(), play.shown_hint()),
    }
}

fn message(play: &Play<'_>, scene: &Scene<'_>) -> String {
    let last_shot = || {
        scene.shots.len().checked_sub(1).map(|at| panels::caption(scene, at)).unwrap_or_default()
    };
    match &play.stage {
        Stage::Placing(placing) => {
            scene.draft.as_deref().map(|draft| placing.message(draft)).unwrap_or_default()
        }
        Stage::Aiming => {
            let (turn, cell) = (shooting::turn(scene, play.viewer), play.cursor().label());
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
    let mut keys = match &play.stage {
        Stage::Placing(_) => scene.draft.as_deref().map(Placing::keys).unwrap_or_default(),
        Stage::Aiming | Stage::Waiting => [&shooting::KEYS[..], &[("Tab", "hint")]].concat(),
        Stage::TurnOver => vec![("Enter", "hide your fleet")],
        Stage::Covered(side) => vec![(["1", "2"][*side as usize], "show my board")],
        Stage::Over => shooting::END_KEYS.to_vec(),
    };
    keys.extend((!play.remarks().is_empty()).then_some(("f", "make it forget")));
    let shows_layers = scene.rules.grid().layers() > 1
        && !matches!(play.stage, Stage::TurnOver | Stage::Covered(_));
    keys.extend(shows_layers.then_some(("[ ]", "layer")));
    keys.extend([("?", "rules"), ("q", "leave")]);
    keys
}
