//! A match against the computer, as `/api/games` shows it. The person is player 1.

use std::sync::LazyLock;

use serde::Serialize;

use super::{
    games::{GameBody, KindBody, NewGameRequest, RuleSetBody, state_word},
    options,
    scene::SceneBody,
};
use crate::{
    arcade::{Controls, Export, GameOption, GameState, Refusal},
    matches::{Computer, Match},
    model::{
        Battle, Layout, RuleOptions, RuleSet, Scene, Side, Viewer,
        text::{crafts_left, rows},
        words::joined,
    },
    player::Level,
    script::record::RecordWriter,
    visualiser::chart_gif,
};

pub(crate) const KIND: &str = "battleship";
/// The files that a match offers once it has ended.
pub(crate) const EXPORTS: [&str; 2] = ["record", "gif"];

/// What a game of Battleship adds to a game.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct BattleshipBody {
    scene: SceneBody,
    /// After a game against a computer that learns: what it has noticed of you.
    #[serde(skip_serializing_if = "Option::is_none")]
    remarks: Option<Vec<String>>,
}

fn offered_options() -> Vec<GameOption> {
    static LEVELS: LazyLock<Vec<&str>> =
        LazyLock::new(|| Level::ALL.iter().map(|level| level.name()).collect());
    let computer = GameOption::choice("computer", "The opponent", &LEVELS).with_default("hunt");
    [vec![computer], options::rule_options()].concat()
}

pub(crate) fn kind() -> KindBody {
    let about = "Hide your fleet, then sink the enemy's before it sinks yours.";
    let mut body = KindBody::new(KIND, "Battleship", about, Controls::Text, &offered_options());
    let described = |set: RuleSet| RuleSetBody {
        name: set.name,
        title: set.title,
        about: set.about,
        rules: set.rules(),
    };
    for option in body.options.iter_mut().filter(|option| option.name == "rules") {
        option.rule_sets = RuleSet::ALL.map(described).into();
    }
    body
}

/// `id` is the new game's, and `earlier` is the match that the request names as `rematch_of`.
pub(crate) fn new_match(
    id: &str,
    request: &NewGameRequest,
    earlier: Option<&Match>,
) -> Result<Match, Refusal> {
    let options = options::with_seed(&offered_options(), &request.options)?;
    let level = options.get("computer").unwrap_or_default().parse()?;
    let memories = |earlier: &Match| Some(earlier.computer()?.memories_after(&earlier.table));
    let earlier =
        earlier.filter(|earlier| earlier.has_ended()).and_then(memories).unwrap_or_default();
    let computer = Computer { level, seed: options.seed(), earlier };
    Ok(Match::with_computer(options::rules(&options)?, computer, id)
        .map_err(|refused| refused.to_string())?)
}

pub(crate) fn body(id: &str, played: &Match, computer: &Computer) -> GameBody<BattleshipBody> {
    let scene = played.table.scene(Viewer::Seat(Side::One));
    let state = match played.winner() {
        None => GameState::InProgress,
        Some(Side::One) => GameState::PlayerWon,
        Some(Side::Two) => GameState::PlayerLost,
    };
    let mut options = RuleOptions::write(&scene.rules);
    options.insert("computer".to_owned(), computer.level.to_string());
    GameBody {
        id: id.to_owned(),
        kind: KIND,
        state: state_word(state),
        moves: played.info.seats[Side::One].moves,
        board: rows(scene.rules.grid(), scene.boards[Side::Two].view.marks()),
        status: state.ending().map_or_else(|| status(&scene), str::to_owned),
        options,
        exports: EXPORTS.map(str::to_owned).into(),
        seed: played.has_ended().then(|| computer.seed.to_string()),
        details: BattleshipBody {
            scene: (&scene).into(),
            remarks: computer.remarks(played.table.battle()),
        },
    }
}

fn status(scene: &Scene<'_>) -> String {
    match scene.draft.as_deref().map(Layout::missing).as_deref() {
        None => crafts_left(&scene.boards[Side::Two].view),
        Some([]) => "Your fleet is ready.".to_owned(),
        Some(missing) => format!("To place: {}.", joined(missing, ", ")),
    }
}

/// Makes one of [`EXPORTS`].
pub(crate) fn export(battle: &Battle, name: &str) -> Option<Export> {
    match name {
        "record" => {
            let text = RecordWriter::default().new_lines(battle);
            Some(Export::new("text/plain; charset=utf-8", text.into()))
        }
        "gif" => Some(Export::new("image/gif", chart_gif(battle).ok()?)),
        _ => None,
    }
}
