//! Advice as JSON, for `battleship advise` and the server alike.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{options, scene::CraftBody};
use crate::{
    advice::{
        Advice, Given, Impossible, Letters, MAX_SHOTS, Position,
        editor::{Job, Verdict},
        fleet_in_words, suggest_fleet,
    },
    arcade::{GameOption, Options, Refusal},
    model::{Coord, Dims, Layout, Mark, Rules},
    player::Level,
    strategy::Odds,
};

/// A position, and any of the options that choose the rules of Battleship. The rules are `classic`
/// unless the options or the position say otherwise. The other options are `as`, `shots` and `letters`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AdviceRequest {
    /// A list of shots such as `E5 miss`, one on each line, or a picture of the board.
    #[serde(default)]
    position: String,
    /// Whether a sinking may be moved after its hits, if only that makes the position possible.
    #[serde(default)]
    any_order: bool,
    #[serde(flatten)]
    options: Map<String, Value>,
}

/// Any of the options that choose the rules of Battleship, `letters` and `seed`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct FleetRequest {
    #[serde(flatten)]
    options: Map<String, Value>,
}

/// The chance of a craft in each cell.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct OddsBody {
    /// Whether every layout was counted.
    exact: bool,
    /// No cell's chance is further than this from the truth, with 95% confidence. It is 1 if unknown.
    error: f64,
    /// The number of layouts that fit, as decimal digits. Null unless `exact`.
    layouts: Option<String>,
    /// The chances by row and column, or in 3D by layer, row and column.
    cells: Value,
}

/// What to do in a position, and why.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AdviceBody {
    /// Each is `[x, y]`, or `[x, y, z]` in 3D. It is empty once every craft is sunk.
    shots: Vec<Vec<i32>>,
    reason: String,
    #[serde(flatten)]
    odds: OddsBody,
    afloat: Vec<String>,
    /// False if a sinking could be of several kinds. `afloat` then assumes the likeliest.
    afloat_is_certain: bool,
    /// The answers that could have named their craft and did not, where more than one kind fits.
    doubts: Vec<DoubtBody>,
    #[serde(flatten)]
    board: PositionBody,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DoubtBody {
    cell: Vec<i32>,
    /// The likeliest first.
    crafts: Vec<String>,
}

/// The position as it was understood.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PositionBody {
    rules: Rules,
    /// Its lines, without comments or settings.
    position: Vec<String>,
    /// Its rows as a picture without spaces. A hit that must be on a sunk craft is `s`.
    picture: Vec<String>,
}

/// Why there is no advice for a position.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct NoAdviceBody {
    /// In words for a person.
    pub error: String,
    /// The first line that cannot be read, or at which no layout fits. It counts from 1.
    line: Option<usize>,
    /// Present if the position could be read, but no layout fits it.
    #[serde(skip_serializing_if = "Option::is_none")]
    impossible: Option<ImpossibleBody>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ImpossibleBody {
    /// The error without the number of its line.
    cause: String,
    /// The cell of the shot at fault. Null for a row of a picture.
    cell: Option<Vec<i32>>,
    #[serde(flatten)]
    board: PositionBody,
}

/// A fleet to hide, placed as `admiral` would place it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct FleetBody {
    crafts: Vec<CraftBody>,
    /// Where each craft lies, as in `Carrier: A1 to A5`.
    lines: Vec<String>,
}

impl AdviceRequest {
    pub fn answer(&self) -> Result<AdviceBody, Box<NoAdviceBody>> {
        let refused = |error: String, line| NoAdviceBody { error, line, impossible: None };
        let (given, level, shots) =
            self.settings().map_err(|why| refused(why.to_string(), None))?;
        if self.position.contains('=') {
            options::check_room_for_shapes().map_err(|why| refused(why.to_string(), None))?;
        }
        let position = Position::from_text(&self.position, given).map_err(|error| {
            let place = error.line().map(|line| format!("line {line}: ")).unwrap_or_default();
            refused(format!("{place}{}", error.cause_and_fix()), error.line())
        })?;
        let (advice, position) = if self.any_order {
            let Verdict { advice, position, .. } = Job { position, level, shots }.run();
            (advice, position)
        } else {
            (position.advise_as(level, shots), position)
        };
        match advice {
            Ok(advice) => Ok(AdviceBody::new(&position, &advice)),
            Err(fault) => Err(NoAdviceBody::new(&position, &fault).into()),
        }
    }

