//! The chance of winning, if each side shoots as `density` does, but slips as often as it has so far.
//!
//! Neither side's shots tell it anything about its own board, so each board is played out by itself,
//! and the playouts race in pairs.

use std::collections::HashMap;

use rand::RngExt;

use crate::{
    model::{Battle, BySide, ShotResult, Side, Turns},
    strategy::{generator, playout::Playout},
};

/// Each playout races this many of the other side's.
const RIVALS: usize = 16;
/// A side is judged as if it had begun with so many sound shots, or its first would count for too much.
const SOUND_SHOTS_ASSUMED: f64 = 10.0;

/// How one side's shooting may go on.
pub(super) struct Forecast {
    /// It holds from when the side has fired this many shots, until the next forecast.
    fired: usize,
    /// For each playout, when each craft afloat sinks: in turns under `streak`, and otherwise in shots.
    sinkings: Vec<Vec<usize>>,
}

impl Forecast {
    /// The side's shots so far have had this `cost` in all.
    pub fn new(fired: usize, cost: f64, playouts: &[Playout], turns: Turns) -> Self {
        // A poor shot is not wholly lost. This power gives `hunt` the shots that it really needs.
        let mean_cost = cost / (fired as f64 + SOUND_SHOTS_ASSUMED);
        let (slips, mut generator) = (mean_cost * mean_cost.sqrt().sqrt(), generator(&[]));
        let sinkings = |playout: &Playout| {
            let (mut sinkings, mut now) = (Vec::new(), 1);
            for answer in playout {
                while generator.random_bool(slips) {
                    now += 1;
                }
                sinkings.extend(matches!(answer, ShotResult::Sunk(_)).then_some(now));
                now += usize::from(turns != Turns::Streak || !answer.is_damage());
            }
            sinkings
        };
        Self { fired, sinkings: playouts.iter().map(sinkings).collect() }
    }
}

/// Whose turn it is, and how many shots it has left.
type Turn = (Side, usize);

/// Player 1's chance before the first shot of `whole`, and after each.
pub(super) fn win_chances(whole: &Battle, forecasts: BySide<&[Forecast]>) -> Vec<f64> {
    let (mut battle, mut known) = (whole.opening(), HashMap::new());
    let is_salvo = whole.rules().turns() == Turns::Salvo;
    let mut chance_now = |battle: &Battle| {
        let Some(shooter) = battle.to_move() else {
            return f64::from(battle.view(Side::One).afloat().is_empty());
        };
        let latest = Side::BOTH.map(|side| {
            forecasts[side].partition_point(|own| own.fired <= battle.view(side).shots().len()) - 1
        });
        let turn = (shooter, battle.shots_left_in_turn());
        *known.entry((latest, turn)).or_insert_with(|| {
            win_chance(
                BySide::from_fn(|side| &forecasts[side][latest[side as usize]]),
                turn,
                is_salvo,
            )
        })
    };
    let mut chances = vec![chance_now(&battle)];
    for _ in whole.shots() {
        battle.advance_along(whole);
        chances.push(chance_now(&battle));
    }
    chances
}

fn win_chance(BySide([one, two]): BySide<&Forecast>, turn: Turn, is_salvo: bool) -> f64 {
    let rivals = two.sinkings.iter().cycle();
    let pairs = one.sinkings.iter().enumerate().flat_map(|(at, own)| {
        rivals.clone().skip(at * RIVALS).take(RIVALS).map(move |other| BySide([&own[..], other]))
    });
    let wins = pairs.filter(|&pair| winner(pair, turn, is_salvo) == Side::One).count();
    wins as f64 / (one.sinkings.len() * RIVALS) as f64
}

fn winner(mut sinkings: BySide<&[usize]>, (mut side, mut shots): Turn, is_salvo: bool) -> Side {
    if !is_salvo {
        let is_first = sinkings[side].last() <= sinkings[side.opponent()].last();
        return if is_first { side } else { side.opponent() };
    }
    let mut fired = BySide([0, 0]);
    loop {
        fired[side] += shots;
        sinkings[side] = &sinkings[side][sinkings[side].partition_point(|&at| at <= fired[side])..];
        // The other side has a shot for each craft that this one has still to sink.
        (side, shots) = match sinkings[side].len() {
            0 => return side,
            afloat => (side.opponent(), afloat),
        };
    }
}
