//! Answers the browser client's requests with no server, for the static site.
//!
//! It keeps nothing. The page passes in what it has stored for a request, and stores what comes back.

#[cfg(feature = "site")]
mod wasm;

use serde::{Deserialize, Serialize};
use serde_json::{Value, from_value};

use crate::{
    api::{
        Failure,
        advice::{AdviceRequest, FleetRequest},
        battleship,
        games::{ErrorBody, MoveRequest},
        new_game::{self, AnyGame, all_kinds},
        qr::{QrBody, QrRequest},
        small_game::SmallGame,
    },
    arcade::{Export, Refusal, Registry},
    matches::{Match, StoredTable, fingerprint, new_secret},
    model::Side,
    review::Review,
};

/// The version of a [`Kept`] game.
const VERSION: u32 = 1;

#[derive(Deserialize)]
pub(crate) struct Request {
    method: String,
    /// The part after `api/`.
    path: String,
    #[serde(default)]
    fields: Value,
    /// The game that the path names.
    game: Option<Kept>,
    /// For a new game, the `lesson` of each finished one, oldest first.
    #[serde(default)]
    lessons: Vec<String>,
}

/// A game as the browser stores it. `docs/formats.md` gives the format.
#[derive(Serialize, Deserialize)]
pub(crate) struct Kept {
    version: u32,
    id: String,
    kind: String,
    state: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lesson: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Reply {
    status: u16,
    media_type: &'static str,
    /// The name of a file to download.
    file_name: Option<String>,
    /// The game, if the request has changed it.
    game: Option<Kept>,
    #[serde(skip)]
    body: Vec<u8>,
}

impl Reply {
    fn json(status: u16, body: &impl Serialize) -> Self {
        let body = serde_json::to_vec(body).expect("it is plain data");
        Self { status, media_type: "application/json", file_name: None, game: None, body }
    }

    fn file(export: Export, file_name: String) -> Self {
        let (media_type, body) = export.into_parts();
        Self { status: 200, media_type, file_name: Some(file_name), game: None, body }
    }
}

/// `request` is the JSON of a [`Request`].
pub(crate) fn answer(request: &str) -> Reply {
    let reply = serde_json::from_str(request).map_err(Failure::from).and_then(route);
    reply.unwrap_or_else(|Failure { status, why }| Reply::json(status, &ErrorBody { error: why }))
}

fn route(Request { method, path, fields, game, lessons }: Request) -> Result<Reply, Failure> {
    let registry = Registry::default();
    let open = || restore(&registry, game.as_ref().ok_or_else(|| Failure::unknown("game"))?);
    Ok(match (&*method, &path.split('/').collect::<Vec<_>>()[..]) {
        ("GET", ["kinds"]) => Reply::json(200, &all_kinds(&registry)),
        ("POST", ["advice"]) => match from_value::<AdviceRequest>(fields)?.answer() {
            Ok(advice) => Reply::json(200, &advice),
            Err(refusal) => Reply::json(422, &refusal),
        },
        ("POST", ["fleet"]) => Reply::json(200, &from_value::<FleetRequest>(fields)?.answer()?),
        ("POST", ["qr"]) => {
            let code = QrBody::of(&from_value::<QrRequest>(fields)?.text);
            Reply::json(200, &code.ok_or(Refusal::from("the text is over 500 bytes"))?)
        }
        ("POST", ["games"]) => {
            let id = new_secret();
            let earlier =
                || lessons.iter().filter_map(|text| serde_json::from_str(text).ok()).collect();
            let new = new_game::start(&registry, &id, &from_value(fields)?, earlier)?;
            Reply { game: Some(keep(&id, &new)), status: 201, ..show(&id, &new)? }
        }
        ("GET", ["games", id]) => show(id, &open()?)?,
        ("POST", ["games", id, "moves"]) => {
            let mut game = open()?;
            play(&mut game, &from_value(fields)?)?;
            Reply { game: Some(keep(id, &game)), ..show(id, &game)? }
        }
        ("GET", ["games", _, name]) => file(&open()?, name)?,
        (_, ["matches", ..]) => {
            Err(Failure { status: 501, why: "playing a friend needs a server".to_owned() })?
        }
        _ => Err(Failure::unknown("route"))?,
    })
}

fn restore<'a>(registry: &'a Registry, kept: &Kept) -> Result<AnyGame<'a>, Failure> {
    let failed = |why: String| Failure { status: 500, why };
    let game = match &*kept.kind {
        _ if kept.version > VERSION => {
            return Err(failed(
                "this game needs a newer version of the page, so reload it".to_owned(),
            ));
        }
        battleship::KIND => (Match::from_json(&fingerprint(&kept.id), &kept.state))
            .map(|played| AnyGame::Battleship(played.into()))
            .map_err(|cause| cause.to_string()),
        kind => SmallGame::restore(registry, kind, &kept.state)
            .map(AnyGame::Small)
            .map_err(|cause| cause.to_string()),
    };
    game.map_err(|cause| failed(format!("the stored game cannot be rebuilt: {cause}")))
}

fn keep(id: &str, game: &AnyGame<'_>) -> Kept {
    let (kind, state, lesson) = match game {
        AnyGame::Battleship(played) => {
            let is_lesson = played.has_ended() && played.table.battle().has_started();
            let lesson = is_lesson.then(|| serde_json::to_string(&StoredTable::of(&played.table)));
            (battleship::KIND, played.to_json(), lesson.and_then(Result::ok))
        }
        AnyGame::Small(game) => {
            (game.kind.name, serde_json::to_string(&game.stored()).expect("it is plain data"), None)
        }
    };
    Kept { version: VERSION, id: id.to_owned(), kind: kind.to_owned(), state, lesson }
}

fn show(id: &str, game: &AnyGame<'_>) -> Result<Reply, Failure> {
    Ok(match game {
        AnyGame::Battleship(played) => {
            let computer = played.computer().ok_or_else(|| Failure::unknown("game"))?;
            Reply::json(200, &battleship::body(id, played, computer))
        }
        AnyGame::Small(game) => Reply::json(200, &game.body(id)),
    })
}

fn play(game: &mut AnyGame<'_>, request: &MoveRequest) -> Result<(), Failure> {
    match game {
        AnyGame::Battleship(played) => {
            request.check_follows(played.info.seats[Side::One].moves)?;
            Ok(played.play(Side::One, &request.r#move)?)
        }
        AnyGame::Small(game) => game.play(request),
    }
}

fn file(game: &AnyGame<'_>, name: &str) -> Result<Reply, Failure> {
    let (kind, export) = match game {
        AnyGame::Battleship(played) => {
            battleship::check_file(played, name)?;
            (battleship::KIND, battleship::file(played.table.battle(), name, Review::of)?)
        }
        AnyGame::Small(game) => (game.kind.name, game.file(name)?),
    };
    Ok(Reply::file(export, format!("{kind}.{name}")))
}

#[cfg(test)]
mod tests;
