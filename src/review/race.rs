//! Estimates each side's chance of winning. It assumes that both go on shooting like `density`, but
//! waste shots as often as they have so far.
//!
//! The shots at one board do not affect the shots at the other. So each board is played out
//! separately, and pairs of playouts are then compared to see which side finishes first.

use std::collections::HashMap;

use super::forecast::Forecast;
use crate::model::{Battle, BySide, Side};

/// Each playout is compared with this many playouts of the other side.
const RACES_PER_PLAYOUT: usize = 16;
/// A sample cannot show that an open match is decided, so its chance stays this far from 0 and 1.
const MIN_CHANCE: f64 = 0.005;

/// The side to move, and the number of shots left in its turn.
type Turn = (Side, usize);

/// Returns player 1's chance of winning before the first shot of `whole`, and after each shot.
pub(super) fn win_chances(whole: &Battle, forecasts: BySide<&Forecast>) -> Vec<f64> {
    let mut battle = whole.opening();
    let mut cache = HashMap::new();
    let has_shot_per_craft = whole.rules().turns().has_shot_per_craft();
    let mut chance_now = |battle: &Battle| {
        let Some(shooter) = battle.to_move() else {
            return f64::from(battle.view(Side::One).afloat().is_empty());
        };
        let fired = BySide::from_fn(|side| battle.view(side).shots().len());
        let blends = Side::BOTH.map(|side| forecasts[side].blends[fired[side]]);
        let turn = (shooter, battle.shots_left_in_turn());
        *cache.entry((blends, turn)).or_insert_with(|| {
            win_chance(forecasts, fired, turn, has_shot_per_craft)
                .clamp(MIN_CHANCE, 1.0 - MIN_CHANCE)
        })
    };
    let mut chance = chance_now(&battle);
    let mut chances = vec![chance];
    for &(shooter, shot) in whole.shots() {
        battle.play_next_step_of(whole);
        // A hit is never bad news for the shooter, nor a miss good news. Only noise could say so.
        let helps_player_one = shot.result().is_damage() == (shooter == Side::One);
        let estimate = chance_now(&battle);
        chance = if helps_player_one { estimate.max(chance) } else { estimate.min(chance) };
        chances.push(chance);
    }
    chances
}

/// The standard error of the change between two anchors, in an even match.
pub(super) fn noise(forecasts: BySide<&Forecast>) -> f64 {
    let playouts = forecasts.0.iter().map(|forecast| forecast.playout_count()).min().unwrap_or(0);
    // A playout's chance of winning is spread evenly from 0 to 1, which has a variance of 1/12.
    (2.0 / 12.0 / playouts.max(1) as f64).sqrt()
}

fn win_chance(
    BySide([one, two]): BySide<&Forecast>,
    fired: BySide<usize>,
    turn: Turn,
    has_shot_per_craft: bool,
) -> f64 {
    let races = one.playout_count() * RACES_PER_PLAYOUT;
    let is_won = |&race: &usize| {
        // Stepping by a large prime spreads each playout's rivals over all of the other side's.
        let rival = (race as u64 * 7919 % two.playout_count() as u64) as usize;
        let pair = [
            one.playout(fired[Side::One], race / RACES_PER_PLAYOUT),
            two.playout(fired[Side::Two], rival),
        ];
        winner(BySide(pair), turn, has_shot_per_craft) == Side::One
    };
    (0..races).filter(is_won).count() as f64 / races as f64
}

fn winner(
    mut sinkings: BySide<&[u32]>,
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
        sinkings[side] =
            &sinkings[side][sinkings[side].partition_point(|&at| at as usize <= fired[side])..];
        // The other side fires one shot for each of its crafts that is still afloat.
        (side, shots) = match sinkings[side].len() {
            0 => return side,
            afloat => (side.opponent(), afloat),
        };
    }
}
