//! A review as JSON, for `battleship review` and the server alike.

use serde::Serialize;

use super::advice::numbers;
use crate::{
    model::{ShotResult, Side},
    review::{Grade, Graded, Review},
};

/// A finished match, graded.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ReviewBody {
    players: [ReviewedPlayerBody; 2],
    /// In order.
    shots: Vec<ReviewedShotBody>,
    /// Player 1's chance of winning before the first shot.
    opening_chance: f64,
    /// The index in `shots` of the one that did most for the winner's chance.
    turning_point: Option<usize>,
    /// The result, the turning point and any caveat on the odds, in sentences.
    summary: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReviewedPlayerBody {
    name: String,
    /// From 0 to 100; null for a player who fired no shot.
    accuracy: Option<f64>,
    /// The hits, less the sum of the shots' chances.
    luck: f64,
    /// How many shots got each grade.
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, usize>"))]
    grades: serde_json::Map<String, serde_json::Value>,
    /// The indices in `shots` of up to three, the worst first.
    costliest: Vec<usize>,
    /// Null if the fleets were never placed.
    hiding: Option<HidingBody>,
}

/// The mean shots that `density` needs for this fleet, and for the same crafts placed at random.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct HidingBody {
    shots: f64,
    average: f64,
    /// The same in words.
    verdict: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReviewedShotBody {
    by: u8,
    /// `[x, y]`, or `[x, y, z]` in 3D.
    cell: Vec<i32>,
    /// `water`, `hit`, `sunk` or `repeat`.
    result: &'static str,
    /// That of hitting, from what the shooter knew.
    chance: f64,
    best: Vec<i32>,
    best_chance: f64,
    /// `best`, `good`, `inaccuracy`, `mistake` or `wasted`.
    grade: &'static str,
    /// Why a wasted shot could not hit.
    reason: Option<&'static str>,
    /// The grade, explained in a sentence or two.
    verdict: String,
    /// How the chances were found: `exact`, `sampled` or `estimated`.
    odds: &'static str,
    /// Player 1's, after the shot.
    win_chance: f64,
    /// The chance before the shot for each cell of its layer, in thousandths, row after row.
    /// Only the server gives it, and for matches of up to 1,000 shots.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Vec<u16>>,
}

impl ReviewBody {
    pub fn with_maps(mut self, review: &Review) -> Self {
        const MAX_SHOTS: usize = 1000;
        let layer_cells = review.battle().rules().grid().cells_in_layer();
        let is_short = self.shots.len() <= MAX_SHOTS;
        for (at, shot) in self.shots.iter_mut().enumerate().filter(|_| is_short) {
            let first = shot.cell.get(2).map_or(0, |&z| z as usize * layer_cells);
            let layer = &review.chances_before(at)[first..first + layer_cells];
            shot.map = Some(layer.iter().map(|chance| (1000.0 * chance).round() as u16).collect());
        }
        self
    }
}

impl From<&Review> for ReviewBody {
    fn from(review: &Review) -> Self {
        let player = |side| {
            let player = review.player(side);
            let grades = Grade::ALL.iter().zip(player.grades);
            ReviewedPlayerBody {
                name: review.battle().contestant(side).name().to_owned(),
                accuracy: player.accuracy,
                luck: player.luck,
                grades: grades.map(|(grade, n)| (grade.name().to_owned(), n.into())).collect(),
                costliest: player.costliest.clone(),
                hiding: player.hiding.map(|hiding| HidingBody {
                    shots: hiding.shots,
                    average: hiding.average,
                    verdict: hiding.in_words(),
                }),
            }
        };
        Self {
            players: Side::BOTH.map(player),
            shots: review.shots().iter().map(ReviewedShotBody::from).collect(),
            opening_chance: review.win_chances().next().unwrap_or_default(),
            turning_point: review.turning_point().map(|(at, _)| at),
            summary: review.summary(),
        }
    }
}

impl From<&Graded> for ReviewedShotBody {
    fn from(shot: &Graded) -> Self {
        Self {
            by: shot.by.number(),
            cell: numbers(shot.shot.coord()),
            result: match shot.shot.result() {
                ShotResult::Water => "water",
                ShotResult::Hit | ShotResult::NamedHit(_) => "hit",
                ShotResult::Repeat => "repeat",
                ShotResult::Sunk(_) => "sunk",
            },
            chance: shot.chance,
            best: numbers(shot.best),
            best_chance: shot.best_chance,
            grade: shot.grade.name(),
            reason: shot.reason(),
            verdict: shot.verdict(),
            odds: shot.odds_in_words(),
            win_chance: shot.win_chance,
            map: None,
        }
    }
}
