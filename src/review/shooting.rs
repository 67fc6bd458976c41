//! Going through one side's shots, position by position.
//!
//! A *position* is what the shooter knows. A shot at a known cell changes none, so however long a
//! match is, it has no more positions than cells.

use std::sync::Arc;

use super::{
    grade::{Grade, Graded, cost},
    performance::Hiding,
    race::Forecast,
};
use crate::{
    model::{Battle, Board, Layout, Mark, Shot, Side, View},
    strategy::{
        Appraisal, Appraiser, Method, Odds, Waste,
        playout::{self, Playout},
    },
};

/// A playout costs more on a larger board, so these are divided by its cells.
const PLAYOUT_CELLS: usize = 40_000;
const FORECAST_CELLS: usize = 40_000;
const MIN_PLAYOUTS: usize = 16;
const MAX_PLAYOUTS: usize = 128;
const MIN_FORECASTS: usize = 20;
/// With so few crafts afloat, each hit moves the chance of winning too far to be passed over.
const ENDGAME_CRAFTS: usize = 2;

pub(super) struct Shooting {
    /// Their chances of winning are still to be filled in.
    pub shots: Vec<Graded>,
    pub forecasts: Vec<Forecast>,
    /// That of the fleet that was shot at.
    pub target_hiding: Option<Hiding>,
}

/// How many of the shots of `side` were at unseen cells.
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
    /// `is_thorough` is asked before each of the `positions`, and `go_on` after it.
    pub fn study(
        battle: &Battle,
        side: Side,
        positions: usize,
        is_thorough: &dyn Fn() -> bool,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let mut shooting = Self { shots: Vec::new(), forecasts: Vec::new(), target_hiding: None };
        if !battle.has_started() {
            return Some(shooting);
        }
        let (fleet, grid) = (battle.layout(side.opponent()), battle.rules().grid());
        let playouts = (PLAYOUT_CELLS / grid.cell_count()).clamp(MIN_PLAYOUTS, MAX_PLAYOUTS);
        let stride = positions.div_ceil((FORECAST_CELLS / grid.cell_count()).max(MIN_FORECASTS));
        // It takes only the shots that tell something, which keeps its view short.
        let mut board = Board::new(fleet.clone());
        let mut appraiser = Appraiser::new(board.view());
        let forecast = |view: &View, shots: &[Graded]| {
            let playouts = playout::against_likely_layouts(view, fleet, playouts);
            let cost = shots.iter().map(|shot| shot.cost).sum();
            Forecast::new(shots.len(), cost, &playouts, view.rules().turns())
        };
        shooting.forecasts.push(forecast(board.view(), &[]));
        shooting.target_hiding = Some(hiding(board.view(), fleet, playouts));

        let (mut position, mut was_shot) = (None, vec![false; grid.cell_count()]);
        for &shot in battle.view(side).shots() {
            let view = board.view();
            let appraisal = position.get_or_insert_with(|| {
                appraiser.appraise(view, is_thorough().then(|| Odds::of(view)).flatten())
            });
            let is_repeated = std::mem::replace(&mut was_shot[shot.index(grid)], true);
            let waste = match view.mark(shot.coord()) {
                Some(Mark::Unseen) => appraiser.waste(shot, &appraisal.odds),
                Some(Mark::Water) if is_repeated => Some(Waste::AlreadyMissed),
                Some(Mark::Water) => Some(Waste::BesideWreck),
                _ => Some(Waste::AlreadyHit),
            };
            shooting.shots.push(graded(side, shot, appraisal, waste));
            if is_unseen(view, shot) {
                position = None;
                board.fire(shot.coord());
                let view = board.view();
                let is_decisive =
                    shot.result().is_damage() && view.afloat().len() <= ENDGAME_CRAFTS;
                if is_decisive || view.shots().len().is_multiple_of(stride) {
                    shooting.forecasts.push(forecast(view, &shooting.shots));
                }
                go_on().then_some(())?;
            }
        }
        Some(shooting)
    }
}

fn graded(by: Side, shot: Shot, appraisal: &Appraisal, waste: Option<Waste>) -> Graded {
    let Appraisal { odds, best, .. } = appraisal;
    let chance = |cell| odds.chance(cell).unwrap_or(0.0);
    let worth = if waste.is_some() { 0.0 } else { appraisal.quality(shot) };
    let grade = if waste.is_some() { Grade::Wasted } else { Grade::of(worth) };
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
        cost: cost(worth),
        waste,
        odds: (odds.method != Method::Estimated).then(|| Arc::clone(odds)),
    }
}

/// `view` is that before any shot at `fleet`.
fn hiding(view: &View, fleet: &Layout, playouts: usize) -> Hiding {
    let mean = |playouts: Vec<Playout>| {
        playouts.iter().map(Vec::len).sum::<usize>() as f64 / playouts.len() as f64
    };
    Hiding {
        shots: mean(playout::against(view, fleet, playouts)),
        // Fleets differ from each other more than searches for one fleet do.
        average: mean(playout::against_likely_layouts(view, fleet, 8 * playouts)),
    }
}
