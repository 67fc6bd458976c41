//! How each stage of play looks.

use ratatui::{style::Stylize, text::Line};

use super::{Play, Stage};
use crate::{
    model::{BySide, Mark, Scene, Side},
    script::record::Note,
    tui::{
        frame::{Frame, Key},
        help, panels,
        seat::{Overlay, debounce::Debounce, placing::Placing, shooting},
        words::{last_shot, name, verdict},
    },
};

pub(super) fn draw(play: &Play<'_>, scene: &Scene<'_>, frame: &mut Frame<'_>) {
    if play.overlay == Some(Overlay::Help) {
        return help::draw(frame, &scene.rules);
    }
    let [one, two] = Side::BOTH.map(|side| name(scene, side));
    panels::open_page(
        frame,
        &scene.rules,
        &format!("{one} against {two}{}", running_score(play, scene)),
    );
    if play.overlay == Some(Overlay::ConfirmLeaving) {
        frame.footer(
            "Leave the match? Its moves are kept, so you can resume it.".bold().into(),
            &[("y", "leave"), ("Any other key", "stay")],
        );
    } else {
        let message = play.notice.clone().unwrap_or_else(|| message(play, scene));
        frame.footer(message.bold().into(), &keys(play, scene));
    }
    if let Some(remarks @ [_, ..]) = play.remarks.as_deref()
        && play.debounce == Debounce::Over
    {
        let text =
            format!("{} has noticed: {}", name(scene, play.viewer.opponent()), remarks.join(" "));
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
        _ => {
            let odds = play.hinter.odds().filter(|_| play.wants_hint);
            let used_hints = BySide::from_fn(|side| play.notes.0.contains(&Note::UsedHints(side)));
            shooting::draw(frame, scene, play.viewer, play.cursor().cell(), odds, used_hints);
        }
    }
}

/// The key that uncovers a person's board. `Player 2` keeps theirs when a rematch seats them first.
pub(super) fn number(scene: &Scene<'_>, side: Side) -> u8 {
    let is_swapped = name(scene, Side::One) == "Player 2" || name(scene, Side::Two) == "Player 1";
    if is_swapped { side.opponent() } else { side }.number()
}

fn running_score(play: &Play<'_>, scene: &Scene<'_>) -> String {
    let mut wins = play.earlier_wins;
    if wins == BySide::default() {
        return String::new();
    }
    scene.outcome.iter().for_each(|outcome| wins[outcome.winner()] += 1);
    format!(", {}–{}", wins[Side::One], wins[Side::Two])
}

fn message(play: &Play<'_>, scene: &Scene<'_>) -> String {
    match &play.stage {
        Stage::Placing(placing) => {
            scene.draft.as_deref().map(|draft| placing.message(draft)).unwrap_or_default()
        }
        Stage::Aiming => {
            let (turn, cell) = (shooting::turn(scene, play.viewer), play.cursor().label());
            let Some(hint) = play.hinter.hint().filter(|_| play.wants_hint) else {
                let wait = if play.wants_hint { ". Working out the odds…" } else { "" };
                return format!("{turn}: {cell}{wait}");
            };
            let index = scene.rules.grid().index(play.cursor().cell());
            let is_unseen = |&index: &usize| hint.view.marks()[index] == Mark::Unseen;
            let chance = index.filter(is_unseen).and_then(|index| hint.chances.get(index));
            let chance = chance.map(|chance| format!(", {:.1}%", 100.0 * chance));
            let choice =
                hint.choice.map(|cell| format!(" * is the expert's choice, {}.", cell.label()));
            format!("{turn}: {cell}{}.{}", chance.unwrap_or_default(), choice.unwrap_or_default())
        }
        Stage::Waiting if !scene.has_started() => {
            format!("{} is placing…", name(scene, play.viewer.opponent()))
        }
        Stage::Waiting => format!("{} is aiming…", name(scene, play.viewer.opponent())),
        Stage::TurnOver => format!("{}. Your turn is over.", last_shot(scene)),
        Stage::Covered(side) => {
            format!(
                "{}, press {} once only you can see the screen.",
                name(scene, *side),
                number(scene, *side)
            )
        }
        Stage::Over if play.debounce != Debounce::Over => last_shot(scene),
        Stage::Over => {
            let result = verdict(scene).or_else(|| scene.halt_notice.clone());
            play.exporter.message().or(result).unwrap_or_default()
        }
    }
}

fn keys(play: &Play<'_>, scene: &Scene<'_>) -> Vec<Key> {
    let mut keys = match &play.stage {
        Stage::Placing(_) => scene.draft.as_deref().map(Placing::keys).unwrap_or_default(),
        Stage::Aiming | Stage::Waiting => [&shooting::KEYS[..], &[("Tab", "hint")]].concat(),
        Stage::TurnOver => vec![("Enter", "hide your fleet")],
        Stage::Covered(side) => {
            vec![(["1", "2"][usize::from(number(scene, *side) - 1)], "show my board")]
        }
        Stage::Over if play.debounce != Debounce::Over => return Vec::new(),
        Stage::Over => shooting::end_keys(scene).collect(),
    };
    keys.extend(play.remarks.is_some().then_some(("f", "make it forget")));
    let shows_layers = scene.rules.grid().layers() > 1
        && !matches!(play.stage, Stage::TurnOver | Stage::Covered(_));
    keys.extend(shows_layers.then_some(("[ ]", "layer")));
    keys.extend([("?", "rules"), ("q", "leave")]);
    keys
}
