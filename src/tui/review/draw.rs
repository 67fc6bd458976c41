//! Drawing a review.

use std::sync::atomic::Ordering::Relaxed;

use ratatui::{
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span},
};

use super::{Moment, Reviewer, graph::Graph};
use crate::{
    model::{
        Answers, Battle, Mark, Scene, ShotResult, Side, Viewer,
        words::{crafts_in_words, printable},
    },
    review::{Grade, Review, percent},
    tui::{
        Input,
        board::{BoardView, Form, OddsMap},
        frame::{Frame, Key, window},
        panels,
        words::{cut, padded},
    },
};

const MIN_TEXT_WIDTH: u16 = 30;
const MIN_TEXT_HEIGHT: u16 = 11;

pub(super) fn draw(reviewer: &Reviewer, frame: &mut Frame<'_>) {
    let (battle, grid) = (&reviewer.battle, reviewer.battle.rules().grid());
    let [one, two] = Side::BOTH.map(|side| battle.contestant(side).name());
    let shot = reviewer.at().map(|at| format!(", shot {} of {}", at + 1, battle.shots().len()));
    let full = Form::fullest(grid);
    frame.limit((full.width + 50).max(100), (full.height + 15).max(32));
    frame.title("Review", &format!("{grid}  {one} against {two}{}", shot.unwrap_or_default()));
    frame.is_tight = true;
    let Some(review) = &reviewer.review else {
        return draw_progress(frame, reviewer.progress.load(Relaxed));
    };
    match reviewer.moment.as_ref().filter(|_| !reviewer.shows_summary) {
        Some(moment) => draw_shot(reviewer, review, moment, frame),
        None => draw_summary(reviewer, review, frame),
    }
}

fn draw_progress(frame: &mut Frame<'_>, percent: usize) {
    frame.footer(Line::default(), &[("q", "back")]);
    frame.limit(50, 2);
    let bar =
        Line::from_iter(["█".repeat(percent / 2).cyan(), "·".repeat(50 - percent / 2).into()]);
    frame.write_top(vec![format!("Reviewing the match: {percent}%").bold().into(), bar]);
}

fn style(grade: Grade) -> Style {
    match grade {
        Grade::Best => Style::new().green(),
        Grade::Good => Style::new(),
        Grade::Inaccuracy => Style::new().yellow(),
        Grade::Mistake | Grade::Wasted => Style::new().red(),
    }
}

fn graph(reviewer: &Reviewer, review: &Review) -> Graph {
    let side = reviewer.sides()[0];
    let current = reviewer.at();
    let own = |chance: f64| if side == Side::One { chance } else { 1.0 - chance };
    let chances: Vec<_> = review.win_chances().map(own).collect();
    let now =
        current.map(|at| format!(": {} → {}", percent(chances[at]), percent(chances[at + 1])));
    let title = format!(
        "{}’s chance of winning{}",
        review.name(side),
        now.as_deref().unwrap_or(" (! is a poor shot)")
    );
    Graph { title, chances, mistakes: reviewer.mistakes(review), current }
}

fn draw_summary(reviewer: &Reviewer, review: &Review, frame: &mut Frame<'_>) {
    let keys: [Key; 4] = [
        ("→", "step through the shots"),
        ("m", "next mistake"),
        ("1-6", "a costliest shot"),
        ("q", "back"),
    ];
    frame.footer(reviewer.notice.unwrap_or_default().bold().into(), &keys);
    if reviewer.notice.is_none() {
        // The graph can use the empty row of the message.
        frame.area.height += 1;
    }
    frame.write_top_wrapped(printable(&review.summary().join(" ")).into());
    let width = usize::from(frame.area.width);
    let mut numbers = 1..;
    for side in reviewer.sides() {
        let player = review.player(side);
        let grades = player.grades_in_words();
        let accuracy = player.accuracy.map(|accuracy| format!(": accuracy {accuracy:.1}"));
        let heading =
            format!("{}{}", review.name(side), accuracy.as_deref().unwrap_or(" fired no shot"));
        let grades = cut(&format!("  {grades}"), width - Span::from(&heading).width());
        frame.write_top(vec![Line::from_iter([heading.bold(), grades.into()])]);
        let hiding = player.hiding.map(|hiding| format!(" Hidden {}.", hiding.in_words()));
        frame.write_top_wrapped(
            format!("  Luck {}.{}", player.luck_in_words(), hiding.unwrap_or_default()).into(),
        );
        for (&at, number) in player.costliest.iter().zip(&mut numbers) {
            let shot = &review.shots()[at];
            let words =
                format!("Shot {}, {}. {}", at + 1, shot.shot.coord().label(), shot.verdict());
            let line = Line::from_iter([
                format!("  {number} ").bold(),
                Span::styled(cut(&words, width - 4), style(shot.grade)),
            ]);
            let area = frame.take_top(1);
            frame.write(area, [line]);
            frame.on_click(area, Input::Pick(at));
        }
    }
    if frame.area.height > 7 {
        frame.take_top(1);
    }
    graph(reviewer, review).draw(frame, frame.area);
}

