//! Names, shots and results as text that is safe to draw and fits its space.

use ratatui::text::Span;

use crate::{
    model::{
        Contestant, Outcome, Scene, Shot, Side, Turns,
        words::{counted, printable, told_apart},
    },
    storage::labels::known_as,
};

pub(super) fn name(scene: &Scene<'_>, side: Side) -> String {
    names(scene.contestants.0.each_ref())[side as usize].clone()
}

/// Both names, short, and never the same.
pub(super) fn names(contestants: [&Contestant; 2]) -> [String; 2] {
    let [one, two] = known_as(contestants).0.map(|name| short(&name));
    told_apart([&one, &two])
}

/// A name that leaves room for the rest of its line.
pub(super) fn short(name: &str) -> String {
    cut(&printable(name), 17)
}

/// `text` in at most `width` columns, with `…` for what is left out.
pub(super) fn cut(text: &str, width: usize) -> String {
    if Span::from(text).width() <= width {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |c: &char| {
        used += Span::from(c.to_string()).width();
        used <= width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// `text` in exactly `width` columns.
pub(super) fn padded(text: &str, width: usize) -> String {
    let text = cut(text, width);
    let blanks = width.saturating_sub(Span::from(&text).width());
    text + &" ".repeat(blanks)
}

pub(super) fn caption(scene: &Scene<'_>, &(side, shot): &(Side, Shot)) -> String {
    format!("{}: {}, {}", name(scene, side), shot.coord().label(), shot.result().in_words())
}

/// The last shot in words, or a summary if it was part of a salvo.
pub(super) fn last_shot(scene: &Scene<'_>) -> String {
    let is_salvo = scene.rules.turns() == Turns::Salvo;
    match scene.shots.chunk_by(|a, b| is_salvo && a.0 == b.0).next_back() {
        None => String::new(),
        Some([only]) => caption(scene, only),
        Some(salvo) => {
            let hits = salvo.iter().filter(|(_, shot)| shot.result().is_damage()).count();
            let (hits, shots) = (counted(hits, "hit"), counted(salvo.len(), "shot"));
            format!("{}: {hits} in {shots}", name(scene, salvo[0].0))
        }
    }
}

/// Who won, and how.
pub(super) fn verdict(scene: &Scene<'_>) -> Option<String> {
    Some(match scene.outcome.as_ref()? {
        Outcome::Won(winner) => format!("{} wins!", name(scene, *winner)),
        Outcome::Forfeited(loser, forfeit) => {
            format!(
                "{} wins! {} forfeits: {forfeit}",
                name(scene, loser.opponent()),
                name(scene, *loser)
            )
        }
    })
}
