//! What a game of Battleship against the computer adds to a game's JSON. The person is player 1.

use serde::Serialize;

use super::scene::{CraftBody, SceneBody, is_blocked, names};
use crate::model::{Layout, Mark, Scene, Side, View, text::rows};

const RECENT_SHOTS: usize = 30;

/// `scene` tells all that the other fields do, with no symbols or English to parse.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct BattleshipBody {
    /// Your board unveiled, in the console's symbols.
    own: Vec<String>,
    /// Your board with only what the enemy has shot.
    own_seen: Vec<String>,
    rules: BoardRules,
    /// Null after `endput`.
    placing: Option<PlacingRows>,
    own_crafts: Vec<CraftBody>,
    enemy_crafts: Vec<CraftBody>,
    player: Tally,
    enemy: Tally,
    shots_left_in_turn: usize,
    /// The last 30 shots.
    recent_shots: Vec<ShotInWords>,
    scene: SceneBody,
    /// After a game against a computer that learns: what it has noticed of you.
    #[serde(skip_serializing_if = "Option::is_none")]
    remarks: Option<Vec<String>>,
}

impl BattleshipBody {
    pub fn with_remarks(self, remarks: Option<Vec<String>>) -> Self {
        Self { remarks, ..self }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BoardRules {
    size: u8,
    dims: u8,
    touching: bool,
    turns: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PlacingRows {
    missing: Vec<String>,
    shapes: Option<[CraftBody; 4]>,
    /// Rows in which the cells where a craft may lie are spaces.
    free: Vec<String>,
}

/// What one side has done to the other's fleet.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Tally {
    shots: usize,
    hits: usize,
    last_shot: Option<String>,
    targets: Vec<String>,
    afloat: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ShotInWords {
    /// `player` or `computer`.
    by: &'static str,
    cell: String,
    result: String,
}

impl From<&Scene<'_>> for BattleshipBody {
    fn from(scene: &Scene<'_>) -> Self {
        let (body, grid) = (SceneBody::from(scene), scene.rules.grid());
        let [own, enemy] = &scene.waters.0;
        let recent = &scene.shots[scene.shots.len().saturating_sub(RECENT_SHOTS)..];
        let recent = recent.iter().map(|&(side, shot)| ShotInWords {
            by: if side == Side::One { "player" } else { "computer" },
            cell: shot.coord().label(),
            result: shot.result().in_words(),
        });
        let placing = body.placing.clone().zip(scene.draft.as_deref());
        Self {
            own: rows(grid, &own.unveiled_marks()),
            own_seen: rows(grid, &own.marks()),
            rules: BoardRules {
                size: body.rules.size,
                dims: body.rules.dims,
                touching: body.rules.touching,
                turns: body.rules.turns.clone(),
            },
            placing: placing.map(|(placing, draft)| PlacingRows {
                missing: placing.missing,
                shapes: placing.shapes,
                free: rows(grid, &free_cells(draft)),
            }),
            own_crafts: body.seas[0].crafts.clone(),
            enemy_crafts: body.seas[1].crafts.clone(),
            player: Tally::of(&enemy.view),
            enemy: Tally::of(&own.view),
            shots_left_in_turn: scene.shots_left_in_turn,
            recent_shots: recent.collect(),
            scene: body,
            remarks: None,
        }
    }
}

impl Tally {
    fn of(view: &View) -> Self {
        Self {
            shots: view.shots().len(),
            hits: view.hits(),
            last_shot: view.shots().last().map(|shot| shot.coord().label()),
            targets: names(view.fleet()),
            afloat: names(view.afloat()),
        }
    }
}

fn free_cells(draft: &Layout) -> Vec<Mark> {
    let mark = |cell| if is_blocked(draft, cell) { Mark::Unseen } else { Mark::Water };
    draft.rules().cells().map(mark).collect()
}