fn draw_shot(reviewer: &Reviewer, review: &Review, moment: &Moment, frame: &mut Frame<'_>) {
    let shot = &review.shots()[moment.at];
    let called = &review.shots()[review.battle().move_start(moment.at)..moment.at];
    let grid = reviewer.battle.rules().grid();
    let mut keys =
        vec![("←→", "step"), ("↑↓", "same player"), ("m p", "mistake"), ("Tab", "summary")];
    keys.extend((grid.layers() > 1).then_some(("[ ]", "layer")));
    keys.extend([("a", "adviser"), ("q", "back")]);
    let legend =
        format!("The odds before the shot are {}. * is the best cell.", shot.odds_in_words());
    frame.footer(reviewer.notice.map_or(legend.into(), |notice| notice.bold().into()), &keys);

    let scene = Scene::new(&moment.before, Viewer::Spectator);
    let cell = shot.shot.coord();
    let board = BoardView {
        marks: marks_with_wrecks(&moment.before, shot.by),
        last_shots: Vec::new(),
        cursor: Some(cell),
        marked: called.iter().map(|own| own.shot.coord()).collect(),
        odds: Some(OddsMap { chances: &moment.chances, choices: std::slice::from_ref(&shot.best) }),
        focus: moment.layer.map(|z| grid.at(cell.x() as usize, cell.y() as usize, z)),
        ..panels::board_of(&scene, shot.by.opponent())
    };
    let graph_rows =
        frame.area.height.saturating_sub(Form::fullest(grid).height.max(MIN_TEXT_HEIGHT));
    let is_tall = panels::is_tall(frame, grid);
    let below = (!is_tall).then(|| frame.take_bottom(graph_rows));
    let form = panels::draw_tall(frame, &board, frame.area.width - MIN_TEXT_WIDTH);
    if !form.is_boxed {
        panels::label_tall(frame, &board, form, "left");
    }
    let graph_area = below.unwrap_or_else(|| frame.take_bottom(7));
    graph(reviewer, review).draw(frame, graph_area);

    frame.write_top_wrapped(review.caption(moment.at).bold().into());
    // These have a fixed height, so that the list below them does not jump.
    let area = frame.take_top(6);
    let view = moment.before.view(shot.by);
    let heading = if view.rules().answers() == Answers::Hit { "The fleet" } else { "Afloat" };
    let afloat = format!("{heading}: {}.", crafts_in_words(view.afloat())).dim().into();
    frame.write_wrapped(area, vec![Line::styled(shot.verdict(), style(shot.grade)), afloat]);
    draw_list(frame, review, moment.at, frame.area);
}

/// What `shooter` knows. A craft whose sinking it was told of is drawn whole, even if its cells were in doubt.
fn marks_with_wrecks(battle: &Battle, shooter: Side) -> Vec<Mark> {
    let (view, layout) = (battle.view(shooter), battle.layout(shooter.opponent()));
    let grid = battle.rules().grid();
    let mut marks = view.marks().to_vec();
    let sinkings = view.shots().iter().filter(|shot| matches!(shot.result(), ShotResult::Sunk(_)));
    for at in sinkings.filter_map(|shot| layout.owner(shot.index(grid))) {
        let craft = layout.crafts()[at];
        craft
            .cells()
            .filter_map(|cell| grid.index(cell))
            .for_each(|index| marks[index] = Mark::Sunk(craft.kind()));
    }
    marks
}

/// The shots around the one at `current`, with their grades.
fn draw_list(frame: &mut Frame<'_>, review: &Review, current: usize, area: Rect) {
    let shown = window(current, area.height.into(), review.shots().len());
    for (at, y) in shown.zip(area.y..) {
        let grade = review.shots()[at].grade;
        let row = Rect { y, height: 1, ..area };
        let words = format!(
            "{}{:>3} {}",
            if at == current { '>' } else { ' ' },
            at + 1,
            review.caption(at)
        );
        let words = padded(&words, usize::from(area.width).saturating_sub(11).min(36));
        let line = Line::from_iter([
            words.into(),
            Span::styled(format!(" {}", grade.name()), style(grade)),
        ]);
        frame.write(row, [if at == current { line.bold() } else { line }]);
        frame.on_click(row, Input::Pick(at));
    }
}
