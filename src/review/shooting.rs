//! Grades one side's shots, one position at a time.
//!
//! A *position* is the shooter's view at some moment. A shot at a known cell does not change it, so
//! even a very long battle has no more positions than cells. Every shot of a salvo is judged by the
//! position before that salvo.

use std::sync::Arc;

use super::{
    forecast::{Forecast, is_small},
    grade::{Grade, Graded, cost},
    performance::Hiding,
};
use crate::{
    model::{Battle, Board, Layout, Mark, Shot, Side, Turns, View},
    strategy::{
        Appraisal, Appraiser, Method, Waste,
        playout::{self, Playout},
    },
};

/// The work for the odds of all of one side's positions. They share it equally.
const WORK_ON_SMALL_BOARD: usize = 16_000_000;
const WORK_ON_LARGE_BOARD: usize = 40_000_000;
/// The playouts against the real layout that measure how well it was hidden.
const MAX_HIDING_PLAYOUTS: usize = 128;

#[derive(Default)]
pub(super) struct Shooting {
    /// The graded shots. The caller fills in their `win_chance`.
    pub shots: Vec<Graded>,
    pub forecast: Forecast,
    /// How well the opponent's fleet was hidden.
    pub target_hiding: Option<Hiding>,
}

/// Counts the shots that `side` fired at unseen cells.
pub(super) fn positions(battle: &Battle, side: Side) -> usize {
    let mut board = Board::new(battle.layout(side.opponent()).clone());
    let is_new =
        |shot: &&Shot| is_unseen(board.view(), **shot) && board.fire(shot.coord()).is_some();
    battle.view(side).shots().iter().filter(is_new).count()
}

fn is_unseen(view: &View, shot: Shot) -> bool {
    view.mark(shot.coord()) == Some(Mark::Unseen)
}

impl Shooting {
    /// Grades the shots of `side`, and makes its forecast. It calls `go_on` twice for each of the
    /// `positions`, and returns `None` if that returns false.
    pub fn study(
        battle: &Battle,
        side: Side,
        positions: usize,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let mut shooting = Self::default();
        if !battle.has_started() {
            return Some(shooting);
        }
        let layout = battle.layout(side.opponent());
        let grid = battle.rules().grid();
        let work = if is_small(layout) { WORK_ON_SMALL_BOARD } else { WORK_ON_LARGE_BOARD };
        // This board gets only the shots at unseen cells, which keeps its list of shots short.
        let mut board = Board::new(layout.clone());
        let mut appraiser =
            Appraiser::new(board.view()).with_work(board.view(), work / positions.max(1));

        let mut position = None;
        let mut was_shot = vec![false; grid.cell_count()];
        for move_shots in moves(battle, side) {
            let view = board.view();
            let start = position.get_or_insert_with(|| appraiser.appraise(view));
            let mut called = Vec::new();
            for &shot in move_shots {
                let is_repeated = std::mem::replace(&mut was_shot[shot.index(grid)], true);
                let waste = match view.mark(shot.coord()) {
                    Some(Mark::Unseen) if is_repeated => Some(Waste::AlreadyCalled),
                    Some(Mark::Unseen) => appraiser.waste(shot, &start.odds),
                    Some(Mark::Water) if is_repeated => Some(Waste::AlreadyMissed),
                    Some(Mark::Water) => Some(Waste::BesideWreck),
                    _ => Some(Waste::AlreadyHit),
                };
                shooting.shots.push(match called[..] {
                    [] => graded(side, shot, start, waste),
                    _ => match appraiser.appraise_in_salvo(view, start, &called) {
                        Some(later) => graded(side, shot, &later, waste),
                        None => spare(graded(side, shot, start, waste)),
                    },
                });
                called.extend(is_unseen(view, shot).then_some(shot.coord()));
            }
            for &shot in move_shots {
                if is_unseen(board.view(), shot) {
                    position = None;
                    board.fire(shot.coord());
                    go_on().then_some(())?;
                }
            }
        }
        shooting.forecast = Forecast::new(layout, &shooting.shots, go_on)?;
        let playouts = shooting.forecast.playout_count().min(MAX_HIDING_PLAYOUTS);
        shooting.target_hiding = Some(hiding(layout, playouts));
        Some(shooting)
    }
}

/// Divides the shots of `side` into moves. A move is a whole salvo, or else a single shot.
fn moves(battle: &Battle, side: Side) -> impl Iterator<Item = &[Shot]> {
    let is_salvo = battle.rules().turns() == Turns::Salvo;
    let mut rest = battle.view(side).shots();
    let all = battle.shots().chunk_by(move |a, b| is_salvo && a.0 == b.0);
    all.filter(move |shots| shots[0].0 == side)
        .filter_map(move |shots| rest.split_off(..shots.len()))
}

fn graded(by: Side, shot: Shot, appraisal: &Appraisal, waste: Option<Waste>) -> Graded {
    let Appraisal { odds, best, .. } = appraisal;
    let chance = |cell| odds.chance(cell).unwrap_or(0.0);
    let quality = if waste.is_some() { 0.0 } else { appraisal.quality(shot) };
    let grade = if waste.is_some() { Grade::Wasted } else { Grade::of(quality) };
    let best = if grade == Grade::Best { shot.coord() } else { *best };
    Graded {
        by,
        shot,
        grade,
        chance: if waste.is_some() { 0.0 } else { chance(shot.coord()) },
        best,
        best_chance: chance(best),
        method: odds.method,
        win_chance: f64::NAN,
        cost: cost(quality),
        waste,
        odds: (odds.method != Method::Estimated).then(|| Arc::clone(odds)),
    }
}

/// A salvo must be fired whole. Once it has every cell that could hit, a further shot costs nothing.
fn spare(shot: Graded) -> Graded {
    let (best, best_chance) = (shot.shot.coord(), shot.chance);
    Graded { grade: Grade::Best, best, best_chance, cost: 0.0, waste: None, ..shot }
}

/// Measures how well `layout` is hidden.
fn hiding(layout: &Layout, playouts: usize) -> Hiding {
    let board = Board::new(layout.clone());
    let view = board.view();
    let mean = |playouts: Vec<Playout>| {
        playouts.iter().map(Vec::len).sum::<usize>() as f64 / playouts.len() as f64
    };
    Hiding {
        shots: mean(playout::against(view, layout, playouts)),
        // The number of shots varies more between layouts than between searches of one layout, so
        // this mean needs more playouts.
        average: mean(playout::against_likely_layouts(view, layout, 6 * playouts)),
    }
}
