//! A match against the computer, as `/api/games` shows it. The person is player 1.

use std::sync::LazyLock;

use serde::Serialize;

use super::{
    Failure,
    games::{GameBody, KindBody, NewGameRequest, RuleSetBody, state_word},
    options,
    review::ReviewBody,
    scene::SceneBody,
};
use crate::{
    arcade::{Controls, Export, GameOption, GameState, Refusal},
    matches::{Computer, Match, StoredTable},
    model::{
        Battle, Layout, RuleOptions, RuleSet, Scene, Side, Viewer,
        text::{crafts_left, rows},
        words::joined,
    },
    player::Level,
    review::{NoReview, Review},
    script::record::RecordWriter,
    visualiser::chart_gif,
};

pub(crate) const KIND: &str = "battleship";
pub(crate) const REVIEW: &str = "review";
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

/// `id` is the new game's. A computer that learns recalls the latest of the `earlier` matches.
pub(super) fn new_match(
    id: &str,
    request: &NewGameRequest,
    earlier: Vec<StoredTable>,
) -> Result<Match, Refusal> {
    let options = options::with_seed(&offered_options(), &request.options)?;
    let level = options.get("computer").unwrap_or_default().parse()?;
    let rules = options::rules(&options)?;
    let computer = Computer::recalling(level, options.seed(), &rules, earlier);
    Ok(Match::with_computer(rules, computer, id).map_err(|refused| refused.to_string())?)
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

/// Checks that `played` has a file called `name`, which is one of [`EXPORTS`] or the review.
pub(crate) fn check_file(played: &Match, name: &str) -> Result<(), Failure> {
    match name == REVIEW || EXPORTS.contains(&name) {
        false => Err(Failure::unknown("file for a match")),
        true if !played.has_ended() => Err(Failure::conflict("the match has not ended")),
        true => Ok(()),
    }
}

/// Makes a file that has passed [`check_file`]. `review` does the work of a review.
pub(crate) fn file(
    battle: &Battle,
    name: &str,
    review: impl FnOnce(&Battle) -> Result<Review, NoReview>,
) -> Result<Export, Failure> {
    Ok(match name {
        "record" => Export::new(
            "text/plain; charset=utf-8",
            RecordWriter::default().new_lines(battle).into(),
        ),
        "gif" => Export::new("image/gif", chart_gif(battle).map_err(|_| Failure::not_made())?),
        _ => {
            let review = review(battle).map_err(|cause| match cause {
                NoReview::CalledOff => {
                    Failure { status: 503, why: "the server is stopping".to_owned() }
                }
                _ => Failure::conflict(cause.to_string()),
            })?;
            Export::new(
                "application/json",
                serde_json::to_vec(&ReviewBody::from(&review).with_maps(&review))?,
            )
        }
    })
}
