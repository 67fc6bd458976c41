//! Estimates each side's chance of winning. It assumes that both go on shooting like `density`, but
//! waste shots as often as they have so far.
//!
//! The shots at one board do not affect the shots at the other. So each board is played out
//! separately, and pairs of playouts are then compared to see which side finishes first.

use std::collections::HashMap;

use rand::RngExt;

use crate::{
    model::{Battle, BySide, ShotResult, Side, Turns},
    strategy::{generator, playout::Playout},
};

/// Each playout is compared with this many playouts of the other side.
const RACES_PER_PLAYOUT: usize = 16;
/// Each side is treated as if it had started with this many good shots. Otherwise its first few
/// shots would count for too much.
const GOOD_SHOTS_ASSUMED: f64 = 10.0;

/// A sample of the ways in which one side's shooting may continue.
pub(super) struct Forecast {
    /// The number of shots that the side had fired. The forecast applies from then until the next
    /// one.
    fired: usize,
    /// For each playout, the time at which each craft afloat sinks. Time is counted in turns under
    /// `streak`, and in shots otherwise.
    sinkings: Vec<Vec<usize>>,
}

impl Forecast {
    /// `cost` is the total cost of the `fired` shots that the side has taken so far.
    pub fn new(fired: usize, cost: f64, playouts: &[Playout], turns: Turns) -> Self {
        // A poor shot still has some use, so the cost is raised to the power 1.25. With that power
        // the forecast matches the number of shots that `hunt` really needs.
        let mean_cost = cost / (fired as f64 + GOOD_SHOTS_ASSUMED);
        let waste_chance = mean_cost * mean_cost.sqrt().sqrt();
        let mut generator = generator(&[]);
        let sinkings = |playout: &Playout| {
            let mut sinkings = Vec::new();
            let mut now = 1;
            for answer in playout {
                while generator.random_bool(waste_chance) {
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

/// The side to move, and the number of shots left in its turn.
type Turn = (Side, usize);

/// Returns player 1's chance of winning before the first shot of `whole`, and after each shot.
pub(super) fn win_chances(whole: &Battle, forecasts: BySide<&[Forecast]>) -> Vec<f64> {
    let mut battle = whole.opening();
    let mut cache = HashMap::new();
    let has_shot_per_craft = whole.rules().turns().has_shot_per_craft();
    let mut chance_now = |battle: &Battle| {
        let Some(shooter) = battle.to_move() else {
            return f64::from(battle.view(Side::One).afloat().is_empty());
        };
        let latest = Side::BOTH.map(|side| {
            forecasts[side].partition_point(|own| own.fired <= battle.view(side).shots().len()) - 1
        });
        let turn = (shooter, battle.shots_left_in_turn());
        *cache.entry((latest, turn)).or_insert_with(|| {
            win_chance(
                BySide::from_fn(|side| &forecasts[side][latest[side as usize]]),
                turn,
                has_shot_per_craft,
            )
        })
    };
    let mut chances = vec![chance_now(&battle)];
    for _ in whole.shots() {
        battle.play_next_step_of(whole);
        chances.push(chance_now(&battle));
    }
    chances
}

fn win_chance(BySide([one, two]): BySide<&Forecast>, turn: Turn, has_shot_per_craft: bool) -> f64 {
    let opponents = two.sinkings.iter().cycle();
    let pairs = one.sinkings.iter().enumerate().flat_map(|(at, own)| {
        opponents
            .clone()
            .skip(at * RACES_PER_PLAYOUT)
            .take(RACES_PER_PLAYOUT)
            .map(move |other| BySide([&own[..], other]))
    });
    let wins = pairs.filter(|&pair| winner(pair, turn, has_shot_per_craft) == Side::One).count();
    wins as f64 / (one.sinkings.len() * RACES_PER_PLAYOUT) as f64
}

fn winner(
    mut sinkings: BySide<&[usize]>,
    (mut side, mut shots): Turn,
    has_shot_per_craft: bool,
) -> Side {
    if !has_shot_per_craft {
        let is_first = sinkings[side].last() <= sinkings[side.opponent()].last();
        return if is_first { side } else { side.opponent() };
    }
    let mut fired = BySide([0, 0]);
    loop {
        fired[side] += shots;
        sinkings[side] = &sinkings[side][sinkings[side].partition_point(|&at| at <= fired[side])..];
        // The other side fires one shot for each of its crafts that is still afloat.
        (side, shots) = match sinkings[side].len() {
            0 => return side,
            afloat => (side.opponent(), afloat),
        };
    }
}
