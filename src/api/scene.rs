//! A scene as JSON: all that one viewer may know of a match, for a client that knows no rules.

use serde::{Deserialize, Serialize};

use crate::model::{
    Coord, CraftKind, Layout, Mark, Orientation, PlaceError, Placement, Rules, Scene, Shot,
    ShotResult, Side, Viewer,
};

/// `[x, y, z]`, counted from 0. In 2D, z is 0.
pub(crate) type Cell = [i32; 3];

/// All that this viewer may know of a match of Battleship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SceneBody {
    /// The viewer's seat, or null for a spectator.
    pub you: Option<u8>,
    pub rules: Rules,
    /// Who shoots next; null while fleets are placed, and after the end.
    pub turn: Option<u8>,
    pub shots_left_in_turn: usize,
    /// The number of cells that the shooter's next move must name. It is 1, except in a salvo.
    #[serde(default)]
    pub shots_to_call: usize,
    /// The boards of player 1 and player 2.
    pub seas: [BoardBody; 2],
    /// Every shot, in order.
    pub shots: Vec<ShotBody>,
    /// Null unless the viewer is placing their fleet.
    pub placing: Option<PlacingBody>,
}

/// One player's board. A cell that is in none of the lists is unseen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct BoardBody {
    pub miss: Vec<Cell>,
    /// Known to be water, though never shot.
    pub clear: Vec<Cell>,
    pub hit: Vec<Cell>,
    pub sunk: Vec<Cell>,
    /// The crafts that the viewer may see.
    pub crafts: Vec<CraftBody>,
    /// The kinds placed here; empty until the shooting begins.
    pub fleet: Vec<String>,
    /// Those that the viewer does not know to be sunk.
    pub afloat: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct CraftBody {
    pub kind: String,
    pub orientation: String,
    pub cells: Vec<Cell>,
    pub sunk: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ShotBody {
    pub by: u8,
    pub cell: Cell,
    pub result: ResultWord,
    /// The kind that it sank. If the answers are `named`, also the kind that it hit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub craft: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ResultWord {
    Water,
    Hit,
    Repeat,
    Sunk,
}

/// Enough for a preview of the next craft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PlacingBody {
    pub missing: Vec<String>,
    /// The next craft at the origin, facing north, east, south and west.
    pub shapes: Option<[CraftBody; 4]>,
    /// The cells where no further craft may lie.
    pub blocked: Vec<Cell>,
}

impl From<&Scene<'_>> for SceneBody {
    fn from(scene: &Scene<'_>) -> Self {
        Self {
            you: if let Viewer::Seat(side) = scene.viewer { Some(side.number()) } else { None },
            rules: scene.rules,
            turn: scene.shooter().map(Side::number),
            shots_left_in_turn: scene.shooter().map_or(0, |_| scene.shots_left_in_turn),
            shots_to_call: scene.shots_to_call(),
            seas: Side::BOTH.map(|side| BoardBody::of(scene, side)),
            shots: scene.shots.iter().map(|&(side, shot)| ShotBody::new(side, shot)).collect(),
            placing: scene.draft.as_deref().map(Into::into),
        }
    }
}

impl BoardBody {
    fn of(scene: &Scene<'_>, side: Side) -> Self {
        let (seen, grid) = (&scene.boards[side], scene.rules.grid());
        let craft = |&craft: &Placement| CraftBody::new(craft, seen.is_sunk(craft));
        let mut body = Self { crafts: seen.crafts.iter().map(craft).collect(), ..Self::default() };
        if scene.has_started() {
            (body.fleet, body.afloat) = (names(seen.view.fleet()), names(&seen.afloat()));
        }
        let mut was_shot = vec![false; grid.cell_count()];
        seen.view.shots().iter().for_each(|shot| was_shot[shot.index(grid)] = true);
        for (index, mark) in seen.marks().iter().enumerate() {
            let list = match mark {
                Mark::Unseen | Mark::Craft(_) => continue,
                Mark::Water if was_shot[index] => &mut body.miss,
                Mark::Water => &mut body.clear,
                Mark::Hit => &mut body.hit,
                Mark::Sunk(_) => &mut body.sunk,
            };
            list.push(cell(grid.coord(index)));
        }
        body
    }
}

impl CraftBody {
    pub(super) fn new(craft: Placement, sunk: bool) -> Self {
        let (kind, orientation) = (craft.kind().to_string(), craft.orientation().to_string());
        Self { kind, orientation, cells: craft.cells().map(cell).collect(), sunk }
    }
}

impl ShotBody {
    fn new(side: Side, shot: Shot) -> Self {
        let result = match shot.result() {
            ShotResult::Water => ResultWord::Water,
            ShotResult::Hit | ShotResult::NamedHit(_) => ResultWord::Hit,
            ShotResult::Repeat => ResultWord::Repeat,
            ShotResult::Sunk(_) => ResultWord::Sunk,
        };
        let craft = shot.result().craft().map(|kind| kind.to_string());
        Self { by: side.number(), cell: cell(shot.coord()), result, craft }
    }
}

impl From<&Layout> for PlacingBody {
    fn from(draft: &Layout) -> Self {
        let missing = draft.missing();
        let shape = |kind, facing| {
            CraftBody::new(Placement::from_top_left(kind, facing, Coord::new(0, 0)), false)
        };
        let blocked = draft.rules().cells().filter(|&coord| is_blocked(draft, coord));
        Self {
            shapes: missing.first().map(|&kind| Orientation::ALL.map(|facing| shape(kind, facing))),
            missing: names(&missing),
            blocked: blocked.map(cell).collect(),
        }
    }
}

fn is_blocked(draft: &Layout, coord: Coord) -> bool {
    let smallest = Placement::from_top_left(CraftKind::Boat, Orientation::North, coord);
    matches!(draft.check(smallest), Err(PlaceError::Occupied(..) | PlaceError::NextTo(..)))
}

fn cell(coord: Coord) -> Cell {
    [coord.x(), coord.y(), coord.z().unwrap_or(0)]
}

fn names(kinds: &[CraftKind]) -> Vec<String> {
    kinds.iter().map(|kind| kind.name().to_owned()).collect()
}