    fn settings(&self) -> Result<(Given, Level, usize), Refusal> {
        let mut offered = offered_options();
        offered.extend([
            GameOption::text("as", "The player whose shot to advise").with_default("expert"),
            GameOption::number("shots", "The shots in the salvo", 1..=MAX_SHOTS as i64),
        ]);
        let texts = options::texts(&self.options);
        let options = Options::check(&offered, &texts, 0)?;
        let names_rules =
            options::rule_options().iter().any(|option| texts.contains_key(option.name));
        let given = Given {
            rules: names_rules.then(|| options::rules(&options)).transpose()?,
            letters: options.get("letters").map(str::parse).transpose()?,
        };
        let level = options.get("as").unwrap_or_default().to_lowercase().parse()?;
        Ok((given, level, options.number("shots").unwrap_or(1) as usize))
    }
}

impl FleetRequest {
    pub fn answer(&self) -> Result<FleetBody, Refusal> {
        let options = options::with_seed(&offered_options(), &self.options)?;
        let letters = options.get("letters").map(str::parse).transpose()?.unwrap_or_default();
        let layout = suggest_fleet(options::rules(&options)?, options.seed());
        Ok(FleetBody::new(&layout.map_err(|no_room| no_room.to_string())?, letters))
    }
}

/// The options that choose the rules, which are `classic` by default here, and `letters`.
fn offered_options() -> Vec<GameOption> {
    let with_classic = |option: GameOption| match option.name {
        "rules" => option.with_default("classic"),
        _ => option,
    };
    let letters = GameOption::choice("letters", "What the letters name", &Letters::NAMES);
    options::rule_options().into_iter().map(with_classic).chain([letters]).collect()
}

impl OddsBody {
    pub fn new(rules: &Rules, odds: &Odds) -> Self {
        let rows: Vec<_> = odds.chances.chunks(rules.grid().columns()).collect();
        Self {
            exact: odds.layouts().is_some(),
            error: odds.error(),
            layouts: odds.layouts().map(|count| count.to_string()),
            cells: match rules.dims() {
                Dims::Two => json!(rows),
                Dims::Three => json!(rows.chunks(rules.grid().rows()).collect::<Vec<_>>()),
            },
        }
    }
}

impl AdviceBody {
    pub fn new(position: &Position, advice: &Advice) -> Self {
        let names = |kinds: &[_]| kinds.iter().map(ToString::to_string).collect();
        let doubts = advice.doubts.iter();
        Self {
            shots: advice.shots().iter().copied().map(numbers).collect(),
            reason: advice.reason().to_owned(),
            odds: OddsBody::new(position.rules(), advice.odds()),
            afloat: names(advice.afloat()),
            afloat_is_certain: advice.is_afloat_certain(),
            doubts: doubts
                .map(|own| DoubtBody { cell: numbers(own.cell), crafts: names(&own.kinds) })
                .collect(),
            board: PositionBody::new(position, &advice.marks),
        }
    }
}

impl NoAdviceBody {
    fn new(position: &Position, fault: &Impossible) -> Self {
        let impossible = ImpossibleBody {
            cause: fault.sentence(),
            cell: fault.cell().map(numbers),
            board: PositionBody::new(position, &position.marks()),
        };
        Self { error: fault.to_string(), line: fault.line(), impossible: Some(impossible) }
    }
}

impl PositionBody {
    fn new(position: &Position, marks: &[Mark]) -> Self {
        let symbol = |mark: &Mark| match mark {
            Mark::Water => 'o',
            Mark::Hit => 'x',
            Mark::Sunk(_) => 's',
            Mark::Unseen | Mark::Craft(_) => '.',
        };
        let rules = *position.rules();
        let picture =
            marks.chunks(rules.grid().columns()).map(|row| row.iter().map(symbol).collect());
        Self { rules, position: position.lines().collect(), picture: picture.collect() }
    }
}

impl FleetBody {
    pub fn new(layout: &Layout, letters: Letters) -> Self {
        let crafts = layout.crafts().iter().map(|&craft| CraftBody::new(craft, false)).collect();
        Self { crafts, lines: fleet_in_words(layout, letters) }
    }
}

/// `[x, y]`, or `[x, y, z]` in 3D.
pub(super) fn numbers(cell: Coord) -> Vec<i32> {
    [cell.x(), cell.y()].into_iter().chain(cell.z()).collect()
}
